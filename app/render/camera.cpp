#include "app/render/camera.h"

namespace crewfit {

Vec3 Camera::towards_camera() const { return about_z(yaw) * (about_y(-pitch) * Vec3::UnitX()); }

Quat Camera::orientation() const { return frame_with_axes(about_z(yaw) * Vec3::UnitY(), towards_camera()); }

double Camera::half_height() const { return distance * std::tan(field_of_view / 2); }

Range Camera::depths() const { return {orthographic ? -4 * distance : 0.03 * distance, 12 * distance + 20}; }

Eigen::Matrix4d Camera::clip_from_world(double aspect) const {
  Eigen::Matrix4d view = Eigen::Matrix4d::Identity();
  view.topLeftCorner<3, 3>() = orientation().conjugate().toRotationMatrix();
  view.topRightCorner<3, 1>() = -(orientation().conjugate() * position());
  const auto [nearest, furthest] = depths();
  const double depth = furthest - nearest;
  const double scale = 1 / (orthographic ? half_height() : half_height() / distance);
  Eigen::Matrix4d projection = Eigen::Matrix4d::Zero();
  projection.diagonal().head<2>() << scale / aspect, scale;
  if (orthographic)
    projection.bottomRightCorner<2, 2>() << -2 / depth, -(furthest + nearest) / depth, 0, 1;
  else
    projection.bottomRightCorner<2, 2>() << -(furthest + nearest) / depth, -2 * furthest * nearest / depth, -1, 0;
  return projection * view;
}

std::optional<Vec2> Camera::pixel_of(const Vec3& point, const Vec2& size) const {
  const Eigen::Vector4d clip = clip_from_world(size.x() / size.y()) * point.homogeneous();
  if (clip.w() <= 1e-9) return std::nullopt;
  return Vec2((1 + clip.x() / clip.w()) * size.x() / 2, (1 - clip.y() / clip.w()) * size.y() / 2);
}

Segment Camera::ray_through(const Vec2& pixel, const Vec2& size) const {
  const Vec2 offset = (pixel - size / 2) * (2 * half_height() / size.y());
  const Vec3 at_target = target + orientation() * Vec3(offset.x(), -offset.y(), 0);
  const Vec3 eye = orthographic ? Vec3(at_target + towards_camera() * distance) : position();
  const Vec3 per_metre = (at_target - eye) / distance;
  return {eye + per_metre * depths().low, eye + per_metre * depths().high};
}

void Camera::frame(std::span<const Vec3> points, double aspect) {
  if (points.empty()) return;
  const Quat to_view = orientation().conjugate();
  Box seen;
  for (const Vec3& point : points) seen.extend(to_view * point);
  target = orientation() * seen.center();
  distance = 0.05;
  for (const Vec3& point : points) {
    const Vec3 offset = to_view * (point - target);
    const double needed =
        1.06 * std::max(std::abs(offset.y()), std::abs(offset.x()) / aspect) / std::tan(field_of_view / 2);
    distance = std::max(distance, needed + (orthographic ? 0.0 : offset.z()));
  }
}

Camera camera_at_eyes(const Vec3& eyes, const Vec3& sight) {
  constexpr double distance = 1.8;
  return {{eyes + sight * distance, std::atan2(-sight.y(), -sight.x()), std::asin(-sight.z()), distance, false,
           radians(80)}};
}

void add_corners(const Box& box, std::vector<Vec3>& points) {
  for (int corner = 0; corner < 8; ++corner) points.emplace_back(box.corner(static_cast<Box::CornerType>(corner)));
}

}  // namespace crewfit
