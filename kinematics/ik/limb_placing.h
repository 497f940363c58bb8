#pragma once

#include "kinematics/body/body.h"

namespace crewfit {

/// Sets a limb from its swivel and its wrist's or ankle's position (from the limb's root, in the chest's or pelvis's
/// axes). Unlike `solve_limb` it clamps to the joint limits without searching, so it is continuous. Returns the
/// violation before clamping, in radians.
double set_limb_by_swivel(const Body& body, LimbId limb, const Vec3& position, double swivel, Posture& posture);

/// Solves a limb to hold its hand or foot at `world_from_end`, from the trunk in `pose`, and updates `pose`. Returns
/// the position error of the palm or the ball of the foot, in metres.
double hold_end(const Body& body, LimbId limb, const Transform& world_from_end, double swivel, Posture& posture,
                Pose& pose);

/// The ankle's transform with the foot pitched from flat: about the toe joint if positive, about the heel if negative.
Transform rolled_foot(const Body& body, Side side, const Transform& flat, double pitch);

}  // namespace crewfit
