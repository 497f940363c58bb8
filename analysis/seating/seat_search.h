#pragma once

#include "analysis/seating/memo.h"
#include "core/base/progress.h"

namespace crewfit {

struct SeatSearchOptions {
  bool is_alone = false;  ///< The other crew are left out.
  bool wants_summaries = false;
  bool is_lazy = true;          ///< Lazy evaluation: cheap bounds stand in for checks until the end.
  SeatMemo* memo = nullptr;     ///< A cache of earlier results, which the search adds to.
  QueryWatch* watch = nullptr;  ///< The watch on the world's scene, if there is one.
  const Progress* progress = nullptr;
};

struct SeatFound {
  SeatSetting setting;
  std::vector<CheckSummary> summaries;  ///< If wanted: the member's checks in order, then their fit.
};

/// Whether the member's seat or adjusters have any travel left to search.
bool has_choice(const World& world, std::size_t member);

/// Optimises the member's seat and adjusters over the travel that their `SeatChoice` leaves free. The objective is
/// lexicographic: room for the body, the working posture, the most primary checks passed, the most others, and last the
/// maximin margin of those that pass. A check that passes nowhere has no effect. The other crew stay as in `frame`.
/// It steps by linear programs on the margins' gradients, and searches a grid where a limb is blocked.
SeatFound search_seat(const World& world, const Frame& frame, std::size_t member, std::span<const Check> checks,
                      const SeatSearchOptions& options = {});

}  // namespace crewfit
