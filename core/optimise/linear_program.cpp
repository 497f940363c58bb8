#include "core/optimise/linear_program.h"

#include <limits>
#include <optional>
#include <utility>

namespace crewfit {
namespace {

/// A row for each basic variable and then the objective; a column for each nonbasic one and then the right-hand side.
using Tableau = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

constexpr double pivot_tolerance = 1e-9;
constexpr int max_pivots = 200;

/// The ratio test: the row that first stops this column's variable from rising.
std::optional<Eigen::Index> leaving_row(const Tableau& cells, Eigen::Index column) {
  std::optional<Eigen::Index> row;
  double least = std::numeric_limits<double>::infinity();
  for (Eigen::Index i = 0; i + 1 < cells.rows(); ++i) {
    const double limit = cells(i, cells.cols() - 1);
    if (cells(i, column) < pivot_tolerance || limit >= least * cells(i, column)) continue;
    least = limit / cells(i, column);
    row = i;
  }
  return row;
}

void pivot(Tableau& cells, Eigen::Index row, Eigen::Index column) {
  cells.row(row) /= std::exchange(cells(row, column), 1.0);
  for (Eigen::Index i = 0; i < cells.rows(); ++i)
    if (i != row && cells(i, column) != 0) cells.row(i) -= std::exchange(cells(i, column), 0.0) * cells.row(row);
}

}  // namespace

LinearSolution maximise(const Eigen::VectorXd& gains, const Eigen::MatrixXd& rows, const Eigen::VectorXd& limits) {
  const Eigen::Index m = rows.rows();
  const Eigen::Index n = rows.cols();
  Tableau cells(m + 1, n + 1);
  cells << rows, limits, -gains.transpose(), 0.0;
  // The variable of each column, and then of each row. Those from n up are the rows' slacks.
  Eigen::VectorXi variables = Eigen::VectorXi::LinSpaced(n + m, 0, static_cast<int>(n + m - 1));
  LinearSolution solution{Eigen::VectorXd::Zero(n), Eigen::VectorXd::Zero(m)};
  for (int pass = 0; pass < max_pivots; ++pass) {
    Eigen::Index column = 0;
    solution.is_optimal = cells.row(m).head(n).minCoeff(&column) > -pivot_tolerance;
    const std::optional<Eigen::Index> row = solution.is_optimal ? std::nullopt : leaving_row(cells, column);
    if (!row) break;
    pivot(cells, *row, column);
    std::swap(variables[column], variables[n + *row]);
  }
  for (Eigen::Index i = 0; i < m; ++i)
    if (variables[n + i] < n) solution.x[variables[n + i]] = cells(i, n);
  for (Eigen::Index j = 0; j < n; ++j)
    if (variables[j] >= n) solution.duals[variables[j] - n] = cells(m, j);
  return solution;
}

}  // namespace crewfit
