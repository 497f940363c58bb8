#include "analysis/seating/memo.h"

namespace crewfit {
namespace {

bool keeps_clear(const Gaps& gaps, const SceneChange& change) {
  return std::ranges::equal(gaps, change.growth,
                            [](int gap, const std::optional<int>& growth) { return !growth || gap > *growth; });
}

template <typename Entries>
Entries unaltered(const Entries& entries, const SceneChange& change) {
  Entries kept;
  for (const auto& [key, entry] : entries) {
    const bool is_target_moved = key.item < change.is_target_moved.size() && change.is_target_moved[key.item];
    if (!entry.is_used || is_target_moved || !keeps_clear(entry.gaps, change)) continue;
    auto& copy = kept.emplace_hint(kept.end(), key, entry)->second;
    copy.is_used = false;
    std::ranges::transform(entry.gaps, change.drift, copy.gaps.begin(),
                           [](int gap, int drift) { return static_cast<std::uint8_t>(std::max(gap - drift, 0)); });
  }
  return kept;
}

}  // namespace

SeatMemo SeatMemo::after(const SceneChange& change) const {
  return {unaltered(observations, change), unaltered(summaries, change), unaltered(figures, change)};
}

}  // namespace crewfit
