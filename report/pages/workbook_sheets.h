#pragma once

#include "report/pages/page_parts.h"
#include "study/fit/fit_run.h"
#include "study/run/run_study.h"

namespace crewfit {

/// Its first row is the headings. A cell is text, a number or null.
struct WorkbookSheet {
  std::string name;
  std::vector<TableRow> rows;
};

std::vector<WorkbookSheet> workbook_sheets(const StudyRun& run, Units units);
std::vector<WorkbookSheet> workbook_sheets(const FitRun& run, Units units);

}  // namespace crewfit
