#include "kinematics/collision/limb_use.h"

namespace crewfit {
namespace {

bool is_touching_tip(Joint bone, std::optional<Grip> grip) {
  const bool is_index = bone == Joint::l_index3 || bone == Joint::r_index3;
  const bool is_thumb = bone == Joint::l_thumb3 || bone == Joint::r_thumb3;
  return (grip == Grip::fingertip && is_index) || (grip == Grip::pinch && (is_index || is_thumb));
}

}  // namespace

bool touches_control(const BodyCapsule& own, const LimbUse& use) {
  const Joint bone = own.bone;
  const BodyLink link = link_of(own);
  if (link != BodyLink::hand && link != BodyLink::foot) return false;
  if (use.grip != Grip::fingertip && use.grip != Grip::pinch) return true;
  const Side side = channel_of(bone) == Channel::left_arm ? Side::left : Side::right;
  const auto is_from = [&](Joint first, Joint last) {
    return bone >= on_side(first, side) && bone <= on_side(last, side);
  };
  if (use.grip == Grip::fingertip) return is_from(Joint::l_index2, Joint::l_index3);
  return is_from(Joint::l_thumb2, Joint::l_thumb3) || is_from(Joint::l_index1, Joint::l_middle3);
}

/// A finger pad flattens at its sides, so it is made thinner to touch at a slant, but no shorter, so that its tip
/// passes through no cover. A sole is made thinner because it bends.
Capsule tested_capsule(const BodyCapsule& own, const LimbUse& use) {
  constexpr double pad_give = 0.003;
  constexpr double sole_give = 0.002;
  const BodyLink link = link_of(own);
  Capsule capsule = own.local;
  if (is_touching_tip(own.bone, use.grip)) {
    capsule.axis.to += (capsule.axis.to - capsule.axis.from).normalized() * pad_give;
    capsule.radius -= pad_give;
  }
  // A working hand with no `grip` is shaped by a grasp, which presses on the held object.
  if (link == BodyLink::hand && use.is_working && !use.grip) capsule.radius -= touch_tolerance;
  if (link == BodyLink::foot && use.is_stood_on && !use.grip) capsule.radius -= sole_give;
  if (link == BodyLink::foot && use.grip)
    capsule = translation(Vec3(0, 0, sole_give / 2)) * Capsule{capsule.axis, capsule.radius - sole_give / 2};
  if (use.grip) capsule.radius += own.skin_outside;
  return capsule;
}

std::span<const AllowedCollision> allowed_for(const Surroundings& surroundings, std::size_t index,
                                              const BodyCapsule& own, const LimbUse& use) {
  if (!use.contacts.empty() && touches_control(own, use)) return use.contacts;
  return surroundings.accepted(index, use.is_working || (use.is_carried && own.is_limb_root));
}

std::optional<double> allowed_with_loads(const Body& body, const PerLimb<LimbUse>& uses, const BodyCapsule& one,
                                         const BodyCapsule& other) {
  const auto limb_with = [](const BodyCapsule& own) { return static_cast<LimbId>(channel_of(own.bone)); };
  const auto is_laden = [&](const BodyCapsule& own) {
    return link_of(own) == BodyLink::hand && body.is_laden(side_of(limb_with(own)));
  };
  const auto works = [&](const BodyCapsule& own) {
    return (link_of(own) == BodyLink::hand || link_of(own) == BodyLink::forearm) && uses[limb_with(own)].is_working;
  };
  if (!is_laden(one) && !is_laden(other)) return allowed_overlap(one, other);
  // Both hands may be holding the object. The planner keeps them apart.
  if (works(one) && works(other)) return std::nullopt;
  // A held object is rigid, so it must stay outside the skin of the abdomen.
  const BodyCapsule& flesh = is_laden(one) ? other : one;
  return link_of(flesh) == BodyLink::abdomen ? -flesh.skin_outside : allowed_overlap(one, other);
}

}  // namespace crewfit
