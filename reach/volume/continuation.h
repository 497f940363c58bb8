#pragma once

#include "reach/query/reach_query.h"
#include "reach/volume/va_builder.h"

// Numerical continuation: a point of a volume is solved from the postures of the points round it. A free motion joins
// each posture to the one that it was solved from, and so to the start.

namespace crewfit {

struct SolverState {
  const ReachStart* foothold;
  Posture posture;
  Vec3 point;
};

/// From up to two unlike neighbours that reach, or else the one that comes nearest. Where they are too far apart to
/// show every way in, the query's own map is tried too, and with no neighbours it alone.
PostureSolution solve_beside(const ReachQuery& query, std::span<const Goal> goals, const ReachOptions& options,
                             const Neighbours& near);

/// If every neighbour is blocked by more than it is away, the least blocked of them stands for the point.
const Sample* blocked_all_round(const Neighbours& near);

/// A neighbour's state if that is as good a start, so that the memory for them does not grow with the depth.
std::shared_ptr<const SolverState> state_for(const SolverState& own, const Sample& sample, const Neighbours& near);

}  // namespace crewfit
