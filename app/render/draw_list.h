#pragma once

#include <memory>
#include <string>
#include <vector>

#include "analysis/reach_check.h"

namespace crewfit {

/// All that is in one picture, as plain data: no Qt and no OpenGL.
struct DrawList {
  enum class Finish : std::uint8_t {
    solid,
    glass,
    shell  ///< Clear where it faces the camera, and denser towards its outline.
  };

  struct Item {
    std::shared_ptr<const Mesh> mesh;
    Box bounds;
    Vec3 shift = Vec3::Zero();
    Finish finish = Finish::solid;
    Colour tint{0, 0, 0, 0};  ///< Its alpha is how much of it to mix in.
    bool is_cut = false;      ///< Whether the cut-away applies.
    PartId part = no_part;
  };

  struct Lines {
    std::vector<Vec3f> ends;  ///< In pairs.
    Colour colour;
    bool is_cut = false;
  };

  struct Marker {
    Vec3 point;
    Verdict verdict;
    std::string label;
    std::optional<std::size_t> check;  ///< Without one, it marks an overlap.
  };

  /// What lies beyond a plane, along its normal, is cut away.
  using Plane = Eigen::Hyperplane<double, 3>;
  static constexpr std::size_t cut_limit = 3;

  std::vector<Item> items;
  std::vector<Lines> lines;
  std::vector<Marker> markers;
  std::vector<Plane> cuts;

  bool is_cut_away(const Vec3& point) const {
    return std::ranges::any_of(cuts, [&](const Plane& plane) { return plane.signedDistance(point) > 0; });
  }
};

}  // namespace crewfit
