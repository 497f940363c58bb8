#include "core/import/mesh/gltf_data.h"

#include <meshoptimizer.h>

#include <charconv>
#include <orcus/base64.hpp>

#include "core/base/text.h"
#include "core/import/mesh/mesh_readers.h"
#include "core/scene/import_model.h"

namespace crewfit {
namespace {

using nlohmann::json;

constexpr std::size_t element_limit = 150'000'000;

struct Component {
  std::size_t bytes;
  double greatest;  ///< The value that maps to 1 in a normalised accessor.
  double (*read)(std::string_view, std::size_t);
};

Component component_of(int type) {
  switch (type) {
    case 5120:
      return {1, INT8_MAX, stored_value<std::int8_t>};
    case 5121:
      return {1, UINT8_MAX, stored_value<std::uint8_t>};
    case 5122:
      return {2, INT16_MAX, stored_value<std::int16_t>};
    case 5123:
      return {2, UINT16_MAX, stored_value<std::uint16_t>};
    case 5125:
      return {4, UINT32_MAX, stored_value<std::uint32_t>};
    case 5126:
      return {4, 1, stored_value<float>};
    default:
      refuse("an accessor has the unknown component type {}", type);
  }
}

/// Reads a size or offset, and checks its range. Zero if the key is absent.
std::size_t size_in(const json& object, std::string_view key, std::size_t limit = model_size_limit) {
  const json& size = member_of(object, key);
  if (size.is_null()) return 0;
  if (!size.is_number() || size < 0 || size > limit) refuse(R"(a "{}" is not a number from 0 to {})", key, limit);
  return size.get<std::size_t>();
}

std::string_view chunk_at(std::string_view bytes, std::size_t at) {
  if (bytes.size() < at + 8) return {};
  const auto size = static_cast<std::size_t>(stored_value<std::uint32_t>(bytes, at));
  if (bytes.size() - at - 8 < size)
    refuse("the file is cut off: it ends at byte {} of {}", bytes.size(), at + 8 + size);
  return bytes.substr(at + 8, size);
}

std::string percent_decoded(std::string_view uri) {
  std::string text;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char code = 0;
    const bool is_escape = uri[i] == '%' && i + 2 < uri.size() &&
                           std::from_chars(&uri[i + 1], &uri[i + 2] + 1, code, 16).ptr == &uri[i + 2] + 1;
    text += is_escape ? static_cast<char>(code) : uri[i];
    i += is_escape ? 2 : 0;
  }
  return text;
}

}  // namespace

const json& member_of(const json& object, std::string_view key) {
  static const json nothing;
  const auto found = object.find(key);
  return found == object.end() ? nothing : *found;
}

const json& extension_in(const json& object, std::string_view name) {
  return member_of(member_of(object, "extensions"), name);
}

GltfData::GltfData(const SourceFile& source) : source_(source) {
  std::string_view text = source.bytes;
  if (text.starts_with(std::string_view("glTF\1\0", 6))) return;
  if (text.starts_with("glTF")) {
    text = chunk_at(source.bytes, 12);
    binary_chunk_ = chunk_at(source.bytes, 20 + text.size());
  }
  root = json::parse(decode_text(text));
}

const json& GltfData::element(const char* list, const json& index) const {
  const json& elements = member_of(root, list);
  if (!index.is_number() || index < 0 || index >= elements.size())
    refuse(R"(it names an element of "{}" that it does not hold)", list);
  return elements.at(index.get<std::size_t>());
}

std::string_view GltfData::buffer(const json& index) {
  const json& uri = member_of(element("buffers", index), "uri");
  if (uri.is_null()) return binary_chunk_;
  const auto [entry, is_new] = buffers_.try_emplace(index.get<std::size_t>());
  if (!is_new) return entry->second;
  const auto text = uri.get<std::string_view>();
  if (text.starts_with("data:")) {
    const std::vector<std::uint8_t> bytes = orcus::decode_from_base64(text.substr(text.find(',') + 1));
    return entry->second.assign(bytes.begin(), bytes.end());
  }
  Result<std::string> bytes =
      read_file(source_.path.parent_path() / path_from_text(percent_decoded(text)), model_size_limit);
  if (!bytes) refuse(R"(its shapes are in "{}", which cannot be read: {})", text, bytes.error().what);
  return entry->second = std::move(*bytes);
}

