#pragma once

#include "report/pages/report.h"

namespace crewfit {

/// The checks of one member or of all, least margin first.
std::vector<std::size_t> checks_by_margin(const StudyRun& run, std::optional<std::size_t> member = {});

/// Adds what the first page of a run's report says: who was tried, who fails, what would mend it, and one picture.
void add_run_summary(Json& page, const StudyRun& run, const CrewFix& fix, Units units,
                     const PictureMaker& make_picture);

}  // namespace crewfit
