// A libFuzzer target for the reader of geometry that CREWFIT_PARSER names. scripts/fuzz builds and runs it.

#include <zip.h>

#include <cstdlib>
#include <map>

#include "core/base/text.h"
#include "core/import/mesh/mesh_readers.h"
#include "core/import/step_rewriting.h"

namespace crewfit {
namespace {

/// A zip's checksums would stop nearly every input, so the input is its files: names and contents between form feeds.
std::string archive_from(std::string_view bytes) {
  zip_source_t* const memory = zip_source_buffer_create(nullptr, 0, 0, nullptr);
  zip_t* const archive = zip_open_from_source(memory, ZIP_TRUNCATE, nullptr);
  zip_source_keep(memory);
  const std::vector<std::string_view> pieces = split(bytes, '\f');
  for (std::size_t i = 0; i + 1 < std::min<std::size_t>(pieces.size(), 20); i += 2) {
    zip_source_t* const file = zip_source_buffer(archive, pieces[i + 1].data(), pieces[i + 1].size(), 0);
    if (zip_file_add(archive, std::string(pieces[i]).c_str(), file, 0) < 0) zip_source_free(file);
  }
  if (zip_close(archive) != 0) zip_discard(archive);
  std::string zipped(2 * bytes.size() + 10'000, '\0');
  const zip_int64_t size = zip_source_open(memory) == 0 ? zip_source_read(memory, zipped.data(), zipped.size()) : 0;
  zip_source_free(memory);
  return zipped.substr(0, static_cast<std::size_t>(std::max<zip_int64_t>(size, 0)));
}

bool is_sound(const Mesh& mesh) {
  return mesh.normals.size() == mesh.positions.size() && mesh.colours.size() == mesh.positions.size() &&
         std::ranges::all_of(mesh.triangles,
                             [&](const TriangleIndices& one) { return std::ranges::max(one) < mesh.positions.size(); });
}

bool is_read_soundly(std::string_view reader, std::string_view bytes) {
  if (reader == "step") {
    std::vector<StepItem> items;
    rewrite_step(bytes, items, [](std::string_view name) { return std::string(name); });
    return std::ranges::all_of(items, is_sound, &StepItem::mesh);
  }
  const SourceFile source{"absent/model", reader.starts_with('3') ? archive_from(bytes) : std::string(bytes)};
  const std::map<std::string_view, Model (*)(const SourceFile&)> readers{
      {"3mf", read_3mf}, {"3dxml", read_3dxml}, {"amf", read_amf}};
  const Model model = readers.contains(reader) ? readers.at(reader)(source) : read_gltf(source).value_or(Model{});
  return std::ranges::all_of(model.nodes, is_sound, &Model::Node::mesh);
}

}  // namespace
}  // namespace crewfit

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const name = std::getenv("CREWFIT_PARSER");
  try {
    if (!crewfit::is_read_soundly(name == nullptr ? "" : name, {reinterpret_cast<const char*>(data), size}))
      std::abort();
  } catch (const std::exception&) {
    return 0;
  }
  return 0;
}
