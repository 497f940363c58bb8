#pragma once

#include "kinematics/solver/trunk_motion.h"

namespace crewfit {

/// One thing that is wrong with a posture, or soon could be, to first order.
struct Demand {
  TrunkVector rates;    ///< How fast each parameter lessens it.
  double excess = 0.0;  ///< In metres. Below zero there is that much to spare.
  double weight = 1.0;
};

/// A list that never allocates. When it is full, the least pressing demand gives way.
class Demands {
 public:
  static constexpr std::size_t capacity = 32;

  void clear() { count_ = 0; }
  void add(const Demand& demand);
  std::span<const Demand> all() const { return std::span(items_).first(count_); }

  /// The weighted root sum of squares of what is in excess.
  double error() const;

 private:
  std::array<Demand, capacity> items_;
  std::size_t count_ = 0;
};

/// The step within the bounds, which must contain zero, that makes least the weighted squares of the remaining
/// excesses plus `stiffness` times its own squares. An active-set method, solved over the demands, which are few.
TrunkVector least_motion(std::span<const Demand> demands, const TrunkVector& stiffness, const TrunkBounds& bounds);

}  // namespace crewfit
