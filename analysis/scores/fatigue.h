#pragma once

#include "analysis/scores/joint_efforts.h"

namespace crewfit {

/// An interval of constant effort at each joint, as a fraction of its strength.
struct EffortInterval {
  double seconds = 0.0;
  PerLoadedJoint<float> efforts{};
};

EffortInterval effort_interval(const PerLoadedJoint<JointEffort>& efforts, double seconds);

/// Muscle fatigue at each joint over a period of work, by the three-compartment model of `Muscle`.
struct Fatigue {
  struct Outcome {
    double fatigued = 0.0;               ///< The peak fatigued fraction of the muscle.
    std::optional<double> exhausted_at;  ///< Seconds from the start of the work.
  };

  PerLoadedJoint<Outcome> joints;

  /// The first joint to be exhausted, or else the most fatigued.
  LoadedJoint worst() const;

  /// The worst joint's fatigue. One that cannot supply its effort counts as 100%, however little it has tired.
  double per_cent() const { return joints[worst()].exhausted_at ? 100.0 : 100 * joints[worst()].fatigued; }
};

/// Simulates the work cycle `intervals`, repeated at the work's rate. `between` fills the rest of each period.
Fatigue fatigue_of(std::span<const EffortInterval> intervals, const EffortInterval& between, const Work& work);

}  // namespace crewfit
