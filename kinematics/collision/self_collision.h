#pragma once

#include <optional>

#include "core/collision/obstacles.h"
#include "kinematics/body/capsules.h"

namespace crewfit {

/// The part id that stands for the person's own body.
constexpr PartId own_body_part = -3;

/// The rows and columns of the allowed collision matrix. A limb's root is its first two capsules, which overlap the
/// trunk.
enum class BodyLink : std::uint8_t {
  abdomen,
  chest,
  head,
  shoulder,
  arm_root,
  upper_arm,
  forearm,
  hand,
  thigh_root,
  thigh,
  shin,
  foot
};

BodyLink link_of(const BodyCapsule& capsule);

/// The allowed collision matrix: how deep two capsules of one body may overlap, in metres. Empty for a pair that is
/// never tested, because the two are joined or a joint limit keeps them apart. The solver, the planners, capture
/// clean-up and live tracking all use it.
std::optional<double> allowed_overlap(const BodyCapsule& one, const BodyCapsule& other);

/// The extra depth by which an arm may compress the flesh of the trunk or a thigh, to get to a control.
double allowed_pressing(const BodyCapsule& one, const BodyCapsule& other);

/// The deepest penetration between `some` and `others` beyond the allowed overlap; its depth is 0 if there is none.
Penetration self_penetration(std::span<const BodyCapsule> some, std::span<const BodyCapsule> others, const Pose& pose);

}  // namespace crewfit
