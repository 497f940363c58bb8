#pragma once

#include <Eigen/Geometry>
#include <algorithm>
#include <cmath>

#include "core/base/units.h"

namespace crewfit {

using Vec2 = Eigen::Vector2d;
using Vec3 = Eigen::Vector3d;
using Vec3f = Eigen::Vector3f;
using Mat3 = Eigen::Matrix3d;
using Quat = Eigen::Quaterniond;
using Box = Eigen::AlignedBox3d;

/// A rigid motion, named `a_from_b`: it takes points given in frame b to frame a.
struct Transform {
  Quat rotation = Quat::Identity();
  Vec3 translation = Vec3::Zero();

  EIGEN_STRONG_INLINE Vec3 operator*(const Vec3& point) const { return rotation * point + translation; }
  EIGEN_STRONG_INLINE Transform operator*(const Transform& other) const {
    return {rotation * other.rotation, *this * other.translation};
  }
};

inline Transform inverse(const Transform& a_from_b) {
  const Quat back = a_from_b.rotation.conjugate();
  return {back, -(back * a_from_b.translation)};
}

inline Transform translation(const Vec3& offset) { return {Quat::Identity(), offset}; }

inline Quat about_x(double angle) { return {std::cos(angle / 2), std::sin(angle / 2), 0, 0}; }
inline Quat about_y(double angle) { return {std::cos(angle / 2), 0, std::sin(angle / 2), 0}; }
inline Quat about_z(double angle) { return {std::cos(angle / 2), 0, 0, std::sin(angle / 2)}; }

/// Extrinsic Euler angles in radians: about fixed x, then y, then z (roll, pitch, yaw).
inline Quat from_fixed_angles(const Vec3& angles) {
  return about_z(angles.z()) * about_y(angles.y()) * about_x(angles.x());
}

/// The inverse of `from_fixed_angles`, with the pitch within ±90 degrees.
inline Vec3 fixed_angles_of(const Quat& rotation) {
  const Mat3 m = rotation.normalized().toRotationMatrix();
  const double level = std::hypot(m(0, 0), m(1, 0));
  if (level < 1e-9) return {0.0, std::atan2(-m(2, 0), level), std::atan2(-m(0, 1), m(1, 1))};
  return {std::atan2(m(2, 1), m(2, 2)), std::atan2(-m(2, 0), level), std::atan2(m(1, 0), m(0, 0))};
}

/// The exponential map: a rotation about the vector's direction, by its length in radians.
inline Quat from_rotation_vector(const Vec3& vector) {
  const double squared = vector.squaredNorm();
  // For small angles, such as a vertebra's, the Taylor series is exact to rounding and much faster.
  if (squared < 0.04) {
    const double h = squared / 4;
    const Vec3 axis = vector * (0.5 * (1 - h / 6 * (1 - h / 20 * (1 - h / 42 * (1 - h / 72)))));
    return {1 - h / 2 * (1 - h / 12 * (1 - h / 30 * (1 - h / 56))), axis.x(), axis.y(), axis.z()};
  }
  const double angle = std::sqrt(squared);
  const Vec3 axis = vector * (std::sin(angle / 2) / angle);
  return {std::cos(angle / 2), axis.x(), axis.y(), axis.z()};
}

/// The logarithmic map: axis times angle, with the angle at most pi.
inline Vec3 rotation_vector(const Quat& rotation) {
  const double sine = rotation.vec().norm();
  if (sine < 1e-12) return Vec3::Zero();
  return rotation.vec() * (std::copysign(2.0, rotation.w()) * std::atan2(sine, std::abs(rotation.w())) / sine);
}

inline double angle_between(const Vec3& a, const Vec3& b) { return std::atan2(a.cross(b).norm(), a.dot(b)); }

/// The shortest-arc rotation from one unit vector to another.
inline Quat rotation_between(const Vec3& from, const Vec3& to) {
  const double w = 1.0 + from.dot(to);
  const Vec3 axis = w > 1e-14 ? from.cross(to) : from.unitOrthogonal();
  return Quat(w, axis.x(), axis.y(), axis.z()).normalized();
}

/// The rotation that takes the x and z axes to these; `x` is first made perpendicular to `z`.
inline Quat frame_with_axes(const Vec3& x, const Vec3& z) {
  Mat3 axes;
  axes.col(2) = z.normalized();
  axes.col(1) = z.cross(x).normalized();
  axes.col(0) = axes.col(1).cross(axes.col(2));
  return Quat(axes);
}

/// Converts to the axes of glTF and most BVH files: x left, y up, z forward.
inline Quat y_up_from_z_up() { return {0.5, -0.5, -0.5, -0.5}; }

/// Reflects left to right, in the plane y = 0.
inline Vec3 mirrored(const Vec3& v) { return {v.x(), -v.y(), v.z()}; }
inline Quat mirrored(const Quat& q) { return {q.w(), -q.x(), q.y(), -q.z()}; }

/// Cubic smoothstep from 0 at `from` to 1 at `to`. `from` may be the greater.
inline double smooth_step(double from, double to, double value) {
  const double t = std::clamp((value - from) / (to - from), 0.0, 1.0);
  return t * t * (3.0 - 2.0 * t);
}

/// Rounds each coordinate to a multiple of 1 / `per_unit`, so that it prints short.
inline Vec3 snapped(const Vec3& point, double per_unit) { return (point * per_unit).array().round() / per_unit; }

inline Vec3 mix(const Vec3& a, const Vec3& b, double share) { return a + (b - a) * share; }

/// Interpolates two transforms: the rotation by slerp, while the local point `pivot` moves in a straight line.
inline Transform between(const Transform& from, const Transform& to, const Vec3& pivot, double share) {
  const Quat rotation = from.rotation.slerp(share, to.rotation);
  return {rotation, mix(from * pivot, to * pivot, share) - rotation * pivot};
}

inline Transform turning_about(const Vec3& point, const Quat& rotation) { return {rotation, point - rotation * point}; }

/// The axis-aligned bounding box of a transformed box.
inline Box operator*(const Transform& a_from_b, const Box& box) {
  if (box.isEmpty()) return box;
  const Vec3 half = a_from_b.rotation.toRotationMatrix().cwiseAbs() * (box.sizes() / 2);
  return {a_from_b * Vec3(box.center()) - half, a_from_b * Vec3(box.center()) + half};
}

inline Box grown(const Box& box, double by) {
  return box.isEmpty() ? box : Box(box.min().array() - by, box.max().array() + by);
}

struct Range {
  double low = 0.0;
  double high = 0.0;

  double clamp(double value) const { return std::clamp(value, low, high); }
  bool contains(double value, double slack = 0.0) const { return value >= low - slack && value <= high + slack; }
  double middle() const { return (low + high) / 2; }
  double width() const { return high - low; }
  bool operator==(const Range&) const = default;
};

}  // namespace crewfit
