#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/io/files.h"
#include "kinematics/anthropometry/column_map.h"
#include "kinematics/anthropometry/dimensions.h"

namespace crewfit {

struct Subject {
  std::string id;
  std::optional<Sex> sex;  ///< Unknown only if neither a column nor the file's name tells.
  Dimensions dimensions;
  int line = 0;
  double weight = 1.0;  ///< How many people they stand for, from a `sampleweight` column.
  std::string fault;    ///< The error message for a cell that could not be read.

  bool has_weight() const { return weight > 1e-12 && weight < 1e12; }
};

/// Measured people, one to a row.
struct Survey {
  std::string file;
  std::vector<Subject> subjects;
  std::vector<std::string> unused_columns;
  std::vector<Error> hidden_rows;  ///< Notes on a table's hidden rows and a workbook's sheets.
  std::size_t children = 0;        ///< How many rows were left out as children.
};

constexpr std::uintmax_t survey_size_limit = 512 * megabyte;
constexpr std::size_t survey_row_limit = 1'000'000;

/// Columns are known by the names of ANSUR II or ANSUR 1988, in any letter case, or through the map; `stature` is
/// required. Units that are not stated are found from the values. Empty cells, "NA" and numbers not above zero are
/// unknown values.
Result<Survey> parse_survey(std::string_view bytes, const std::string& file, const ColumnMap& map = {});

/// Reads a survey with its column map, if it has one. The sheets of a workbook are joined.
Result<Survey> read_survey(const Path& file);

/// Like `read_survey`, but an unreadable cell sets its row's `fault` and is not an error.
Result<Survey> read_faulty_survey(const Path& file);

/// "2 children left out".
std::string children_text(std::size_t count);

}  // namespace crewfit
