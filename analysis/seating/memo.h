#pragma once

#include <map>

#include "analysis/checks/reach_check.h"
#include "analysis/seating/check_summary.h"
#include "analysis/seating/query_watch.h"
#include "analysis/seating/surrogate_model.h"

namespace crewfit {

/// How a scene differs from the one that a memo was made in. `growth` and `drift` have an entry for each watched box.
struct SceneChange {
  /// Millimetres that the box must grow to hold its moved parts, before and after. Empty if it has none.
  std::vector<std::optional<int>> growth;
  std::vector<int> drift;             ///< Millimetres that the box must grow to hold its new version.
  std::vector<bool> is_target_moved;  ///< For each of the member's checks.
};

/// A cache of one person's seat search, by setting. Each entry records how near its queries came to the watched boxes.
struct SeatMemo {
  struct Key {
    std::array<double, 5> at;
    std::size_t item;
    CheckDetail detail;

    auto operator<=>(const Key&) const = default;
  };

  template <typename Value>
  struct Entry {
    Value value;
    Gaps gaps;
    bool is_used = true;  ///< Used by the last search. Others are dropped, to bound memory in a long drag.
  };

  std::map<Key, Entry<Observation>> observations;
  std::map<Key, Entry<CheckSummary>> summaries;
  std::map<Key, Entry<Figure>> figures;

  /// A copy with only the entries that the change cannot have invalidated.
  SeatMemo after(const SceneChange& change) const;
};

}  // namespace crewfit
