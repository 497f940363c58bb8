#pragma once

#include <memory>
#include <string>
#include <vector>

#include "analysis/checks/reach_check.h"

namespace crewfit {

/// Everything in one picture, as plain data with no Qt or OpenGL.
struct DrawList {
  enum class Finish : std::uint8_t {
    solid,
    glass,
    shell,  ///< Transparent where it faces the camera, and more opaque towards its silhouette.
    ground  ///< Unlit and in the background colour, so that only its ambient occlusion shows.
  };

  struct Item {
    std::shared_ptr<const Mesh> mesh;
    Box bounds;  ///< In the mesh's own frame.
    Transform placement;
    Finish finish = Finish::solid;
    Colour tint{0, 0, 0, 0};  ///< Mixed into the mesh's colour, with alpha as the weight.
    bool is_cut = false;      ///< Whether the clipping planes in `cuts` apply.
    PartId part = no_part;

    Box placed_bounds() const { return placement * bounds; }
  };

  struct Lines {
    std::vector<Vec3f> ends;  ///< Two points for each segment.
    Colour colour;
    bool is_cut = false;
  };

  struct Marker {
    Vec3 point;
    std::optional<Verdict> verdict;  ///< None for a control that is not checked.
    std::string label;
    std::optional<std::size_t> check;
    std::optional<std::size_t> control;
  };

  /// A line with end ticks and a label, drawn over everything.
  struct DimensionLine {
    Segment line;
    std::string label;
    Colour colour;
  };

  struct LegendEntry {
    std::string label;
    Colour colour;
  };

  /// A clipping plane. Everything on the side that its normal points to is cut away.
  using Plane = Eigen::Hyperplane<double, 3>;
  static constexpr std::size_t cut_limit = 3;

  std::vector<Item> items;
  std::vector<Lines> lines;
  std::vector<Marker> markers;
  std::vector<DimensionLine> dimensions;
  std::vector<Plane> cuts;
  bool is_dark = false;
  std::vector<LegendEntry> legend;

  Colour background() const { return is_dark ? Colour{0.135F, 0.15F, 0.18F} : Colour{0.925F, 0.941F, 0.961F}; }

  bool is_cut_away(const Vec3& point) const {
    return std::ranges::any_of(cuts, [&](const Plane& plane) { return plane.signedDistance(point) > 0; });
  }
};

inline DrawList::Item item_of(Mesh mesh, DrawList::Finish finish = DrawList::Finish::solid, PartId part = no_part) {
  const Box bounds = bounds_of(mesh);
  return {.mesh = std::make_shared<const Mesh>(std::move(mesh)), .bounds = bounds, .finish = finish, .part = part};
}

constexpr Colour measure_colour{0.13F, 0.45F, 0.85F};

inline Colour colour_of(Verdict verdict) {
  constexpr std::array<Colour, 3> colours{{{0.10F, 0.62F, 0.32F}, {0.86F, 0.16F, 0.13F}, {0.88F, 0.58F, 0.05F}}};
  return colours[index_of(verdict)];
}

}  // namespace crewfit
