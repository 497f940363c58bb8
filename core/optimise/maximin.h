#pragma once

#include <Eigen/Core>
#include <span>

namespace crewfit {

using Vec5 = Eigen::Matrix<double, 5, 1>;

/// The affine function f(x) = value + slope . x.
struct AffineFunction {
  double value = 0.0;
  Vec5 slope = Vec5::Zero();

  double at(const Vec5& point) const { return value + slope.dot(point); }
};

/// Maximises min_i f_i(x) over low <= x <= high, as a linear program. The box must contain zero. More `stages` make it
/// lexicographic: the binding functions may then fall by `slack` while the minimum of the rest is maximised. A small L1
/// penalty stops x from moving where it gains nothing.
Vec5 maximin(std::span<const AffineFunction> affines, const Vec5& low, const Vec5& high, int stages = 1,
             double slack = 0.0);

}  // namespace crewfit
