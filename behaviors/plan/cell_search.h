#pragma once

#include "behaviors/plan/pose_cells.h"

namespace crewfit {

struct SearchOptions {
  bool is_timed = false;           ///< The body may not pause or go back along its path to let the limb pass.
  double lift = 0.0;               ///< Metres by which a moving foot clears the ground, if it can.
  int max_samples = 10000;         ///< How many cells to try.
  double preshape_distance = 0.0;  ///< If above zero, the fingers change shape only within this distance of the goal.
};

/// Plans a collision-free path for one limb, and shortcuts and smooths it. The result is deterministic.
///
/// A bidirectional tree search, like RRT-Connect. It first tries a lattice of via points round the straight line,
/// cheapest first, and then seeded random cells from the limb's whole range, with the wrist or ankle turned too.
PlanResult<BodyPath> search_cells(CellSpace& space, const SearchOptions& options = {});

}  // namespace crewfit
