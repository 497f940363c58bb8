#pragma once

#include "analysis/scores/situation.h"

namespace crewfit {

// clang-format off
/// The low back, then three joints for each limb in the order of `LimbId`.
enum class LoadedJoint : std::uint8_t {
  low_back, left_shoulder, left_elbow, left_wrist, right_shoulder, right_elbow, right_wrist,
  left_hip, left_knee, left_ankle, right_hip, right_knee, right_ankle
};
constexpr std::array<std::string_view, 13> loaded_joint_names{
    "low_back", "left_shoulder", "left_elbow", "left_wrist", "right_shoulder", "right_elbow", "right_wrist",
    "left_hip", "left_knee", "left_ankle", "right_hip", "right_knee", "right_ankle"};
// clang-format on

template <typename T>
using PerLoadedJoint = EnumArray<LoadedJoint, T, loaded_joint_names.size()>;

/// `link` is 0 for the shoulder or hip, and 2 for the wrist or ankle.
constexpr LoadedJoint loaded_joint(LimbId limb, std::size_t link) {
  return static_cast<LoadedJoint>(1 + 3 * index_of(limb) + link);
}

/// The joint moments that hold a situation in static equilibrium (static inverse dynamics).
struct Statics {
  /// The moment that each joint exerts on its distal segments, in the world frame; for the back, on the upper body. The
  /// legs have none while the person is walking or off balance.
  PerLoadedJoint<std::optional<Vec3>> moments;
  double compression = 0.0;  ///< Newtons, on the L5/S1 disc.
};

/// NIOSH 1981: the action limit and the maximum permissible limit, in newtons.
constexpr Range compression_limits{3400.0, 6400.0};

Statics statics_of(const Situation& situation);

}  // namespace crewfit
