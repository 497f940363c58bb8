#pragma once

#include <Eigen/Core>
#include <span>

namespace crewfit {

using Vec5 = Eigen::Matrix<double, 5, 1>;

/// A linear function, by its value at zero.
struct Incline {
  double value = 0.0;
  Vec5 slope = Vec5::Zero();

  double at(const Vec5& point) const { return value + slope.dot(point); }
};

/// The point between two corners, which must hold zero, where the least of the functions is greatest. With more
/// `stages`, those that it could not raise give up `slack` so that the next least may rise. It moves no further than
/// helps.
Vec5 maximin(std::span<const Incline> inclines, const Vec5& low, const Vec5& high, int stages = 1, double slack = 0.0);

}  // namespace crewfit
