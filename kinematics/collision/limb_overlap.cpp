#include "kinematics/collision/limb_overlap.h"

namespace crewfit {

LimbOverlap limb_overlap(const Body& body, const Surroundings& surroundings, const Pose& pose, LimbId limb,
                         const LimbUse& use, Channels others, double enough) {
  const BodyCapsules& capsules = body.capsules;
  LimbOverlap overlap;
  const auto settles = [&](const Penetration& found, Joint bone, const Capsule& local = {}) {
    constexpr double for_passing_through = 0.04;
    overlap.total += found.depth + (found.passes_through ? for_passing_through : 0.0);
    if (found.depth > overlap.deepest.depth) overlap = {found, bone, overlap.total, local};
    return overlap.total >= enough && !overlap.is_clear();
  };
  // Start from the hand or foot, which is the likeliest to collide.
  for (std::size_t i = capsules.ends[limb].end; i-- > capsules.bones[limb].first;) {
    const BodyCapsule& own = capsules.all[i];
    const Capsule local = tested_capsule(own, use);
    const Capsule capsule = pose[own.bone] * local;
    const std::span<const AllowedCollision> allowed = allowed_for(surroundings, i, own, use);
    if (settles(deeper(surroundings.against_hard(capsule, allowed),
                       surroundings.against_seat(capsule, seat_give(own), allowed)),
                own.bone, local))
      return overlap;
  }
  const std::size_t hinge = capsules.bones[limb].first + (is_arm(limb) ? 3 : 4);
  for (const CapsuleGroup mine :
       {capsules.ends[limb], {hinge, capsules.bones[limb].end}, {capsules.bones[limb].first, hinge}}) {
    Penetration found;
    if ((others & only(Channel::trunk)) != 0)
      found = self_penetration(capsules.of(mine), capsules.of(capsules.trunk), pose);
    for (const LimbId other : all_limbs)
      if (other != limb && (others & only(other)) != 0)
        found =
            deeper(found, self_penetration(capsules.of(mine),
                                           capsules.of({capsules.bones[other].first, capsules.ends[other].end}), pose));
    if (settles(found, capsules.all[mine.first].bone)) break;
  }
  return overlap;
}

bool LimbCollisionCache::is_clear(const Pose& pose) {
  const auto stops = [&](const Witness& witness) {
    const auto& [bone, local, face] = witness;
    return nearest_points(pose[bone] * local.axis, face).squared_distance() < local.radius * local.radius;
  };
  if (const auto known = std::ranges::find_if(witnesses_, stops); known != witnesses_.end()) {
    std::rotate(witnesses_.begin(), known, known + 1);
    return false;
  }
  const LimbOverlap overlap = limb_overlap(body_, surroundings_, pose, limb_, use_, others_, 0.0);
  const std::optional<Triangle>& face = overlap.deepest.face;
  if (overlap.is_clear() || !face) return overlap.is_clear();
  const double apart = std::sqrt(nearest_points(pose[overlap.bone] * overlap.capsule.axis, *face).squared_distance());
  constexpr std::size_t most_witnesses = 8;
  if (witnesses_.size() == most_witnesses) witnesses_.pop_back();
  witnesses_.insert(witnesses_.begin(),
                    {overlap.bone, {overlap.capsule.axis, apart + overlap.deepest.depth - touch_tolerance}, *face});
  return false;
}

}  // namespace crewfit
