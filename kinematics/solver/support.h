#pragma once

#include <span>

#include "kinematics/body/body.h"

namespace crewfit {

/// The convex patch of ground that the centre of mass must stay over.
class SupportPolygon {
 public:
  static constexpr std::size_t point_limit = 16;

  struct Edge {
    Vec2 inward = Vec2::Zero();
    double outside = 0.0;  ///< How far the point is past this edge; negative within it.
  };

  /// The hull of up to `point_limit` points.
  explicit SupportPolygon(std::span<const Vec2> points);

  std::size_t edge_count() const { return count_; }
  Edge edge(std::size_t index, const Vec2& point) const;

 private:
  std::array<Vec2, 2 * point_limit + 1> corners_;
  std::size_t count_ = 0;
};

/// The corners of a foot that can bear weight, seen from above: inside the heel and the ball, not out to the toes.
std::array<Vec2, 4> footprint(const Body& body, const Pose& pose, Side side);

SupportPolygon support_of_both_feet(const Body& body, const Pose& pose);

}  // namespace crewfit
