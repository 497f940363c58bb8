#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "core/io/column_label.h"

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
  std::vector<std::optional<ColumnUnit>> units;  ///< Of each column: in its name, or in a row under the header.
  std::string title;                             ///< All that is above the header.
  std::string doubtful_marks;                    ///< Of "," and ".", those that may part thousands in this table.

  std::vector<Error> hidden_rows;  ///< Lines that look like rows, but are comments or lie within a quoted cell.

  /// With a decimal point or comma. Nothing if it could be read in two ways.
  std::optional<double> number(std::string_view cell) const;
  std::string why_no_number(std::string_view cell) const;

  /// Where each of these keys is. It must be there once.
  Result<std::vector<std::size_t>> columns_named(std::span<const std::string_view> keys, const std::string& file) const;

  /// The scale of the one unit that is stated for any of these columns: in the header, under it, or in a title above.
  Result<std::optional<double>> shared_unit(std::span<const std::size_t> columns, ColumnUnit::Of kind,
                                            const std::string& file) const;
};

/// The cause that is given if no header is found.
constexpr std::string_view no_known_column = "no row names a known column";

/// Finds the encoding, the separator (comma, semicolon, tab or bar) and the header: the first row with a cell that
/// `is_known_column` accepts. Titles above it and empty rows are passed over.
Result<Table> parse_table(std::string_view bytes, const std::string& file,
                          const std::function<bool(std::string_view)>& is_known_column);

/// Text as one cell of a comma-separated file, made safe from being run as a spreadsheet formula.
std::string csv_cell(std::string_view text);

}  // namespace crewfit
