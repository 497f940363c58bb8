#pragma once

#include "kinematics/body/body.h"

namespace crewfit {

/// The hip's position in the world.
Vec3 hip_of(const Body& body, Side side, const Posture& posture);
/// The ankle's transform in the world.
Transform foot_in(const Body& body, Side side, const Posture& posture);

/// The foot's pitch; positive with the heel up.
double pitch_of(const Quat& foot);

/// The height of the lowest point of a sole.
double sole_height(const Body& body, Side side, const Transform& foot, double toes);

/// The flexion that puts the wrist or ankle at this distance from the limb's root. Within about `softness` radians of
/// straight it eases off, so that a limb that cannot reach does not snap straight.
double flexion_for(const Limb& limb, double distance, double softness = 0.0);

/// Bends a limb, and turns it by the shortest rotation towards `goal`, so that it keeps its plane. The goal is from the
/// limb's root, in the chest's or pelvis's axes. Returns the wrist's or ankle's rotation before its limits.
Quat aim_limb(const Limb& limb, const Transform& goal, double flexion, LimbAngles& angles);

/// The target for one foot at one instant.
struct FootGoal {
  Transform foot;  ///< The ankle's transform in the world.
  double toes = 0.0;
  double looseness = 0.0;                                    ///< 0 in stance, rising to 1 in mid-swing.
  double ground = -std::numeric_limits<double>::infinity();  ///< The sole stays above this height.
};

/// How a leg uses the freedom that its foot's goal leaves.
struct LegOptions {
  std::optional<double> swivel;  ///< If empty, the knee keeps its plane.
  double heel_lift = 0.0;        ///< The most that the heel may rise about the toe joint, in radians.
  double lowest_knee = -std::numeric_limits<double>::infinity();
};

/// The heel lift that planned motion may use (an estimate).
constexpr double planned_heel_lift = radians(40);

/// A foot within this many metres of its goal counts as planted.
constexpr double planted_miss = 0.001;

/// Leg inverse kinematics, for planned, tracked and captured motion alike. The heel rises as little as it must, if the
/// leg is too short, the ankle too stiff or the knee too low. At the ankle's limit a foot in stance turns about its
/// ball. Returns the largest error of the foot or the knee, in metres.
double place_foot(const Body& body, Side side, const FootGoal& goal, Posture& posture, const LegOptions& options = {});

}  // namespace crewfit
