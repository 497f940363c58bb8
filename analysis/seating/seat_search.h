#pragma once

#include "analysis/seating/memo.h"
#include "core/base/progress.h"

namespace crewfit {

struct SeatSearchOptions {
  bool is_alone = false;  ///< The other crew are left out.
  bool wants_marks = false;
  bool is_lazy = true;          ///< Whether bounds may stand in for checks until the search ends.
  SeatMemo* memo = nullptr;     ///< What is known already, which the search adds to.
  QueryWatch* watch = nullptr;  ///< On the world's scene.
  const Progress* progress = nullptr;
};

struct SeatFound {
  Setting setting;
  std::vector<Mark> marks;  ///< If wanted: of the member's own checks in their order, then of their fit.
};

/// Whether anything is left for a search to decide.
bool has_choice(const World& world, std::size_t member);

/// Where the member puts the seat and its adjusters. Whatever their method leaves free goes to room for the body, then
/// the working posture, then the most primary checks, then the most of the rest, and last the greatest least leeway
/// among those that pass. A check that passes nowhere has no effect at all. Everyone else stays as in the frame.
SeatFound search_seat(const World& world, const Frame& frame, std::size_t member, std::span<const Check> checks,
                      const SeatSearchOptions& options = {});

}  // namespace crewfit
