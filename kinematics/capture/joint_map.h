#pragma once

#include "kinematics/motion/bvh.h"
#include "kinematics/skeleton/joints.h"

namespace crewfit {

/// The joints of the intermediate skeleton. Limb joints come in the order of `LimbId`, root to end.
// clang-format off
enum class Role : std::uint8_t {
  left_shoulder, left_elbow, left_wrist, right_shoulder, right_elbow, right_wrist,
  left_hip, left_knee, left_ankle, right_hip, right_knee, right_ankle,
  pelvis, chest, head
};
constexpr std::array<std::string_view, 15> role_names{
    "left_shoulder", "left_elbow", "left_wrist", "right_shoulder", "right_elbow", "right_wrist",
    "left_hip", "left_knee", "left_ankle", "right_hip", "right_knee", "right_ankle",
    "pelvis", "chest", "head"};
// clang-format on

/// `link` is 0 for the shoulder or hip, 1 for the elbow or knee, and 2 for the wrist or ankle.
constexpr Role role_in(LimbId limb, std::size_t link) { return static_cast<Role>(3 * index_of(limb) + link); }

/// For each role, the index of a joint in the file.
using JointMap = EnumArray<Role, std::size_t, role_names.size()>;

/// The roles that the user has assigned.
using GivenJoints = EnumArray<Role, std::optional<std::size_t>, role_names.size()>;

/// Assigns the roles from the skeleton's shape and motion. Names only break near ties, so any naming scheme will do. It
/// needs at least one frame.
Result<JointMap> map_joints(const Bvh& bvh, const std::string& file, const GivenJoints& given = {});

/// Up to this many frames' poses, spread evenly over the clip.
std::vector<std::vector<Transform>> sampled_poses(const Bvh& bvh, std::size_t count);

}  // namespace crewfit
