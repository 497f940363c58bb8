#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/io/files.h"
#include "kinematics/anthropometry/dimensions.h"

namespace crewfit {

/// What a survey's own column names and codes mean. It is stored beside the survey, so that every study and command
/// reads the survey in the same way.
struct ColumnMap {
  /// Maps a column to a dimension, "subject", "sex", "age" or "sampleweight", with any unit in brackets. An empty value
  /// ignores the column.
  std::map<std::string, std::string> columns;
  std::vector<std::string> missing;
  std::map<std::string, Sex> sexes;

  bool operator==(const ColumnMap&) const = default;

  /// The mapped name of a column, or its own name if it is not mapped.
  std::string meaning_of(std::string_view column) const;
};

/// "crew.columns.json" for "crew.csv".
Path column_map_file(const Path& survey);

/// Reads the map beside a survey. The map is empty if there is no such file.
Result<ColumnMap> read_column_map(const Path& survey);
Result<ColumnMap> parse_column_map(std::string_view bytes, const std::string& file);
std::string format_column_map(const ColumnMap& map);

/// A line for each entry, for a person to check.
std::string describe(const ColumnMap& map);

}  // namespace crewfit
