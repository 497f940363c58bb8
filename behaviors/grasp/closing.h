#pragma once

#include "behaviors/grasp/tactile_hand.h"
#include "kinematics/body/grasp_type.h"

namespace crewfit {

inline double hand_scale(const Body& body) { return body.dimensions["handlength"] / nominal_hand_length; }

/// The nominal pose of a grasp, in the world. Closing on contact then fits the hand to the object.
struct GraspPose {
  const GraspType* type = nullptr;
  Side side = Side::right;
  Vec3 centre = Vec3::Zero();
  Vec3 axis = Vec3::UnitX();  ///< The grip axis, pointing out of the thumb's side.
  Vec3 approach = -Vec3::UnitZ();
  double width = 0.0;
  double near = 0.0;          ///< Metres from the centre back to the object's near side.
  std::optional<Vec3> shaft;  ///< The object's long axis, if it differs from `axis`.
};

/// The wrist's transform for an object of exactly the nominal shape and size.
Transform expected_wrist(const Body& body, const GraspPose& grasp_pose);

struct GraspContact {
  Joint bone = Joint::l_wrist;
  Vec3 point = Vec3::Zero();
  Vec3 push = Vec3::UnitZ();  ///< The contact normal, pointing into the object.
};

struct Grasp {
  GraspPose grasp_pose;
  double standoff = 0.0;          ///< Metres back along the approach at which the open hand clears the object.
  std::vector<HandState> states;  ///< From open, as it arrives, to closed. Each is collision-free.
  std::vector<GraspContact> contacts;
  std::size_t digits_missing = 0;  ///< Those that should touch the object and do not.
  PartId in_the_way = no_part;     ///< The part of the surroundings that stopped the hand, if any.

  const HandState& open() const { return states.front(); }
  const HandState& closed() const { return states.back(); }
};

/// The same grasp of an object that has moved.
Grasp operator*(const Transform& moved, Grasp grasp);

/// Closes a hand until contact (Douville et al. 1996, section 2.3), with a transition network for the wrist, one for
/// spreading, and one for each digit. The result has no states if the open hand has no room to start from.
Grasp close_hand(const Body& body, const GraspPose& grasp_pose, const GraspScene& grasp_scene);

/// Moves a digit towards these angles. Each link stops on contact, and the links beyond it go on.
void close_towards(TactileHand& hand, std::size_t digit, const DigitAngles& wanted);

std::vector<GraspContact> contacts_of(const TactileHand& hand, const Obstacles& object);

/// Hand preshaping, from 0 to 1, by the distance in metres to the object (Slonneger et al. 2011, section 2.2).
constexpr double preshape_start = 0.5;
inline double preshape_share(double distance) {
  constexpr double near = 0.05;
  constexpr double by_then = 0.8;
  return distance < near ? std::lerp(1.0, by_then, distance / near)
                         : by_then * std::max(0.0, (preshape_start - distance) / (preshape_start - near));
}

}  // namespace crewfit
