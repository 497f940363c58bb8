#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kinematics/skeleton/posture.h"

namespace crewfit {

/// One named degree of freedom of a posture, as studies and the sliders show it.
struct JointMotion {
  std::string joint;        ///< "left_shoulder".
  std::string_view motion;  ///< "flexion".
  Range span;               ///< Wide enough for anyone, in radians or metres.
  bool is_length = false;
  std::size_t twin = 0;        ///< The index of this motion in the mirrored posture.
  double mirror_sign = 1.0;    ///< Its sign in the mirrored posture.
  std::optional<LimbId> limb;  ///< None for the trunk and head.
};

constexpr std::size_t joint_motion_count = 51;
/// The pelvis comes first (translation, then rotation), followed by the lumbar and thoracic spine.
constexpr std::size_t pelvis_motion_count = 6;
constexpr std::size_t trunk_motion_count = 12;

/// Every named degree of freedom, grouped by joint.
const std::vector<JointMotion>& joint_motions();

/// Swing-twist angles of a left shoulder, hip or ankle: flexion, abduction, twist. Unlike Euler angles, their only
/// singularity is with the bone straight up.
Vec3 swing_and_twist(const Quat& rotation);

/// The angles of a left wrist: pronation, extension, radial deviation.
Vec3 wrist_angles(const Quat& rotation);

using JointValues = std::array<double, joint_motion_count>;

/// The posture as a vector of `joint_motions`. The pelvis is relative to its position and heading in `start`.
JointValues joint_values(const Posture& posture, const Posture& start);

/// The inverse of `joint_values`. Hands keep their shape from `start`, and no limit is applied.
Posture posture_from(const JointValues& values, const Posture& start);

}  // namespace crewfit
