#include "kinematics/skeleton/joints.h"

#include <algorithm>
#include <utility>

namespace crewfit {

JointKind kind_of(Joint joint) {
  const auto is_any = [name = joint_names[joint]](std::initializer_list<std::string_view> endings) {
    return std::ranges::any_of(endings, [&](std::string_view ending) { return name.ends_with(ending); });
  };
  if (joint >= Joint::vl5 && joint <= Joint::skullbase) return JointKind::polyaxial;
  if (is_any({"root", "hip", "ankle", "shoulder", "wrist"})) return JointKind::polyaxial;
  if (is_any({"1", "eyeball_joint", "sternoclavicular"})) return JointKind::biaxial;
  return is_any({"2", "3", "knee", "elbow", "midtarsal", "acromioclavicular"}) ? JointKind::uniaxial : JointKind::fixed;
}

std::string_view region_of(Joint joint) {
  using Start = std::pair<Joint, std::string_view>;
  constexpr std::array starts{Start{Joint::humanoid_root, "pelvis"},
                              Start{Joint::l_hip, "left_thigh"},
                              Start{Joint::l_knee, "left_shin"},
                              Start{Joint::l_ankle, "left_foot"},
                              Start{Joint::r_hip, "right_thigh"},
                              Start{Joint::r_knee, "right_shin"},
                              Start{Joint::r_ankle, "right_foot"},
                              Start{Joint::vl5, "trunk"},
                              Start{Joint::vc7, "neck"},
                              Start{Joint::skullbase, "head"},
                              Start{Joint::l_sternoclavicular, "left_shoulder"},
                              Start{Joint::l_shoulder, "left_upper_arm"},
                              Start{Joint::l_elbow, "left_forearm"},
                              Start{Joint::l_wrist, "left_hand"},
                              Start{Joint::r_sternoclavicular, "right_shoulder"},
                              Start{Joint::r_shoulder, "right_upper_arm"},
                              Start{Joint::r_elbow, "right_forearm"},
                              Start{Joint::r_wrist, "right_hand"}};
  std::string_view region;
  for (const auto& [first, name] : starts)
    if (joint >= first) region = name;
  return region;
}

}  // namespace crewfit
