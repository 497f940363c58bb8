#pragma once

#include "report/pages/workbook_sheets.h"

namespace crewfit {

/// The bytes of an .xlsx file. Text is stored as text, so none of it can be taken for a formula.
Result<std::string> workbook_of(std::span<const WorkbookSheet> sheets);

}  // namespace crewfit
