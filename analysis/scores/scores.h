#pragma once

#include "analysis/scores/check_terms.h"
#include "analysis/scores/comfort.h"
#include "analysis/scores/joint_efforts.h"
#include "analysis/scores/posture_scores.h"

namespace crewfit {

/// One instant, by every method that rates an instant.
struct Scores {
  BodyAngles angles;
  PerSide<Worksheet> rula;
  PerSide<Worksheet> reba;
  Owas owas;
  Statics statics;
  PerLoadedJoint<JointEffort> efforts;
  std::optional<Discomfort> discomfort;  ///< None unless seated.
  bool is_lying = false;

  LoadedJoint weakest() const;
  LoadedJoint first_to_tire() const;

  /// In the method's unit, and the worse of the two sides. None outside the method's scope.
  std::optional<double> value(CheckKind method) const;
};

Scores score(const Situation& situation, const Work& work, const ComfortRanges& ranges = ranges_for({}));

constexpr std::array instant_methods{CheckKind::rula,     CheckKind::reba,      CheckKind::owas,   CheckKind::back,
                                     CheckKind::strength, CheckKind::endurance, CheckKind::comfort};

/// The method itself if it rates an instant, and otherwise the nearest that does.
constexpr CheckKind instant_method_for(CheckKind method) {
  if (method == CheckKind::niosh) return CheckKind::back;
  if (method == CheckKind::fatigue) return CheckKind::endurance;
  return method == CheckKind::time ? CheckKind::rula : method;
}

/// Whether a greater value is the better.
constexpr bool is_a_floor(CheckKind method) {
  return method == CheckKind::strength || method == CheckKind::endurance || method == CheckKind::comfort;
}

/// From 0 for no concern to 1 for the most, on the method's own action levels.
double severity_of(CheckKind method, double value);

/// The same for what each joint carries; below zero where the method says nothing.
PerJoint<double> severities_of(const Scores& scores, CheckKind method, const ComfortRanges& ranges);

}  // namespace crewfit
