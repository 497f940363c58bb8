#pragma once

#include "study/run/run_study.h"

namespace crewfit {

/// Moves of controls and obstacles that let a study's own crew pass checks that they fail. It has been tried, by
/// running the changed study. Nothing is known of whether it can be built.
struct CrewFix {
  /// A check by its index in the run or, with none, the member's fit.
  struct Requirement {
    std::size_t member = 0;
    std::optional<std::size_t> check;

    auto operator<=>(const Requirement&) const = default;
  };

  std::map<std::string, Vec3> moves;  ///< By the name of a site, a part or an object.
  std::vector<Requirement> mended;
  std::vector<Requirement> broken;  ///< Those that pass only without the moves.
};

/// Moves what each failure names, by Newton steps on its margin. The moves are none if they would mend no more than
/// they break.
CrewFix find_crew_fix(const Study& study, const StudyRun& run, Assets& assets, Progress* progress = nullptr);

}  // namespace crewfit
