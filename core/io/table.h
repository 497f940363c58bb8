#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"

namespace crewfit {

/// Delimited text as spreadsheets save it.
struct Table {
  struct Row {
    int line = 0;
    std::vector<std::string> cells;  ///< As many as the header has.
  };

  int header_line = 0;
  std::vector<std::string> header;
  std::vector<Row> rows;
  bool decimal_comma_allowed = false;

  std::optional<double> number(std::string_view cell) const;
};

/// Finds the encoding, the separator (comma, semicolon, tab or bar) and the header: the first row with a cell that
/// `is_known_column` accepts. Titles above it and empty rows are passed over.
Result<Table> parse_table(std::string_view bytes, const std::string& file,
                          const std::function<bool(std::string_view)>& is_known_column);

/// Text as one cell of a comma-separated file, made safe from being run as a spreadsheet formula.
std::string csv_cell(std::string_view text);

}  // namespace crewfit
