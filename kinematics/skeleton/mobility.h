#pragma once

#include <optional>

#include "kinematics/skeleton/joint_ranges.h"

namespace crewfit {

/// The joints that can be restricted one by one. Limb joints come in the order of `LimbId`, root to end.
constexpr std::array<std::string_view, 17> restrictable_names{
    "left_shoulder", "left_elbow", "left_wrist", "right_shoulder", "right_elbow", "right_wrist",
    "left_hip",      "left_knee",  "left_ankle", "right_hip",      "right_knee",  "right_ankle",
    "lumbar",        "thoracic",   "neck",       "left_girdle",    "right_girdle"};

/// Which vertebrae bend the trunk (Badler et al. 1993). Those from the initiator to the resistor take part, up or down
/// the spine, and their share of the motion falls linearly towards the resistor.
struct SpineStyle {
  Joint initiator = Joint::vl5;
  Joint resistor = Joint::vt1;
  double resistance = 0.0;  ///< The share of its motion that the resistor withholds, from 0 to 1.

  bool operator==(const SpineStyle&) const = default;
};

/// Reductions of one person's ranges of motion: for age, an injury or a bulky suit.
struct Mobility {
  double all = 1.0;  ///< The share of each range that is left, unless the joint has a share of its own.
  std::array<std::optional<double>, restrictable_names.size()> shares;
  PerLimb<std::optional<Range>> hinges;  ///< An elbow's or knee's range of flexion, if it is given directly.
  SpineStyle spine;

  bool operator==(const Mobility&) const = default;
};

/// Applies the reductions. No range gets wider.
JointRanges restricted(JointRanges ranges, const Mobility& mobility);

}  // namespace crewfit
