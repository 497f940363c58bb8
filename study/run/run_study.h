#pragma once

#include "analysis/scores/appraisal.h"
#include "analysis/seating/assessment.h"
#include "behaviors/timeline/timeline.h"
#include "study/compile/compile.h"

namespace crewfit {

/// A compiled study with its results. Reports, exports and the GUI all read from this.
struct StudyRun {
  CompiledStudy compiled;
  Assessment assessment;
  std::vector<std::optional<Segment>> measured;  ///< For each of the study's measures.
  Timeline timeline;
  std::vector<Appraisal> appraisals;  ///< For each member.

  const World& world() const { return compiled.world; }
};

/// Compiles the study, evaluates its checks and measures, simulates its tasks, and scores the postures.
Result<StudyRun> run_study(const Study& study, Assets& assets, Progress* progress = nullptr);

/// Runs the checks with `who` in a member's place. Measures are skipped, and so are tasks unless a check needs them.
StudyRun run_with_member(CompiledStudy compiled, std::size_t member, Member who);

/// Whether every check passed and every task was done.
bool all_succeeded(const StudyRun& run);

/// The crew as the study poses them. Given a `check`, its member takes the posture of that check's result.
Frame frame_showing(const StudyRun& run, std::optional<std::size_t> check);

/// The posture and loads of a check's result, for scoring. For a score check, those of its worst instant.
Situation situation_checked(const StudyRun& run, std::size_t check);

/// A member's skin in a posture, flattened where it presses on their seat.
Mesh figure_mesh(const StudyRun& run, std::size_t member, const Figure& figure);
Mesh figure_mesh(const StudyRun& run, std::size_t member, const Posture& posture);

/// The mesh to draw: the member's rigged figure if they have one, or else `figure_mesh`.
Mesh shown_mesh(const StudyRun& run, std::size_t member, const Figure& figure);

/// The fingertip's reach envelope of one hand.
Mesh envelope_mesh(const StudyRun& run, std::size_t member, Side side, const Progress* progress = nullptr);

}  // namespace crewfit
