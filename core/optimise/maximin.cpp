#include "core/optimise/maximin.h"

#include <limits>
#include <optional>
#include <vector>

#include "core/optimise/linear_program.h"

namespace crewfit {

Vec5 maximin(std::span<const AffineFunction> affines, const Vec5& low, const Vec5& high, int stages, double slack) {
  constexpr double unbounded = std::numeric_limits<double>::infinity();
  // The L1 penalty on the step: a smaller gain per unit moved is not taken.
  constexpr double step_penalty = 0.002;
  // A function with a smaller dual value does not count as binding.
  constexpr double least_dual = 0.02;
  // The variables are the positive and negative step on each axis, and then the rise of the minimum.
  constexpr Eigen::Index steps = 10;
  Eigen::VectorXd gains = Eigen::VectorXd::Constant(steps + 1, -step_penalty);
  gains[steps] = 1.0;
  Eigen::MatrixXd rows(std::ssize(affines) + steps, steps + 1);
  rows.bottomRows<steps>().setIdentity();
  Eigen::VectorXd limits(rows.rows());

  Vec5 point = Vec5::Zero();
  std::vector<std::optional<double>> lower_bounds(affines.size());
  for (int stage = 0; stage < stages; ++stage) {
    double least = unbounded;
    for (std::size_t i = 0; i < affines.size(); ++i)
      if (!lower_bounds[i]) least = std::min(least, affines[i].at(point));
    if (least == unbounded) break;
    for (std::size_t i = 0; i < affines.size(); ++i) {
      const auto row = static_cast<Eigen::Index>(i);
      rows.row(row) << -affines[i].slope.transpose(), affines[i].slope.transpose(), lower_bounds[i] ? 0.0 : 1.0;
      limits[row] = affines[i].at(point) - lower_bounds[i].value_or(least);
    }
    limits.tail<steps>() << high - point, point - low;
    const LinearSolution best = maximise(gains, rows, limits.cwiseMax(0.0));
    point += best.x.head<5>() - best.x.segment<5>(5);
    for (std::size_t i = 0; i < affines.size(); ++i)
      if (!lower_bounds[i] && best.duals[static_cast<Eigen::Index>(i)] > least_dual)
        lower_bounds[i] = affines[i].at(point) - slack;
  }
  return point.cwiseMax(low).cwiseMin(high);
}

}  // namespace crewfit
