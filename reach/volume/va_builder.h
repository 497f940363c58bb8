#pragma once

#include <functional>
#include <map>
#include <memory>

#include "core/base/progress.h"
#include "reach/volume/va_tree.h"
#include "world/hindrance.h"

namespace crewfit {

/// Whatever a field keeps of one solve, from which to start those round it.
struct SolverState;

/// What one solve says of a point.
struct Sample {
  bool is_inside = false;
  std::optional<float> distance;  ///< To the surface, if the solve tells.
  Vec3f inward = Vec3f::Zero();   ///< The way there from outside, likewise.
  float effort = 0.0F;
  Trouble trouble = Trouble::too_far;
  PartId part = no_part;
  std::shared_ptr<const SolverState> state;
};

/// Points near a new one that have been solved.
struct Neighbours {
  std::span<const Sample* const> samples;
  double distance = std::numeric_limits<double>::infinity();  ///< Of the furthest.
};

struct Field {
  std::function<Sample(const Vec3&, const Neighbours&)> at;  ///< It is called from several threads.
  Box limit;                                                 ///< Nothing is looked for outside this.
  std::vector<Vec3> seeds;                                   ///< Points that are likely to be inside.

  /// Whether something in this box might make a hole that its corners do not show.
  std::function<bool(const Box&)> is_cluttered;
};

struct Grown {
  VaTree tree;
  std::size_t solves = 0;
  Hindrance commonest;  ///< Of all but "too far", if there was any other.
};

/// Shrinks the box onto the volume with a few coarse trees, and then divides it to this depth. Each tree on the way is
/// given to `coarse`. No point is solved twice, and the result is the same on any number of threads.
Grown grow_tree(const Field& field, int depth, const Progress* progress = nullptr,
                const std::function<void(const VaTree&)>& coarse = {});

/// A generous estimate of the most that growing one takes.
constexpr double bytes_to_grow(int depth) { return 4000.0 * (1 << depth) * (1 << depth); }

}  // namespace crewfit
