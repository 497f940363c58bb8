#pragma once

#include "world/world.h"

namespace crewfit {

/// For each watched box, how many whole millimetres it could grow before it touched a collision query.
using Gaps = std::vector<std::uint8_t>;

/// Dependency tracking for the cache: records how near the scene's collision queries come to some boxes. A result whose
/// queries kept clear of a box does not depend on what is in it. It is not thread-safe.
class QueryWatch {
 public:
  /// The boxes are in the world frame, with every seat at its zero position. They must outlive the watch.
  explicit QueryWatch(std::span<const Box> boxes);
  QueryWatch(const QueryWatch&) = delete;
  QueryWatch& operator=(const QueryWatch&) = delete;

  /// A copy of the layout that reports its queries to this watch, and so must not outlive it.
  std::shared_ptr<const Layout> watching(const Layout& layout);

  /// Merges in the gaps of earlier queries, as if they were made again.
  void narrow_to(const Gaps& gaps);

  /// Returns the gaps of the queries since the last call, and resets them.
  Gaps take_gaps();

 private:
  void note(const Segment& segment, double reach);

  std::span<const Box> boxes_;
  std::vector<double> gaps_;
};

}  // namespace crewfit
