#pragma once

#include "world/world.h"

namespace crewfit {

/// For each of some boxes, how many whole millimetres it could grow before it met a query.
using Gaps = std::vector<std::uint8_t>;

/// Notes how near the queries of a scene come to some boxes. An answer that kept clear of a box does not depend on
/// what is in it. It is for one thread.
class QueryWatch {
 public:
  /// The boxes are where the scene has its parts, with every seat at its zero position. They must outlast it.
  explicit QueryWatch(std::span<const Box> boxes);
  QueryWatch(const QueryWatch&) = delete;
  QueryWatch& operator=(const QueryWatch&) = delete;

  /// A copy whose queries are noted here, and which must not outlast this.
  std::shared_ptr<const Layout> watching(const Layout& layout);

  /// Counts earlier queries as if they were made again.
  void narrow_to(const Gaps& gaps);

  /// Of the queries since it was last called.
  Gaps take_gaps();

 private:
  void note(const Segment& segment, double reach);

  std::span<const Box> boxes_;
  std::vector<double> gaps_;
};

}  // namespace crewfit
