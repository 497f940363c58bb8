#pragma once

#include "analysis/scores/body_angles.h"
#include "analysis/scores/statics.h"
#include "kinematics/body/fatigue.h"

namespace crewfit {

/// A joint's moment, with the mean strength of people of this sex, age and size.
struct JointEffort {
  std::string_view exertion;  ///< Such as "extension". Empty for a joint that is not rated.
  double demand = 0.0;        ///< Newton metres.
  double strength = 1.0;
  double spread = 0.0;  ///< Strength's coefficient of variation.

  double effort() const { return demand / strength; }

  /// The fraction of such people who are strong enough ("per cent capable"), if strength is normally distributed.
  double capable() const;
};

PerLoadedJoint<JointEffort> efforts_of(const Situation& situation, const BodyAngles& angles, const Statics& statics);

MuscleGroup muscles_of(LoadedJoint joint);

/// The maximum endurance time at this effort, in seconds, capped at a working day.
double endurance_of(LoadedJoint joint, double effort);

}  // namespace crewfit
