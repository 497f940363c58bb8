#pragma once

#include "report/pages/report.h"

namespace crewfit {

/// A member's part of the report: their worst by each method, and the worksheets of those moments.
std::string scores_html(const StudyRun& run, std::size_t member, Units units, const PictureMaker& make_picture);

struct Design {
  const StudyRun& run;
  PictureMaker make_picture;
};

/// One HTML file that sets two designs side by side, for the members whom both name.
std::string format_comparison(const Design& before, const Design& after, Units units);

/// The same in a few lines of text.
std::string comparison_text(const StudyRun& before, const StudyRun& after);

}  // namespace crewfit
