#include "kinematics/solver/surroundings.h"

namespace crewfit {
namespace {

/// However soft a seat is, a thin finger may not pass through it.
Capsule sunk(Capsule capsule, double soft) {
  capsule.radius = std::max(capsule.radius - cushion_give - soft, capsule.radius / 2);
  return capsule;
}

}  // namespace

void Surroundings::accept_overlaps(const Body& body, const Pose& pose) {
  const BodyCapsules& capsules = body.capsules;
  accepted_.assign(capsules.all.size(), {});
  const auto excuse_together = [&](const std::vector<std::size_t>& members, double around = 0.0) {
    for (const std::size_t touching : members) {
      Capsule capsule = capsules.all[touching].placed(pose);
      if (hard_.deepest(capsule).depth <= 0) continue;
      capsule.radius += around;
      for (const Allowance& overlap : hard_.overlaps(capsule))
        for (const std::size_t member : members) accepted_[member].push_back({overlap.part, any_depth});
    }
  };
  std::vector<std::size_t> head;
  std::vector<std::size_t> trunk;
  for (std::size_t i = capsules.trunk.first; i < capsules.trunk.end; ++i)
    (capsules.all[i].bone >= Joint::vc7 ? head : trunk).push_back(i);
  // A roof is several parts, and a head that is in one meets the next as soon as it leans.
  excuse_together(head, 0.1);
  excuse_together(trunk);
  for (const Side side : both_sides) {
    excuse_together({capsules.shoulders[side].first, capsules.bones[arm_on(side)].first});
    excuse_together({capsules.bones[leg_on(side)].first});
  }

  for (std::size_t i = 0; i < capsules.all.size(); ++i) {
    const BodyCapsule& capsule = capsules.all[i];
    const std::string_view region = region_of(capsule.bone);
    if (region.ends_with("hand") || region.ends_with("forearm") || region.ends_with("foot") || region.ends_with("shin"))
      continue;
    for (const Allowance& overlap : seat_.overlaps(sunk(capsule.placed(pose), capsule.soft)))
      accepted_[i].push_back({overlap.part, overlap.depth + 0.005});
  }
}

Surroundings Surroundings::with_firm_seat() const {
  Surroundings firm = *this;
  firm.hard_.trees.insert(firm.hard_.trees.end(), seat_.trees.begin(), seat_.trees.end());
  firm.seat_ = {};
  return firm;
}

Penetration Surroundings::against(const Obstacles& obstacles, std::size_t index, Capsule placed,
                                  std::span<const Allowance> contacts, double margin) const {
  // Only hands and feet have contacts, and nothing is accepted for them.
  if (contacts.empty() && index < accepted_.size()) contacts = accepted_[index];
  placed.radius += margin;
  Penetration found = obstacles.deepest(placed, contacts);
  found.depth -= margin;
  return found;
}

Penetration Surroundings::against_hard(std::size_t index, const Capsule& placed, std::span<const Allowance> contacts,
                                       double margin) const {
  return against(hard_, index, placed, contacts, margin);
}

Penetration Surroundings::against_seat(std::size_t index, const Capsule& placed, double soft,
                                       std::span<const Allowance> contacts, double margin) const {
  return against(seat_, index, sunk(placed, soft), contacts, margin);
}

}  // namespace crewfit
