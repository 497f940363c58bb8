#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/io/files.h"
#include "kinematics/anthropometry/dimensions.h"

namespace crewfit {

/// What a survey's own column names and codes mean. It is kept beside the survey, so that every study and command
/// reads that alike.
struct ColumnMap {
  /// To a dimension, "subject", "sex", "age" or "sampleweight", with any unit in brackets; or to nothing, to pass it
  /// over.
  std::map<std::string, std::string> columns;
  std::vector<std::string> missing;
  std::map<std::string, Sex> sexes;

  bool operator==(const ColumnMap&) const = default;

  /// What a cell of the header stands for: itself, unless it is mapped.
  std::string meaning_of(std::string_view column) const;
};

/// "crew.columns.json" for "crew.csv".
Path column_map_file(const Path& survey);

/// Empty if the survey has none.
Result<ColumnMap> read_column_map(const Path& survey);
Result<ColumnMap> parse_column_map(std::string_view bytes, const std::string& file);
std::string format_column_map(const ColumnMap& map);

/// A line for each entry, for a person to check.
std::string describe(const ColumnMap& map);

}  // namespace crewfit
