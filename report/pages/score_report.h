#pragma once

#include "core/io/json.h"
#include "report/pages/report.h"

namespace crewfit {

/// The values of scores.html: a member's worst score by each method, and the worksheets for those instants.
Json scores_values(const StudyRun& run, std::size_t member, Units units, const PictureMaker& make_picture);

struct PicturedRun {
  const StudyRun& run;
  PictureMaker make_picture;
};

/// One HTML file that compares two designs side by side, for the members who appear in both.
std::string format_comparison(const PicturedRun& before, const PicturedRun& after, Units units);

/// The same in a few lines of text.
std::string comparison_text(const StudyRun& before, const StudyRun& after);

}  // namespace crewfit
