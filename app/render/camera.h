#pragma once

#include <optional>
#include <span>

#include "core/geometry/shapes.h"

namespace crewfit {

/// A camera on an orbit round its target, with z up. Pixels count from the top left.
struct Camera {
  Vec3 target = Vec3::Zero();
  double yaw = radians(115);  ///< Of the camera from the target: 0 is in front of someone who faces +x.
  double pitch = radians(18);
  double distance = 4.0;
  bool orthographic = false;

  Vec3 towards_camera() const;
  Vec3 position() const { return target + towards_camera() * distance; }

  /// Takes the camera's x (right), y (up) and z (backwards) to the world.
  Quat orientation() const;

  /// Half of the height that is in view at the target.
  double half_height() const;

  Eigen::Matrix4d clip_from_world(double aspect) const;
  std::optional<Vec2> pixel_of(const Vec3& point, const Vec2& size) const;
  Segment ray_through(const Vec2& pixel, const Vec2& size) const;

  /// Moves the target and the distance, but not the direction, so that these points fill the view.
  void frame(std::span<const Vec3> points, double aspect);
};

}  // namespace crewfit
