#pragma once

#include "core/scene/model.h"

namespace crewfit {

/// An orbit camera round a target point, with z up.
struct Orbit {
  Vec3 target = Vec3::Zero();
  double yaw = radians(115);  ///< Camera azimuth: 0 is in front of someone who faces +x.
  double pitch = radians(18);
  double distance = 4.0;
  bool orthographic = false;
  double field_of_view = radians(30);  ///< Vertical.

  bool operator==(const Orbit&) const = default;
};

/// A clipping plane perpendicular to a world axis.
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
  std::vector<SectionPlane> sections;  ///< If not empty, these replace the cut-away.

  bool operator==(const ViewSpec&) const = default;
};

}  // namespace crewfit
