#pragma once

#include "analysis/checks/check.h"

// Moving parts, tried through their ranges.
namespace crewfit {

/// Every combination of positions of the moving parts that carry this mover: their starts, their ends, and between.
std::vector<Travel> stops_through(const Layout& layout, std::optional<std::size_t> mover);

/// Where the movers are in a result.
std::vector<Transform> places_in(const Layout& layout, const CheckResult& result);

/// Those of a mover's trees that are among the obstacles, moved from where they start.
std::vector<Obstacles::PlacedTree> trees_moved(const Layout& layout, std::size_t mover, const Transform& place,
                                               const Obstacles& start);

}  // namespace crewfit
