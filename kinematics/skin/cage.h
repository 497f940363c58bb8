#pragma once

#include <vector>

#include "kinematics/body/body.h"
#include "kinematics/skin/subdivision.h"

namespace crewfit {

/// The skin's bones are the joints, plus two twist bones on each side that spread a twist along the arm.
constexpr std::size_t bone_count = joint_count + 4;
constexpr Joint untwisted_upper_arm = joint_at(joint_count);
constexpr Joint twisted_forearm = joint_at(joint_count + 1);

constexpr std::size_t bone_on_side(Joint left, Side side) {
  if (left < untwisted_upper_arm) return index_of(on_side(left, side));
  return index_of(left) + (side == Side::left ? 0 : 2);
}

struct BoneWeight {
  std::size_t bone;
  double weight;
};

enum class Covering : std::uint8_t { suit, bare, shoe };

/// The subdivision control cage: closed quads through a body's rings. Only its points differ between people.
struct Cage {
  std::vector<Vec3> points;
  std::vector<Quad> quads;
  std::vector<std::vector<BoneWeight>> weights;
  std::vector<Covering> coverings;
};

/// The bind pose: arms out and fingers apart, so that no skin touches other skin.
Posture bind_posture(const Body& body);

Cage make_cage(const Body& body, const Pose& bind_pose);

}  // namespace crewfit
