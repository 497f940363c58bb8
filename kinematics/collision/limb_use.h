#pragma once

#include "kinematics/collision/surroundings.h"
#include "kinematics/skeleton/channels.h"

namespace crewfit {

/// What a limb is doing, which decides its allowed collisions.
struct LimbUse {
  bool is_working = false;
  std::optional<Grip> grip;                    ///< If empty, the whole hand or foot may touch the control.
  std::span<const AllowedCollision> contacts;  ///< The control that the limb operates.
  bool is_stood_on = false;
  bool may_press = false;   ///< The limb may compress the person's own flesh more than it does at rest.
  bool is_carried = false;  ///< An idle arm that moves with a trunk that may lean.
};

/// Whether this is one of the capsules that the grip puts on its control.
bool touches_control(const BodyCapsule& own, const LimbUse& use);

/// The capsule as it is tested in this use, in its bone's frame.
Capsule tested_capsule(const BodyCapsule& own, const LimbUse& use);

/// The allowed collisions with the scene of the body's capsule at this index.
std::span<const AllowedCollision> allowed_for(const Surroundings& surroundings, std::size_t index,
                                              const BodyCapsule& own, const LimbUse& use);

/// `allowed_overlap`, extended to a held object, whose capsules count as part of one hand.
std::optional<double> allowed_with_loads(const Body& body, const PerLimb<LimbUse>& uses, const BodyCapsule& one,
                                         const BodyCapsule& other);

}  // namespace crewfit
