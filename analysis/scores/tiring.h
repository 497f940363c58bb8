#pragma once

#include "analysis/scores/joint_efforts.h"

namespace crewfit {

/// An interval of constant effort at each joint, as a fraction of its strength.
struct Spell {
  double seconds = 0.0;
  PerLoadedJoint<float> efforts{};
};

Spell spell_of(const PerLoadedJoint<JointEffort>& efforts, double seconds);

/// Muscle fatigue at each joint over a period of work, by the three-compartment model of `Muscle`.
struct Tiring {
  struct Outcome {
    double fatigued = 0.0;               ///< The peak fatigued fraction of the muscle.
    std::optional<double> gives_out_at;  ///< Seconds from the start of the work.
  };

  PerLoadedJoint<Outcome> joints;

  /// The first joint to be exhausted, or else the most fatigued.
  LoadedJoint worst() const;

  /// The worst joint's fatigue. One that cannot supply its effort counts as 100%, however little it has tired.
  double per_cent() const { return joints[worst()].gives_out_at ? 100.0 : 100 * joints[worst()].fatigued; }
};

/// Simulates the work cycle `intervals`, repeated at the work's rate. `between` fills the rest of each period.
Tiring tiring_of(std::span<const Spell> spells, const Spell& between, const Work& work);

}  // namespace crewfit
