#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/base/enum_array.h"

namespace crewfit {

constexpr std::size_t joint_count = 94;

// clang-format off
/// The joints of H-Anim's level of articulation 3, by their version 1 names. Parents come before their children.
enum class Joint : std::uint8_t {
  humanoid_root, sacroiliac, l_hip, l_knee, l_ankle, l_subtalar, l_midtarsal, l_metatarsal, r_hip, r_knee, r_ankle,
  r_subtalar, r_midtarsal, r_metatarsal, vl5, vl4, vl3, vl2, vl1, vt12, vt11, vt10, vt9, vt8, vt7, vt6, vt5, vt4, vt3,
  vt2, vt1, vc7, vc6, vc5, vc4, vc3, vc2, vc1, skullbase, l_eyeball_joint, l_eyelid_joint, l_eyebrow_joint,
  r_eyeball_joint, r_eyelid_joint, r_eyebrow_joint, temporomandibular, l_sternoclavicular, l_acromioclavicular,
  l_shoulder, l_elbow, l_wrist, l_thumb1, l_thumb2, l_thumb3, l_index0, l_index1, l_index2, l_index3, l_middle0,
  l_middle1, l_middle2, l_middle3, l_ring0, l_ring1, l_ring2, l_ring3, l_pinky0, l_pinky1, l_pinky2, l_pinky3,
  r_sternoclavicular, r_acromioclavicular, r_shoulder, r_elbow, r_wrist, r_thumb1, r_thumb2, r_thumb3, r_index0,
  r_index1, r_index2, r_index3, r_middle0, r_middle1, r_middle2, r_middle3, r_ring0, r_ring1, r_ring2, r_ring3,
  r_pinky0, r_pinky1, r_pinky2, r_pinky3
};

constexpr EnumArray<Joint, std::string_view, joint_count> joint_names{{
    "humanoid_root", "sacroiliac", "l_hip", "l_knee", "l_ankle", "l_subtalar", "l_midtarsal", "l_metatarsal", "r_hip",
    "r_knee", "r_ankle", "r_subtalar", "r_midtarsal", "r_metatarsal", "vl5", "vl4", "vl3", "vl2", "vl1", "vt12",
    "vt11", "vt10", "vt9", "vt8", "vt7", "vt6", "vt5", "vt4", "vt3", "vt2", "vt1", "vc7", "vc6", "vc5", "vc4", "vc3",
    "vc2", "vc1", "skullbase", "l_eyeball_joint", "l_eyelid_joint", "l_eyebrow_joint", "r_eyeball_joint",
    "r_eyelid_joint", "r_eyebrow_joint", "temporomandibular", "l_sternoclavicular", "l_acromioclavicular",
    "l_shoulder", "l_elbow", "l_wrist", "l_thumb1", "l_thumb2", "l_thumb3", "l_index0", "l_index1", "l_index2",
    "l_index3", "l_middle0", "l_middle1", "l_middle2", "l_middle3", "l_ring0", "l_ring1", "l_ring2", "l_ring3",
    "l_pinky0", "l_pinky1", "l_pinky2", "l_pinky3", "r_sternoclavicular", "r_acromioclavicular", "r_shoulder",
    "r_elbow", "r_wrist", "r_thumb1", "r_thumb2", "r_thumb3", "r_index0", "r_index1", "r_index2", "r_index3",
    "r_middle0", "r_middle1", "r_middle2", "r_middle3", "r_ring0", "r_ring1", "r_ring2", "r_ring3", "r_pinky0",
    "r_pinky1", "r_pinky2", "r_pinky3"}};
// clang-format on

template <typename T>
using PerJoint = EnumArray<Joint, T, joint_count>;

constexpr Joint joint_at(std::size_t index) { return static_cast<Joint>(index); }

/// The joint `steps` later in the list, which along a spine, limb or finger is that many links outwards.
constexpr Joint operator+(Joint joint, std::size_t steps) { return joint_at(index_of(joint) + steps); }

enum class Side : std::uint8_t { left, right };
constexpr std::array<Side, 2> both_sides{Side::left, Side::right};

template <typename T>
using PerSide = EnumArray<Side, T, 2>;

/// The sign of y on that side.
constexpr double sign_of(Side side) { return side == Side::left ? 1.0 : -1.0; }
constexpr Side other_side(Side side) { return side == Side::left ? Side::right : Side::left; }

/// The counterpart of a left joint on that side. A joint on the midline is unchanged.
constexpr Joint on_side(Joint left, Side side) {
  if (side == Side::left) return left;
  if (left >= Joint::l_hip && left < Joint::r_hip) return left + 6;
  if (left >= Joint::l_eyeball_joint && left < Joint::r_eyeball_joint) return left + 3;
  return left >= Joint::l_sternoclavicular ? left + 24 : left;
}

/// The root is its own parent.
constexpr Joint parent_of(Joint joint) {
  if (joint == Joint::humanoid_root || joint == Joint::vl5) return Joint::humanoid_root;
  if (joint > Joint::skullbase && joint <= Joint::temporomandibular) return Joint::skullbase;
  for (const Side side : both_sides) {
    if (joint == on_side(Joint::l_hip, side)) return Joint::sacroiliac;
    if (joint == on_side(Joint::l_sternoclavicular, side)) return Joint::vt1;
    for (const Joint base : {Joint::l_index0, Joint::l_middle0, Joint::l_ring0, Joint::l_pinky0})
      if (joint == on_side(base, side)) return on_side(Joint::l_wrist, side);
  }
  return joint_at(index_of(joint) - 1);
}

/// Whether this bone's flesh rests on a seat's pan or back.
constexpr bool bears_on_seat(Joint bone) {
  return bone <= Joint::l_hip || bone == Joint::r_hip || (bone >= Joint::vl5 && bone <= Joint::vt4);
}

enum class LimbId : std::uint8_t { left_hand, right_hand, left_foot, right_foot };
constexpr std::array<std::string_view, 4> limb_names{"left_hand", "right_hand", "left_foot", "right_foot"};
constexpr std::array<LimbId, 4> all_limbs{LimbId::left_hand, LimbId::right_hand, LimbId::left_foot, LimbId::right_foot};

template <typename T>
using PerLimb = EnumArray<LimbId, T, 4>;

constexpr bool is_arm(LimbId limb) { return limb <= LimbId::right_hand; }
/// Elbows and knees bend in opposite senses about y.
constexpr double bend_sign(LimbId limb) { return is_arm(limb) ? -1.0 : 1.0; }
constexpr Side side_of(LimbId limb) { return index_of(limb) % 2 == 0 ? Side::left : Side::right; }
constexpr LimbId arm_on(Side side) { return side == Side::left ? LimbId::left_hand : LimbId::right_hand; }
constexpr LimbId leg_on(Side side) { return side == Side::left ? LimbId::left_foot : LimbId::right_foot; }

/// Shoulder or hip, elbow or knee, wrist or ankle.
constexpr Joint root_joint(LimbId limb) {
  return on_side(is_arm(limb) ? Joint::l_shoulder : Joint::l_hip, side_of(limb));
}
constexpr Joint hinge_joint(LimbId limb) { return root_joint(limb) + 1; }
constexpr Joint end_joint(LimbId limb) { return root_joint(limb) + 2; }

/// The joint in whose frame the limb's angles are measured: the top of the chest, or the pelvis.
constexpr Joint base_joint(LimbId limb) { return is_arm(limb) ? Joint::vt1 : Joint::sacroiliac; }

/// The kinds of joint of Ribeiro 2011: none, one, two (swing without twist) or three degrees of freedom.
enum class JointKind : std::uint8_t { fixed, uniaxial, biaxial, polyaxial };
constexpr std::array<std::string_view, 4> joint_kind_names{"static", "uniaxial", "biaxial", "polyaxial"};

/// Counts only independent degrees of freedom. A coupling may add a rotation, as at the knee.
JointKind kind_of(Joint joint);

/// The body segment that a joint carries, as reports name it: "head", "left_forearm".
std::string_view region_of(Joint joint);

}  // namespace crewfit
