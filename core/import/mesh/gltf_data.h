#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "core/import/source_file.h"

namespace crewfit {

/// A glTF 2 file's JSON, with decoding of its accessors and buffer views.
class GltfData {
 public:
  /// The source must outlive this object.
  explicit GltfData(const SourceFile& source);

  /// The element at `index` in a top-level array, such as "meshes".
  const nlohmann::json& element(const char* list, const nlohmann::json& index) const;

  /// An accessor's values, flattened, `width` to an element. Normalised integers are converted to fractions.
  std::vector<double> numbers(const nlohmann::json& accessor_index, std::size_t width);
  std::size_t width_of(const nlohmann::json& accessor_index) const;

  /// A buffer view's bytes, decompressed if need be.
  std::string_view view(const nlohmann::json& index);

  nlohmann::json root;

 private:
  std::string_view buffer(const nlohmann::json& index);
  std::string_view range_in_buffer(const nlohmann::json& view);
  std::string decompressed(const nlohmann::json& view);
  std::vector<double> stored(const nlohmann::json& place, int component_type, std::size_t count, std::size_t width);

  const SourceFile& source_;
  std::string_view binary_chunk_;
  std::map<std::size_t, std::string> buffers_;
  std::map<std::size_t, std::string> views_;
};

/// A member of an object, or else null, which has no elements and no members.
const nlohmann::json& member_of(const nlohmann::json& object, std::string_view key);
const nlohmann::json& extension_in(const nlohmann::json& object, std::string_view name);

}  // namespace crewfit
