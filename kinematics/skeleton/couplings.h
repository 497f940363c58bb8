#pragma once

#include "core/geometry/transform.h"
#include "kinematics/skeleton/joints.h"

// Joint couplings (Ribeiro 2011, sections 2 and 4.2). All are given for the left side.

namespace crewfit {

/// The screw-home mechanism: the shin rotates outwards over the last 20 degrees of knee extension.
inline double screw_home(double knee_flexion) {
  constexpr double starts_at = radians(20);
  constexpr double full_turn = radians(10);  // An estimate: the paper gives no amount.
  return full_turn * smooth_step(starts_at, 0.0, knee_flexion);
}

/// A free ankle's rotation: it inverts with plantarflexion, and everts (pronates) with dorsiflexion.
inline Quat ankle_rotation(double plantarflexion, Side side) {
  constexpr double roll_per_flexion = 0.15;  // An estimate: the paper gives no amount.
  return about_y(plantarflexion) * about_x(-sign_of(side) * roll_per_flexion * plantarflexion);
}

/// The scapulohumeral rhythm: past 30 degrees of arm elevation, the scapula supplies one degree in three.
inline double scapular_rotation(double arm_elevation) { return std::max(0.0, arm_elevation - radians(30)) / 3; }

/// How one person's clavicle is coupled to the arm. Fitted to their thumb-tip reach, span and overhead reach.
struct GirdleRhythm {
  double forward = radians(8);  ///< Protraction with the arm straight ahead.
  double back = radians(20);    ///< Retraction with the arm straight out to the side.
  double lift = 0.7;            ///< The clavicle's share of the scapula's turn with the arm overhead.
};

struct GirdleAngles {
  double protraction = 0.0;
  double elevation = 0.0;  ///< The clavicle's, relative to the chest.
  double scapula = 0.0;    ///< Upward rotation relative to the chest, including the clavicle's elevation.
};

/// `arm` is the upper arm's direction in the chest's frame.
inline GirdleAngles coupled_girdle_angles(const Vec3& arm, const GirdleRhythm& rhythm) {
  const double elevation = std::acos(std::clamp(-arm.z(), -1.0, 1.0));
  const double scapula = scapular_rotation(elevation);
  const double ahead = std::max(arm.x(), 0.0);
  const double aside = Vec2(std::min(arm.x(), 0.0), std::max(arm.y(), 0.0)).squaredNorm();
  const double begun = smooth_step(radians(30), radians(90), elevation);
  // Most of the clavicle's elevation comes late in the arm's.
  const double lateness = 0.4 + 0.6 * scapula / scapular_rotation(pi);
  return {begun * (rhythm.forward * ahead * ahead - rhythm.back * aside), rhythm.lift * lateness * scapula, scapula};
}

}  // namespace crewfit
