#pragma once

#include "analysis/overlaps.h"
#include "analysis/reach_check.h"

namespace crewfit {

/// Everything found out about one world.
struct Assessment {
  Frame frame;  ///< The starting postures.
  std::vector<std::shared_ptr<const Skin>> skins;
  std::vector<std::vector<Overlap>> overlaps;  ///< For each member.
  std::vector<CheckResult> results;            ///< For each check.

  bool all_passed() const;
};

/// Everyone in their starting posture. Those who ask for the best seat position find it in the crew's order.
Frame seat_crew(const World& world, std::span<const ReachCheck> checks);

Assessment assess(const World& world, std::span<const ReachCheck> checks);

/// What each member wears, so that they can be told apart.
Colour suit_colour(std::size_t member);

}  // namespace crewfit
