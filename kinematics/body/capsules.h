#pragma once

#include <span>
#include <vector>

#include "core/geometry/shapes.h"
#include "kinematics/body/shape.h"

namespace crewfit {

/// One collision capsule of the body. Lengths are in metres.
struct BodyCapsule {
  Joint bone = Joint::humanoid_root;
  Capsule local;              ///< In that joint's frame.
  double soft = 0.0;          ///< How far the flesh there yields to a seat or to the rest of the body.
  bool is_limb_root = false;  ///< One of a limb's first two capsules, which overlap the trunk.
  double skin_outside = 0.0;  ///< How far the skin usually stands outside the capsule, if more than a touch.

  Capsule placed(const Pose& pose) const { return pose[bone] * local; }
};

/// A range of indices into a body's capsules.
struct CapsuleGroup {
  std::size_t first = 0;
  std::size_t end = 0;
};

/// Three for the palm, then three for each digit from its base outwards.
constexpr std::size_t hand_capsule_count = 18;
/// The most that a hand gains from what it holds.
constexpr std::size_t most_attached_capsules = 16;

struct BodyCapsules {
  std::vector<BodyCapsule> all;
  CapsuleGroup trunk;  ///< Pelvis to head.
  PerSide<CapsuleGroup> shoulders;
  PerLimb<CapsuleGroup> bones;  ///< Down to the wrist or ankle.
  PerLimb<CapsuleGroup> ends;   ///< The hand or foot.

  std::span<const BodyCapsule> of(CapsuleGroup group) const {
    return std::span(all).subspan(group.first, group.end - group.first);
  }
};

/// The larger displacement of a capsule's two ends between two placements.
inline double travel_between(const Capsule& from, const Capsule& to) {
  return std::sqrt(std::max((from.axis.from - to.axis.from).squaredNorm(), (from.axis.to - to.axis.to).squaredNorm()));
}

/// A capsule that encloses those of a hand, a foot or a few bones.
Capsule bounding_capsule(std::span<const Capsule> capsules);

BodyCapsules capsules_from(const Shape& shape, const Skeleton& skeleton, const Kit& kit);

}  // namespace crewfit
