#pragma once

#include "core/scene/model.h"

namespace crewfit {

/// Where a camera stands: on an orbit round its target, with z up.
struct Orbit {
  Vec3 target = Vec3::Zero();
  double yaw = radians(115);  ///< Of the camera from the target: 0 is in front of someone who faces +x.
  double pitch = radians(18);
  double distance = 4.0;
  bool orthographic = false;
  double field_of_view = radians(30);  ///< From the bottom of the picture to the top.

  bool operator==(const Orbit&) const = default;
};

/// A plane square to one of the world's axes.
struct SectionPlane {
  Axis remove = Axis::plus_y;  ///< The side that is taken away.
  double at = 0.0;

  bool operator==(const SectionPlane&) const = default;
};

constexpr std::size_t section_limit = 3;

struct ViewSpec {
  std::string name;
  Orbit orbit;
  bool cut_away = true;
  std::vector<SectionPlane> sections;  ///< If there are any, they take the place of the cut-away.

  bool operator==(const ViewSpec&) const = default;
};

}  // namespace crewfit
