#pragma once

#include <map>

#include "analysis/checks/reach_check.h"
#include "analysis/seating/forecast.h"
#include "analysis/seating/mark.h"
#include "analysis/seating/query_watch.h"

namespace crewfit {

/// How a scene differs from the one that a memo was made in. Each list but the last has an entry for each box.
struct SceneChange {
  /// The millimetres by which it must grow to hold the moved parts that fall to it, where they were and where they are.
  std::vector<std::optional<int>> growth;
  std::vector<int> drift;             ///< And to hold the box that takes its place.
  std::vector<bool> is_target_moved;  ///< For each of the sitter's checks.
};

/// What one person's seat search has found at each setting, and how near its queries came to the watched boxes.
struct SeatMemo {
  struct Key {
    std::array<double, 5> at;
    std::size_t item;
    Judging judging;

    auto operator<=>(const Key&) const = default;
  };

  template <typename Value>
  struct Entry {
    Value value;
    Gaps gaps;
    bool is_used = true;  ///< By the last search. The rest are dropped, or a long drag would fill the memory.
  };

  std::map<Key, Entry<Observation>> observations;
  std::map<Key, Entry<Mark>> marks;
  std::map<Key, Entry<Figure>> figures;

  /// All that the change cannot have altered.
  SeatMemo after(const SceneChange& change) const;
};

}  // namespace crewfit
