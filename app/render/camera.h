#pragma once

#include <optional>
#include <span>

#include "core/geometry/shapes.h"
#include "study/document/view_spec.h"

namespace crewfit {

/// An orbit camera, perspective or orthographic. Pixel coordinates start at the top left.
struct Camera : Orbit {
  Vec3 towards_camera() const;
  Vec3 position() const { return target + towards_camera() * distance; }

  /// The rotation from the camera's frame (x right, y up, z backwards) to the world.
  Quat orientation() const;

  /// Half the visible height at the target's distance, in metres.
  double half_height() const;
  /// The distances to the near and far clipping planes.
  Range depths() const;

  Eigen::Matrix4d clip_from_world(double aspect) const;
  std::optional<Vec2> pixel_of(const Vec3& point, const Vec2& size) const;
  Segment ray_through(const Vec2& pixel, const Vec2& size) const;

  /// Moves the target and the distance, but not the direction, so that these points fill the view.
  void frame(std::span<const Vec3> points, double aspect);
};

/// A wide-angle first-person camera, whose near plane clips away the person's own nose.
Camera camera_at_eyes(const Vec3& eyes, const Vec3& sight);

void add_corners(const Box& box, std::vector<Vec3>& points);

}  // namespace crewfit
