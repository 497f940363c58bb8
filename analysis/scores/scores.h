#pragma once

#include "analysis/scores/comfort.h"
#include "analysis/scores/joint_efforts.h"
#include "analysis/scores/posture_scores.h"
#include "analysis/scores/score_method.h"

namespace crewfit {

/// The results of every instantaneous assessment method for one situation.
struct Scores {
  BodyAngles angles;
  PerSide<Worksheet> rula;
  PerSide<Worksheet> reba;
  Owas owas;
  Statics statics;
  PerLoadedJoint<JointEffort> efforts;
  std::optional<Discomfort> discomfort;  ///< Empty unless seated.
  bool is_lying = false;

  LoadedJoint weakest() const;
  LoadedJoint first_to_tire() const;

  /// A method's value in its own unit, for the worse side. Empty outside the method's scope.
  std::optional<double> value(ScoreMethod method) const;
};

Scores score(const Situation& situation, const Work& work, const ComfortRanges& ranges = ranges_for({}));

constexpr std::array instant_methods{ScoreMethod::rula,   ScoreMethod::reba,     ScoreMethod::owas,
                                     ScoreMethod::back,   ScoreMethod::strength, ScoreMethod::endurance,
                                     ScoreMethod::comfort};

/// The method itself if it is instantaneous, and otherwise the most similar one that is.
constexpr ScoreMethod instant_method_for(ScoreMethod method) {
  if (method == ScoreMethod::niosh) return ScoreMethod::back;
  if (method == ScoreMethod::fatigue) return ScoreMethod::endurance;
  return method == ScoreMethod::time ? ScoreMethod::rula : method;
}

/// Whether higher values are better, so that a check's limit is a minimum.
constexpr bool is_higher_better(ScoreMethod method) {
  return method == ScoreMethod::strength || method == ScoreMethod::endurance || method == ScoreMethod::comfort;
}

/// A value's action level, scaled from 0 (no concern) to 1 (the most).
double severity_of(ScoreMethod method, double value);

/// The severity of the segment that each joint carries; negative where the method does not rate it.
PerJoint<double> severities_of(const Scores& scores, ScoreMethod method, const ComfortRanges& ranges);

}  // namespace crewfit
