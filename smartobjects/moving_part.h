#pragma once

#include <array>
#include <string_view>

#include "core/geometry/transform.h"

namespace crewfit {

/// A revolute (hinge) or prismatic (slide) joint. Positions are radians or metres from the part's modelled position.
struct MovingPart {
  bool is_hinge = true;
  Vec3 point = Vec3::Zero();  ///< On a hinge's axis.
  Vec3 axis = Vec3::UnitZ();
  Range range;
  double start = 0.0;
  double force = 0.0;  ///< Newtons, at its handle.

  Transform moved_by(double change) const {
    return is_hinge ? turning_about(point, from_rotation_vector(axis * change)) : translation(axis * change);
  }

  bool operator==(const MovingPart&) const = default;
};

inline MovingPart operator*(const Transform& a_from_b, MovingPart part) {
  part.point = a_from_b * part.point;
  part.axis = a_from_b.rotation * part.axis;
  return part;
}

}  // namespace crewfit