std::string_view GltfData::range_in_buffer(const json& view) {
  const std::string_view bytes = buffer(view.at("buffer"));
  const std::size_t start = size_in(view, "byteOffset");
  const std::size_t size = size_in(view, "byteLength");
  if (start + size > bytes.size()) refuse("a buffer is cut off: it ends at byte {} of {}", bytes.size(), start + size);
  return bytes.substr(start, size);
}

std::string GltfData::decompressed(const json& view) {
  const std::string_view packed = range_in_buffer(view);
  const std::size_t count = size_in(view, "count", element_limit);
  const std::size_t stride = size_in(view, "byteStride", 256);
  const std::string mode = view.value("mode", "");
  const std::string filter = view.value("filter", "NONE");
  // meshoptimizer does not validate these. No real stream compresses by more than 256 to 1.
  const bool suits_mode = mode == "ATTRIBUTES" ? stride > 0 && stride % 4 == 0
                                               : (stride == 2 || stride == 4) && filter == "NONE" &&
                                                     (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0));
  const bool suits_filter = filter == "NONE" || filter == "EXPONENTIAL" || (filter == "QUATERNION" && stride == 8) ||
                            (filter == "OCTAHEDRAL" && stride <= 8);
  if (!suits_mode || !suits_filter || count * stride > 256 * packed.size())
    refuse("its meshopt compression is damaged, or of a kind that Crewfit does not read");
  std::string bytes(count * stride, '\0');
  const auto* const from = reinterpret_cast<const unsigned char*>(packed.data());
  int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) = meshopt_decodeVertexBuffer;
  if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
  const int failure = decode(bytes.data(), count, stride, from, packed.size());
  if (failure != 0) refuse("its meshopt compression is damaged, or of a version that Crewfit does not read");
  if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
  if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
  if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
  return bytes;
}

std::string_view GltfData::view(const json& index) {
  const json& plain = element("bufferViews", index);
  const json& compressed = extension_in(plain, "EXT_meshopt_compression");
  if (compressed.is_null()) return range_in_buffer(plain);
  const auto [entry, is_new] = views_.try_emplace(index.get<std::size_t>());
  if (is_new) entry->second = decompressed(compressed);
  return entry->second;
}

std::vector<double> GltfData::stored(const json& place, int component_type, std::size_t count, std::size_t width) {
  const Component component = component_of(component_type);
  const std::string_view bytes = view(place.at("bufferView"));
  const std::size_t size = component.bytes * width;
  const std::size_t stride = std::max(size, size_in(element("bufferViews", place.at("bufferView")), "byteStride"));
  const std::size_t start = size_in(place, "byteOffset");
  if (count > 0 && start + (count - 1) * stride + size > bytes.size())
    refuse("an accessor runs past the end of its data");
  std::vector<double> values(count * width);
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] = component.read(bytes, start + i / width * stride + i % width * component.bytes);
  return values;
}

std::size_t GltfData::width_of(const json& accessor_index) const {
  const std::map<std::string, std::size_t> widths{{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
  const auto found = widths.find(element("accessors", accessor_index).value("type", ""));
  return found == widths.end() ? 0 : found->second;
}

std::vector<double> GltfData::numbers(const json& accessor_index, std::size_t width) {
  const json& accessor = element("accessors", accessor_index);
  if (width_of(accessor_index) != width) refuse("an accessor is not of the type that its use needs");
  const int type = accessor.at("componentType");
  const json& sparse = member_of(accessor, "sparse");
  // An accessor with no buffer view is all zeros, or else is compressed by an unknown extension.
  const bool is_stored = accessor.contains("bufferView");
  const std::size_t count = size_in(accessor, "count", is_stored ? element_limit : element_limit / 100);
  std::vector<double> values = is_stored ? stored(accessor, type, count, width) : std::vector<double>(count * width);
  if (!sparse.is_null()) {
    const std::size_t changes = size_in(sparse, "count", count);
    const std::vector<double> places =
        stored(sparse.at("indices"), sparse.at("indices").at("componentType"), changes, 1);
    const std::vector<double> changed = stored(sparse.at("values"), type, changes, width);
    for (std::size_t i = 0; i < changes; ++i) {
      if (!Range{0, static_cast<double>(count) - 1}.contains(places[i])) refuse("a sparse accessor runs past its end");
      std::copy_n(&changed[i * width], width, &values[static_cast<std::size_t>(places[i]) * width]);
    }
  }
  if (accessor.value("normalized", false))
    for (double& value : values) value = std::max(value / component_of(type).greatest, -1.0);
  return values;
}

}  // namespace crewfit
