#pragma once

#include "analysis/scores/appraisal.h"
#include "analysis/seating/assessment.h"
#include "behaviors/timeline/timeline.h"
#include "study/compile/compile.h"

namespace crewfit {

/// A study with its answers: what results, reports, exports and the window are all made from.
struct StudyRun {
  CompiledStudy compiled;
  Assessment assessment;
  std::vector<std::optional<Segment>> measured;  ///< For each of the study's measures.
  Timeline timeline;
  std::vector<Appraisal> appraisals;  ///< For each member.

  const World& world() const { return compiled.world; }
};

Result<StudyRun> run_study(const Study& study, Assets& assets, Progress* progress = nullptr);

/// The checks alone, and any tasks that they are of, with someone else in a member's place.
StudyRun run_as(CompiledStudy compiled, std::size_t member, Member who);

/// Whether every check passed and every task was done.
bool all_is_well(const StudyRun& run);

/// Everyone as the study poses them, but for the one who holds this check's reach.
Frame frame_showing(const StudyRun& run, std::optional<std::size_t> check);

/// The person as a check leaves them: for a score, at its worst and with its forces.
Situation situation_checked(const StudyRun& run, std::size_t check);

/// A member's skin in a posture, flattened on their seat.
Mesh figure_mesh(const StudyRun& run, std::size_t member, const Figure& figure);
Mesh figure_mesh(const StudyRun& run, std::size_t member, const Posture& posture);

/// What is drawn: that, or the user's own figure.
Mesh shown_mesh(const StudyRun& run, std::size_t member, const Figure& figure);

/// The fingertip's reach envelope of one hand.
Mesh envelope_mesh(const StudyRun& run, std::size_t member, Side side, const Progress* progress = nullptr);

}  // namespace crewfit
