#include "core/optimise/maximin.h"

#include <limits>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

namespace crewfit {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

/// A simplex tableau. Its variables are the positive and negative step on each axis, and the increase in the minimum.
/// The last row is the objective, and the last column is the right-hand side.
class Tableau {
 public:
  static constexpr Eigen::Index steps = 10;
  static constexpr Eigen::Index variables = steps + 1;

  explicit Tableau(Eigen::Index functions)
      : cells_(Cells::Zero(functions + steps + 1, variables + 1)),
        basic_(static_cast<std::size_t>(functions + steps)),
        nonbasic_(variables) {
    std::iota(nonbasic_.begin(), nonbasic_.end(), 0);
    std::iota(basic_.begin(), basic_.end(), variables);
    // The L1 penalty on the step: a smaller gain per unit moved is not taken.
    constexpr double step_penalty = 0.002;
    cells_.bottomRows<1>().head<steps>().setConstant(step_penalty);
    cells_(functions + steps, steps) = -1.0;
  }

  void require(Eigen::Index row, const Vec5& slope, bool rises, double rhs) {
    cells_.row(row) << -slope.transpose(), slope.transpose(), rises ? 1.0 : 0.0, std::max(rhs, 0.0);
  }

  Vec5 solve(const Vec5& low, const Vec5& high) {
    const Eigen::Index first = cells_.rows() - 1 - steps;
    cells_.block<steps, steps>(first, 0).setIdentity();
    cells_.col(variables).segment<steps>(first) << high.cwiseMax(0.0), (-low).cwiseMax(0.0);
    for (int pass = 0; pass < 200 && pivot_once();) ++pass;
    Vec5 point = Vec5::Zero();
    for (std::size_t row = 0; row < basic_.size(); ++row)
      if (const Eigen::Index which = basic_[row]; which < steps)
        point[which % 5] += cells_(static_cast<Eigen::Index>(row), variables) * (which < 5 ? 1.0 : -1.0);
    return point;
  }

  /// Whether that function's constraint is binding, with a dual value that is not negligible.
  bool binds(Eigen::Index row) const {
    const auto found = std::ranges::find(nonbasic_, variables + row);
    return found != nonbasic_.end() && cells_(cells_.rows() - 1, found - nonbasic_.begin()) > 0.02;
  }

 private:
  using Cells = Eigen::Matrix<double, Eigen::Dynamic, variables + 1, Eigen::RowMajor>;

  bool pivot_once() {
    Eigen::Index column = 0;
    if (cells_.bottomRows<1>().head<variables>().minCoeff(&column) > -1e-9) return false;
    std::optional<Eigen::Index> row;
    double least = unbounded;
    for (Eigen::Index i = 0; i + 1 < cells_.rows(); ++i) {
      if (cells_(i, column) < 1e-9 || cells_(i, variables) >= least * cells_(i, column)) continue;
      least = cells_(i, variables) / cells_(i, column);
      row = i;
    }
    if (!row) return false;
    const double pivot = std::exchange(cells_(*row, column), 1.0);
    cells_.row(*row) /= pivot;
    for (Eigen::Index i = 0; i < cells_.rows(); ++i)
      if (i != *row && cells_(i, column) != 0) {
        const double factor = std::exchange(cells_(i, column), 0.0);
        cells_.row(i) -= factor * cells_.row(*row);
      }
    std::swap(basic_[static_cast<std::size_t>(*row)], nonbasic_[static_cast<std::size_t>(column)]);
    return true;
  }

  Cells cells_;
  std::vector<Eigen::Index> basic_;
  std::vector<Eigen::Index> nonbasic_;
};

}  // namespace

Vec5 maximin(std::span<const AffineFunction> affines, const Vec5& low, const Vec5& high, int stages, double slack) {
  Vec5 point = Vec5::Zero();
  std::vector<std::optional<double>> lower_bounds(affines.size());
  for (int stage = 0; stage < stages; ++stage) {
    double least = unbounded;
    for (std::size_t i = 0; i < affines.size(); ++i)
      if (!lower_bounds[i]) least = std::min(least, affines[i].at(point));
    if (least == unbounded) break;
    Tableau tableau(std::ssize(affines));
    for (std::size_t i = 0; i < affines.size(); ++i)
      tableau.require(static_cast<Eigen::Index>(i), affines[i].slope, !lower_bounds[i],
                      affines[i].at(point) - lower_bounds[i].value_or(least));
    point += tableau.solve(low - point, high - point);
    for (std::size_t i = 0; i < affines.size(); ++i)
      if (!lower_bounds[i] && tableau.binds(static_cast<Eigen::Index>(i)))
        lower_bounds[i] = affines[i].at(point) - slack;
  }
  return point.cwiseMax(low).cwiseMin(high);
}

}  // namespace crewfit
