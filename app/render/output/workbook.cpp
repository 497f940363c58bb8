#include "app/render/output/workbook.h"

#include <xlsxwriter.h>

#include <QTemporaryDir>

#include "app/render/qt_support.h"

namespace crewfit {
namespace {

void fill_sheet(lxw_worksheet* page, const WorkbookSheet& sheet, lxw_format* bold) {
  std::vector<double> widths;
  for (lxw_row_t row = 0; row < sheet.rows.size(); ++row)
    for (lxw_col_t column = 0; const Json& cell : sheet.rows[row]) {
      // A cell holds 32,767 characters.
      const std::string text = to_qt(cell.text).left(32'000).toStdString();
      if (cell.kind == Json::Kind::number) worksheet_write_number(page, row, column, cell.number, nullptr);
      if (cell.kind == Json::Kind::text)
        worksheet_write_string(page, row, column, text.c_str(), row == 0 ? bold : nullptr);
      widths.resize(std::max<std::size_t>(widths.size(), column + 1));
      widths[column] = std::clamp(static_cast<double>(text.size() + 2), std::max(widths[column], 9.0), 70.0);
      ++column;
    }
  for (lxw_col_t column = 0; const double width : widths) {
    worksheet_set_column(page, column, column, width, nullptr);
    ++column;
  }
  worksheet_freeze_panes(page, 1, 0);
}

}  // namespace

Result<std::string> workbook_of(std::span<const WorkbookSheet> sheets) {
  // The library writes only to a file.
  const QTemporaryDir folder;
  if (!folder.isValid())
    return Error{.what = "the workbook needs a temporary folder: " + folder.errorString().toStdString()};
  const Path file = path_of(folder.filePath("results.xlsx"));
  lxw_workbook* const workbook = workbook_new(text_of(file).c_str());
  // A fixed date, so that the same study gives the same bytes.
  lxw_doc_properties properties{};
  properties.created = 946'684'800;
  workbook_set_properties(workbook, &properties);
  lxw_format* const bold = workbook_add_format(workbook);
  format_set_bold(bold);
  for (const WorkbookSheet& sheet : sheets)
    fill_sheet(workbook_add_worksheet(workbook, sheet.name.c_str()), sheet, bold);
  if (const lxw_error failure = workbook_close(workbook); failure != LXW_NO_ERROR)
    return Error{.what = std::string("the workbook cannot be made: ") + lxw_strerror(failure)};
  return read_file(file, 2000 * megabyte);
}

}  // namespace crewfit
