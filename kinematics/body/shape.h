#pragma once

#include <vector>

#include "kinematics/body/build.h"

namespace crewfit {

/// A superelliptic cross-section of the body at rest, on the left side for a limb. The skin passes through it.
struct Ring {
  Vec3 centre = Vec3::Zero();
  Vec3 to_front = Vec3::Zero();
  Vec3 to_side = Vec3::Zero();
  double squareness = 2.0;  ///< The superellipse's exponent: 2 is an ellipse, and more is boxier.
  double taper = 0.0;       ///< How much narrower the front is, as in a jaw.

  /// The point on the ring at this angle: 0 is the side, and pi / 2 the front.
  Vec3 at(double angle) const;
  Ring grown(double thickness) const;
  double depth_radius() const { return to_front.norm(); }
};

/// A person's surface as rings, each sized by their own breadths, depths and girths. The skin and the collision
/// capsules are both made from it, and so agree.
struct Shape {
  std::array<Ring, 11> trunk;  ///< From the groin up to the neck. Rings 5 to 8 frame the arm's opening.
  std::array<Ring, 12> head;   ///< From under the jaw up.
  Vec3 crown = Vec3::Zero();
  Vec3 crotch = Vec3::Zero();
  std::array<Ring, 5> upper_arm;  ///< The last is at the elbow.
  std::array<Ring, 5> forearm;    ///< The last is at the wrist.
  std::array<Ring, 3> palm;       ///< The last is at the knuckles.
  std::array<Ring, 6> thigh;      ///< The last is at the knee.
  std::array<Ring, 6> shin;
  std::array<Ring, 8> foot;
  Vec3 toe = Vec3::Zero();
  double finger_radius = 0.0;
  double bust = 0.0;  ///< How far the bust stands out from the chest's rings.
};

Shape shape_from(Sex sex, const Dimensions& dimensions, const Kit& kit, const Build& build, const Skeleton& skeleton);

}  // namespace crewfit
