#pragma once

#include "report/pages/report.h"

namespace crewfit {

/// A member's section of the report: their worst score by each method, and the worksheets for those instants.
std::string scores_html(const StudyRun& run, std::size_t member, Units units, const PictureMaker& make_picture);

struct Design {
  const StudyRun& run;
  PictureMaker make_picture;
};

/// One HTML file that compares two designs side by side, for the members who appear in both.
std::string format_comparison(const Design& before, const Design& after, Units units);

/// The same in a few lines of text.
std::string comparison_text(const StudyRun& before, const StudyRun& after);

}  // namespace crewfit
