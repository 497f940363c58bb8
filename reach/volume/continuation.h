#pragma once

#include "reach/query/reach_query.h"
#include "reach/volume/va_builder.h"

// Numerical continuation: each point of a volume is warm-started from the postures of its solved neighbours. Every
// posture has a collision-free path from the one that it was solved from, and so from the start.

namespace crewfit {

struct SolverState {
  const ReachStart* reach_start;
  Posture posture;
  Vec3 point;
};

/// Solves from up to two dissimilar neighbours that reach, or else from the one that comes nearest. If the neighbours
/// are absent, or too far apart to show every approach, it also solves from the query's own reach map.
PostureSolution solve_from_neighbours(const ReachQuery& query, std::span<const Goal> goals, const ReachOptions& options,
                                      const Neighbours& near);

/// If every close neighbour is blocked by over half its distance, the least blocked one, to use instead of a solve.
const Sample* inferred_blocked_sample(const Neighbours& near);

/// The warm start to store with a sample. A neighbour's is shared if it is as good, which bounds memory at any depth.
std::shared_ptr<const SolverState> state_for(const SolverState& own, const Sample& sample, const Neighbours& near);

}  // namespace crewfit
