#pragma once

#include "analysis/checks/check.h"

// Sampling the travel of moving parts.
namespace crewfit {

/// A grid of positions of this mover and the moving parts that carry it, including their starts and ends.
std::vector<Travel> stops_through(const Layout& layout, std::optional<std::size_t> mover);

/// Every mover's displacement for the result's `travel`.
std::vector<Transform> places_in(const Layout& layout, const CheckResult& result);

/// The mover's collision trees that are in `start`, displaced by `place`.
std::vector<Obstacles::PlacedTree> trees_moved(const Layout& layout, std::size_t mover, const Transform& place,
                                               const Obstacles& start);

}  // namespace crewfit
