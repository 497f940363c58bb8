#include "core/import/mesh/completeness.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/base/text.h"
#include "core/import/mesh/mesh_readers.h"
#include "core/import/mesh/plain_text.h"

namespace crewfit {
namespace {

using Sign = std::optional<std::string>;

std::string ends_at(std::string_view text, std::string_view what) {
  return fmt::format("it ends at line {} {}", line_at(text, trimmed(text).size()), what);
}

Sign shorter_than(std::string_view bytes, double promised) {
  if (static_cast<double>(bytes.size()) >= promised) return std::nullopt;
  return fmt::format("it ends at byte {} of {:.0f}", bytes.size(), promised);
}

Sign check_stl(std::string_view bytes) {
  const double binary_size = 84 + 50 * stored_value<std::uint32_t>(bytes, 80);
  if (binary_size == static_cast<double>(bytes.size())) return std::nullopt;
  if (bytes.find('\0') != std::string_view::npos) return shorter_than(bytes, binary_size);
  const std::string tail = lower_case(bytes.substr(bytes.size() - std::min<std::size_t>(bytes.size(), 2000)));
  const std::size_t end = tail.rfind("endsolid");
  if (end != std::string::npos && tail.find("vertex ", end) == std::string::npos) return std::nullopt;
  return ends_at(bytes, "with no \"endsolid\"");
}

void mark_corners(std::string_view face, std::vector<bool>& used) {
  const auto count = static_cast<double>(used.size());
  for (const std::string_view corner : words(face)) {
    const double number = parse_number(corner.substr(0, corner.find('/'))).value_or(0);
    const double index = number < 0 ? count + number : number - 1;
    if (index >= 0 && index < count) used[static_cast<std::size_t>(index)] = true;
  }
}

bool is_part_of_a_face(std::string_view line, bool is_ended) {
  const std::vector<std::string_view> fields = words(line);
  if (fields.empty() || fields[0] != "f") return false;
  const auto slashes = [](std::string_view corner) { return std::ranges::count(corner, '/'); };
  return fields.size() < 4 || (!is_ended && (slashes(fields.back()) != slashes(fields[1]) || line.ends_with('/')));
}

/// OBJ states no counts, so truncation is inferred from how the file ends.
Sign check_obj(std::string_view bytes) {
  const bool ends_line = bytes.ends_with('\n') || bytes.ends_with('\r');
  std::size_t vertices = 0;
  std::size_t vertices_at_last_face = 0;
  std::vector<bool> used;
  std::string_view last;
  for (std::string_view rest = bytes; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (line.empty()) continue;
    last = line;
    const std::string_view keyword = line.substr(0, line.find_first_of(" \t"));
    if (keyword == "v") ++vertices;
    const bool is_free_form = keyword == "curv" || keyword == "surf";
    if (keyword != "f" && keyword != "l" && keyword != "p" && !is_free_form) continue;
    vertices_at_last_face = vertices;
    used.resize(vertices, is_free_form);
    if (!ends_line) mark_corners(line, used);
  }
  const bool stops_among_faces = !ends_line && std::ranges::count(used, false) > 2;

  if (stops_among_faces || vertices > vertices_at_last_face + (ends_line ? 2 : 0))
    return ends_at(bytes, "with vertices that no face uses, as a cloud of points does too");
  return is_part_of_a_face(last, ends_line) ? ends_at(bytes, "in the middle of a face") : Sign{};
}

Sign check_ac3d(std::string_view bytes) {
  double objects_due = 1;
  std::string_view last;
  for (std::string_view rest = bytes; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (!line.empty()) last = line;
    if (line.starts_with("kids ")) objects_due += parse_number(line.substr(5)).value_or(0) - 1;
  }
  // Hand-edited files may still count an object or two that were deleted, and are otherwise complete.
  if (objects_due <= 2 && last == "kids 0") return std::nullopt;
  return ends_at(bytes, "before its last object does");
}

/// A PLY element: its record count and the size of each property. Only a list has `length_bytes`.
struct PlyElement {
  struct Property {
    std::size_t length_bytes;
    std::size_t value_bytes;
  };
  double count = 0;
  std::vector<Property> properties;
};

std::size_t ply_bytes(std::string_view type) {
  if (type == "double" || type.ends_with("64")) return 8;
  if (type.ends_with("short") || type.ends_with("16")) return 2;
  return type.ends_with("char") || type.ends_with("8") ? 1 : 4;
}

bool take_ply_record(std::string_view& body, const PlyElement& element, std::string_view format) {
  if (format == "ascii") {
    std::string_view line;
    while (line.empty() && !body.empty()) line = take_line(body);
    if (!body.empty()) return true;
    const std::vector<std::string_view> fields = words(line);
    std::size_t needed = 0;
    for (const PlyElement::Property& property : element.properties) {
      const bool is_list = property.length_bytes > 0 && needed < fields.size();
      needed +=
          1 + static_cast<std::size_t>(is_list ? std::clamp(parse_number(fields[needed]).value_or(0), 0., 1e9) : 0);
    }
    return fields.size() >= needed;
  }
  for (const auto& [length_bytes, value_bytes] : element.properties) {
    if (body.size() < length_bytes) return false;
    std::uint64_t length = length_bytes == 0 ? 1 : 0;
    for (std::size_t i = 0; i < std::min<std::size_t>(length_bytes, 4); ++i)
      length =
          length * 256 + static_cast<unsigned char>(body[format == "binary_big_endian" ? i : length_bytes - 1 - i]);
    if (body.size() < length_bytes + length * value_bytes) return false;
    body.remove_prefix(length_bytes + length * value_bytes);
  }
  return true;
}

Sign check_ply(std::string_view bytes) {
  std::string_view body = bytes;
  std::string_view format;
  std::vector<PlyElement> elements;
  for (std::string_view line = take_line(body); line != "end_header"; line = take_line(body)) {
    if (body.empty()) return ends_at(bytes, "inside its header");
    const std::vector<std::string_view> fields = words(line);
    if (fields.size() < 3) continue;
    if (fields[0] == "format") format = fields[1];
    if (fields[0] == "element") elements.push_back({parse_number(fields[2]).value_or(0), {}});
    if (fields[0] != "property" || elements.empty()) continue;
    const bool is_list = fields[1] == "list" && fields.size() > 3;
    elements.back().properties.push_back({is_list ? ply_bytes(fields[2]) : 0, ply_bytes(fields[is_list ? 3 : 1])});
  }
  for (const PlyElement& element : elements)
    for (std::uint64_t i = 0; static_cast<double>(i) < element.count && !element.properties.empty(); ++i)
      if (!take_ply_record(body, element, format))
        return fmt::format("it ends after {} of the {:.0f} records that its header promises", i, element.count);
  return std::nullopt;
}

Sign check_off(std::string_view bytes) {
  double records_due = -1;
  for (std::string_view rest = bytes; !rest.empty() && records_due != 0;) {
    std::vector<std::string_view> fields = words(take_line(rest));
    if (!fields.empty() && fields[0].ends_with("OFF")) fields.erase(fields.begin());
    if (fields.empty() || fields[0].starts_with('#')) continue;
    const bool is_short_face =
        records_due == 1 && static_cast<double>(fields.size()) <= parse_number(fields[0]).value_or(0);
    if (is_short_face) break;
    if (records_due > 0)
      --records_due;
    else if (fields.size() >= 2)
      records_due = parse_number(fields[0]).value_or(0) + parse_number(fields[1]).value_or(0);
  }
  return records_due == 0 ? Sign{} : ends_at(bytes, "before its last face");
}

Sign check_fbx(std::string_view bytes) {
  if (bytes.starts_with("Kaydara FBX Binary")) return std::nullopt;
  if (std::ranges::count(bytes, '{') > std::ranges::count(bytes, '}')) return ends_at(bytes, "with a block left open");
  return bytes.find("Connections:") == std::string_view::npos ? ends_at(bytes, "before its connections") : Sign{};
}

}  // namespace

std::optional<std::string> sign_of_truncation(std::string_view extension, std::string_view bytes) {
  if (extension == ".stl") return check_stl(bytes);
  if (extension == ".obj") return check_obj(bytes);
  if (extension == ".ac" || extension == ".acc" || extension == ".ac3d") return check_ac3d(bytes);
  if (extension == ".ply") return check_ply(bytes);
  if (extension == ".off") return check_off(bytes);
  if (extension == ".fbx") return check_fbx(bytes);
  if (extension == ".dxf" && bytes.rfind("EOF") == std::string_view::npos) return ends_at(bytes, "with no \"EOF\"");
  if (extension == ".3ds") return shorter_than(bytes, stored_value<std::uint32_t>(bytes, 2));
  if (extension == ".glb") return shorter_than(bytes, stored_value<std::uint32_t>(bytes, 8));
  return std::nullopt;
}

}  // namespace crewfit
