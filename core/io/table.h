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

/// A table of delimited text, such as CSV, as spreadsheets save it.
struct Table {
  struct Row {
    int line = 0;
    std::vector<std::string> cells;  ///< As many as the header has.
  };

  int header_line = 0;
  std::vector<std::string> header;
  std::vector<Row> rows;
  std::vector<std::optional<ColumnUnit>> units;  ///< Per column, from its name or a row under the header.
  std::string title;                             ///< The text above the header.
  std::string ambiguous_marks;                   ///< Which of "," and "." may be thousands separators here.

  std::vector<Error> hidden_rows;  ///< Lines that look like rows, but are comments or lie within a quoted cell.

  /// Parses a number with a decimal point or comma. Returns nullopt if it is ambiguous.
  std::optional<double> number(std::string_view cell) const;
  std::string why_no_number(std::string_view cell) const;

  /// The column index of each key. Each must appear exactly once.
  Result<std::vector<std::size_t>> columns_named(std::span<const std::string_view> keys, const std::string& file) const;

  /// The SI scale of the one unit stated for these columns, if any: in the header, the row under it or the title.
  Result<std::optional<double>> shared_unit(std::span<const std::size_t> columns, ColumnUnit::Of kind,
                                            const std::string& file) const;
};

/// The error text when no header is found.
constexpr std::string_view no_known_column = "no row names a known column";

/// Detects the encoding, the separator (comma, semicolon, tab or bar) and the header: the early row with the most cells
/// that `is_known_column` accepts. Titles above it and empty rows are skipped.
Result<Table> parse_table(std::string_view bytes, const std::string& file,
                          const std::function<bool(std::string_view)>& is_known_column);

/// Text as one cell of a comma-separated file, made safe from being run as a spreadsheet formula.
std::string csv_cell(std::string_view text);

}  // namespace crewfit
