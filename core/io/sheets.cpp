#include "core/io/sheets.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/io/importer_process.h"
#include "core/io/table.h"

namespace crewfit {
namespace {

/// A column name alone is not enough, since notes may mention one. A faulty table counts, so its error is reported.
bool holds_a_table(const Sheet& sheet, const std::function<bool(std::string_view)>& is_known_column) {
  const Result<Table> table = parse_table(sheet.bytes, "", is_known_column);
  if (!table) return !table.error().where.empty();
  for (std::size_t column = 0; column < table->header.size(); ++column)
    if (is_known_column(table->header[column]) && std::ranges::any_of(table->rows, [&](const Table::Row& row) {
          return row.cells[column].find_first_of("0123456789") <= 1;
        }))
      return true;
  return false;
}

}  // namespace

Error Sheet::placed(Error error) const {
  if (!name.empty()) error.where = fmt::format(R"(sheet "{}"{}{})", name, error.where.empty() ? "" : ", ", error.where);
  return error;
}

bool is_workbook(const Path& file) { return is_one_of(extension_of(file), ".xlsx .xlsm .ods"); }

bool is_table_file(const Path& file) {
  return is_workbook(file) || is_one_of(extension_of(file), ".csv .tsv .txt .tab .xls");
}

Result<std::vector<Sheet>> read_sheets(const Path& file, std::uintmax_t size_limit,
                                       const std::function<bool(std::string_view)>& is_known_column,
                                       std::vector<Error>* notes) {
  Result<std::string> bytes = read_file(file, size_limit);
  if (!bytes) return bytes.error();
  if (bytes->starts_with("\xD0\xCF\x11\xE0"))
    return Error{text_of(file), "",
                 "this workbook is in Excel's old form, or has a password; save it as .xlsx with none"};
  if (!is_workbook(file)) return std::vector<Sheet>{{"", std::move(*bytes)}};
  bytes = importer_output(shipped_path("crewfit-import"), file, {"--sheets", ""},
                          std::chrono::seconds(20 + 5 * bytes->size() / megabyte));
  if (!bytes) return bytes.error();
  const std::vector<std::string_view> pieces = split(*bytes, '\0');
  if (pieces.size() < 2) return Error{text_of(file), "", "the workbook is empty"};
  std::vector<Sheet> sheets;
  for (std::size_t i = 0; i + 1 < pieces.size(); i += 2) {
    Sheet sheet{std::string(pieces[i]), std::string(pieces[i + 1])};
    const bool is_taken = holds_a_table(sheet, is_known_column);
    if (notes != nullptr && is_taken && !sheets.empty())
      notes->push_back(
          sheet.placed({text_of(file), "", fmt::format(R"(its rows are added to those of "{}")", sheets[0].name)}));
    if (notes != nullptr && !is_taken && sheet.bytes.find_first_of("0123456789") != std::string::npos)
      notes->push_back(sheet.placed({text_of(file), "", "it has no known column of numbers, and so is passed over"}));
    if (notes != nullptr && sheet.bytes.empty())
      notes->push_back(sheet.placed({text_of(file), "", "it is hidden, and so is passed over"}));
    if (is_taken) sheets.push_back(std::move(sheet));
  }
  if (sheets.empty()) sheets.push_back({std::string(pieces[0]), std::string(pieces[1])});
  return sheets;
}

Result<Sheet> read_sheet(const Path& file, std::uintmax_t size_limit,
                         const std::function<bool(std::string_view)>& is_known_column) {
  Result<std::vector<Sheet>> sheets = read_sheets(file, size_limit, is_known_column);
  if (!sheets) return sheets.error();
  if (sheets->size() > 1)
    return Error{text_of(file), "",
                 fmt::format(R"(the sheets "{}" and "{}" both hold such a table; keep one to a file)",
                             sheets->front().name, sheets->back().name)};
  return std::move(sheets->front());
}

}  // namespace crewfit
