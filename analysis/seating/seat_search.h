#pragma once

#include "analysis/seating/setting.h"
#include "core/base/progress.h"

namespace crewfit {

struct SeatSearchOptions {
  bool is_alone = false;  ///< The other crew are left out.
  const Progress* progress = nullptr;
};

struct SeatFound {
  Figure figure;
  std::vector<CheckResult> results;  ///< Of the member's own checks, in their order.
};

/// Whether anything is left for a search to decide.
bool has_choice(const World& world, std::size_t member, std::span<const Check> checks);

/// Where the member puts the seat and its adjusters. Whatever their method leaves free makes their least leeway
/// greatest: to about a millimetre, unless a limb is blocked or cramped. Everyone else stays as they are in the frame.
SeatFound search_seat(const World& world, const Frame& frame, std::size_t member, std::span<const Check> checks,
                      const SeatSearchOptions& options = {});

}  // namespace crewfit
