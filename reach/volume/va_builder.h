#pragma once

#include <functional>
#include <map>
#include <memory>

#include "core/base/progress.h"
#include "reach/volume/va_tree.h"
#include "world/plan_failure.h"

namespace crewfit {

/// A warm start that a field stores with a sample, for solving its neighbours.
struct SolverState;

/// A field's value at one point.
struct Sample {
  bool is_inside = false;
  std::optional<float> distance;  ///< Metres to the volume's surface, if known.
  Vec3f inward = Vec3f::Zero();   ///< The unit direction to the surface from outside; zero if unknown.
  float effort = 0.0F;
  FailureCause cause = FailureCause::too_far;
  PartId part = no_part;
  std::shared_ptr<const SolverState> state;
};

/// The solved samples near a new point.
struct Neighbours {
  std::span<const Sample* const> samples;
  double distance = std::numeric_limits<double>::infinity();  ///< Metres to the furthest.
};

/// An implicit volume: a function from a point to a `Sample`, with hints for sampling it.
struct Field {
  std::function<Sample(const Vec3&, const Neighbours&)> at;  ///< Called from several threads.
  Box limit;                                                 ///< The region to search.
  std::vector<Vec3> seeds;                                   ///< Points that are likely to be inside.

  /// Whether an obstacle in this box might make a hole that its corners do not show.
  std::function<bool(const Box&)> is_cluttered;
};

struct BuiltTree {
  VaTree tree;
  std::size_t solves = 0;
  PlanFailure commonest;  ///< The commonest cause of a miss, other than "too far" if there is any.
};

/// Builds a `VaTree` by adaptive subdivision. Coarse trees first shrink the box onto the volume, and it is then refined
/// to `depth`. `coarse` receives the intermediate trees. No point is solved twice, and the result is deterministic.
///
/// Refinement test. A leaf B at level l < depth, with diagonal D and n of its 8 corners inside, is divided if any of:
///     l < 3
///     a solved vertex on B (its own, or a finer neighbour's) differs in sign from a corner of B
///     n > 0, l < depth - 1 and is_cluttered(B)
///     n = 0 and B contains a seed
///     n = 0, l < depth - 2 and some corner missed by d < D / 2
///
/// Margins. An edge of length L runs from p (inside) to q (outside). The miss at q gives a distance d and an inward
/// normal u, and so a tangent plane. With a = u · (p - q), or a = L if u is unknown, the distances to the surface are
///     s(q) = d,  s(p) = max(a - d, 0.001 L)     if d < a + 0.1 L   (measured)
///     s(q) = s(p) = L / 2                       otherwise          (guessed)
/// In the final tree, an edge that is guessed, or whose miss is not "too far", is bisected once first. A vertex on k
/// measured and g guessed edges, counted once for each leaf, has the margin (positive inside)
///     |m| = (k min(measured s) + sum(guessed s)) / (k + g)
/// An inside sample that has its own distance uses it as s(p). A vertex on no such edge takes its d, or else one cell.
BuiltTree build_va_tree(const Field& field, int depth, const Progress* progress = nullptr,
                        const std::function<void(const VaTree&)>& coarse = {});

/// A generous estimate of the peak memory needed to build a tree of this depth.
constexpr double bytes_to_build(int depth) { return 4000.0 * (1 << depth) * (1 << depth); }

}  // namespace crewfit
