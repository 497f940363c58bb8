#pragma once

#include <Eigen/Core>

namespace crewfit {

struct LinearSolution {
  Eigen::VectorXd x;        ///< Feasible, even where it is not optimal.
  Eigen::VectorXd duals;    ///< For each row, the gain for a unit more of its limit.
  bool is_optimal = false;  ///< False if the program is unbounded, or the pivots ran out.
};

/// Solves a small dense linear program by the simplex method, from x = 0. No limit may be negative.
///
///   maximise  gains . x   subject to  rows x <= limits,  x >= 0
LinearSolution maximise(const Eigen::VectorXd& gains, const Eigen::MatrixXd& rows, const Eigen::VectorXd& limits);

}  // namespace crewfit
