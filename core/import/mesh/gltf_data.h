#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "core/import/source_file.h"

namespace crewfit {

/// A glTF 2 file's JSON, and the numbers that its accessors stand for, however they are stored.
class GltfData {
 public:
  /// The source must outlast it.
  explicit GltfData(const SourceFile& source);

  /// The element of one of the top lists that `index` names.
  const nlohmann::json& element(const char* list, const nlohmann::json& index) const;

  /// Element after element, each of `width` numbers. Normalised integers come as fractions.
  std::vector<double> numbers(const nlohmann::json& accessor_index, std::size_t width);
  std::size_t width_of(const nlohmann::json& accessor_index) const;

  /// Decompressed.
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
