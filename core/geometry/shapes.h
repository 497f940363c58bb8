#pragma once

#include <algorithm>
#include <optional>

#include "core/geometry/transform.h"

namespace crewfit {

struct Segment {
  Vec3 from = Vec3::Zero();
  Vec3 to = Vec3::Zero();

  Vec3 at(double share) const { return mix(from, to, share); }
};

struct Triangle {
  Vec3 a;
  Vec3 b;
  Vec3 c;
};

struct Capsule {
  Segment axis;
  double radius = 0.0;
};

EIGEN_STRONG_INLINE Segment operator*(const Transform& a_from_b, const Segment& segment) {
  return {a_from_b * segment.from, a_from_b * segment.to};
}
EIGEN_STRONG_INLINE Capsule operator*(const Transform& a_from_b, const Capsule& capsule) {
  return {a_from_b * capsule.axis, capsule.radius};
}

inline Box bounds_of(const Capsule& capsule) {
  const Segment& axis = capsule.axis;
  return {axis.from.cwiseMin(axis.to).array() - capsule.radius, axis.from.cwiseMax(axis.to).array() + capsule.radius};
}

inline Box bounds_of(const Triangle& t) { return {t.a.cwiseMin(t.b).cwiseMin(t.c), t.a.cwiseMax(t.b).cwiseMax(t.c)}; }

struct NearestPoints {
  Vec3 on_first;
  Vec3 on_second;

  double squared_distance() const { return (on_first - on_second).squaredNorm(); }
};

inline Vec3 nearest_point(const Segment& segment, const Vec3& point) {
  const Vec3 along = segment.to - segment.from;
  return segment.at(std::clamp(along.dot(point - segment.from) / (along.squaredNorm() + 1e-30), 0.0, 1.0));
}

Vec3 nearest_point(const Triangle& triangle, const Vec3& point);
NearestPoints nearest_points(const Segment& first, const Segment& second);
NearestPoints nearest_points(const Segment& segment, const Triangle& triangle);

/// The fraction along the segment at which it crosses the triangle, from either side (Möller-Trumbore).
std::optional<double> crossing(const Segment& segment, const Triangle& triangle);

}  // namespace crewfit
