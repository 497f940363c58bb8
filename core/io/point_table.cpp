#include "core/io/point_table.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/io/sheets.h"
#include "core/io/table.h"

namespace crewfit {
namespace {

constexpr std::array<std::string_view, 3> axis_columns{"x", "y", "z"};

bool is_an_axis(std::string_view cell) { return std::ranges::count(axis_columns, label_of(cell).key) > 0; }

Result<Table> table_of_points(std::string_view bytes, const std::string& file) {
  const std::string text = decode_text(bytes);
  if (trimmed(text).empty() || text.find_first_not_of("0123456789+-.eE,;\t \r\n") != std::string::npos)
    return parse_table(bytes, file, is_an_axis);
  const std::size_t found = text.find_first_of(";\t");
  Result<Table> table = parse_table(fmt::format("x{0}y{0}z\n{1}", found == std::string::npos ? ',' : text[found], text),
                                    file, is_an_axis);
  if (!table) return Error{file, "", "with no header, each line must be three numbers"};
  for (Table::Row& row : table->rows) --row.line;
  return table;
}

}  // namespace

Result<std::vector<Vec3>> parse_points(std::string_view bytes, const std::string& file) {
  const Result<Table> table = table_of_points(bytes, file);
  if (!table) return Error{file, table.error().where, table.error().what + "; expected the columns x, y and z"};
  const Result<std::vector<std::size_t>> columns = table->columns_named(axis_columns, file);
  const Result<std::optional<double>> unit =
      columns ? table->shared_unit(*columns, ColumnUnit::Of::length, file) : columns.error();
  if (!unit) return unit.error();
  std::vector<Vec3> points;
  for (const Table::Row& row : table->rows) {
    Vec3& point = points.emplace_back();
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::string& cell = row.cells[(*columns)[axis]];
      const std::optional<double> value = table->number(cell);
      if (!value)
        return Error{file, fmt::format("line {}, column {}", row.line, axis_columns[axis]), table->why_no_number(cell)};
      point[static_cast<Eigen::Index>(axis)] = *value * unit->value_or(1.0);
    }
  }
  return points;
}

Result<std::vector<Vec3>> read_points(const Path& file) {
  const Result<Sheet> sheet = read_sheet(file, 512 * megabyte, is_an_axis);
  if (!sheet) return sheet.error();
  Result<std::vector<Vec3>> points = parse_points(sheet->bytes, text_of(file));
  return points ? std::move(points) : sheet->placed(points.error());
}

}  // namespace crewfit
