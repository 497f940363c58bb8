#pragma once

#include "core/geometry/transform.h"
#include "kinematics/skeleton/joints.h"

// Motions that follow from other motions (Ribeiro 2011, sections 2 and 4.2). All are for the left side.

namespace crewfit {

/// The shin's outward turn as the knee locks: none until the last 20 degrees of extension.
inline double screw_home(double knee_flexion) {
  constexpr double starts_at = radians(20);
  constexpr double full_turn = radians(10);  // An estimate: the paper gives no amount.
  return full_turn * smooth_step(starts_at, 0.0, knee_flexion);
}

/// A foot left to itself rolls inwards as it points, and outwards (pronates) as it lifts.
inline Quat ankle_rotation(double plantarflexion, Side side) {
  constexpr double roll_per_flexion = 0.15;  // An estimate: the paper gives no amount.
  return about_y(plantarflexion) * about_x(-sign_of(side) * roll_per_flexion * plantarflexion);
}

/// The scapulo-humeral rhythm: the scapula is still for 30 degrees, then turns 1 degree for the arm's every 2 on it.
inline double scapular_rotation(double arm_elevation) { return std::max(0.0, arm_elevation - radians(30)) / 3; }

/// How one person's clavicle follows the arm. Fitted so that their thumb-tip reach, span and overhead reach come out.
struct GirdleHabit {
  double forward = radians(8);  ///< Protraction with the arm straight ahead.
  double back = radians(20);    ///< Retraction with the arm straight out to the side.
  double lift = 0.7;            ///< The clavicle's share of the scapula's turn with the arm overhead.
};

struct GirdleAngles {
  double protraction = 0.0;
  double elevation = 0.0;  ///< Of the clavicle.
  double scapula = 0.0;    ///< Its upward turn against the chest, the clavicle's elevation included.
};

/// `arm` is the upper arm's direction in the chest's frame.
inline GirdleAngles girdle_following(const Vec3& arm, const GirdleHabit& habit) {
  const double elevation = std::acos(std::clamp(-arm.z(), -1.0, 1.0));
  const double scapula = scapular_rotation(elevation);
  const double ahead = std::max(arm.x(), 0.0);
  const double aside = Vec2(std::min(arm.x(), 0.0), std::max(arm.y(), 0.0)).squaredNorm();
  const double begun = smooth_step(radians(30), radians(90), elevation);
  // The clavicle does most of its rising late.
  const double lateness = 0.4 + 0.6 * scapula / scapular_rotation(pi);
  return {begun * (habit.forward * ahead * ahead - habit.back * aside), habit.lift * lateness * scapula, scapula};
}

}  // namespace crewfit
