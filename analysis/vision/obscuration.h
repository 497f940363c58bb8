#pragma once

#include "analysis/vision/sightlines.h"

namespace crewfit {

/// A polygon on a vision plot. Its corners are azimuth and elevation, in degrees to the left and up.
using ViewOutline = std::vector<Vec2>;

/// How much of an outline is hidden from one eye point. Angles are in degrees, and areas are those of the plot.
struct Obscuration {
  /// No gap is measured beyond this.
  static constexpr double widest_gap = 5.0;

  double area = 0.0;
  double hidden = 0.0;
  double gap = widest_gap;  ///< From the outline to the nearest obstruction; zero if any is within it.
  PartId part = no_part;    ///< The one that hides most, or else the nearest.
};

/// Projects the occluders on a vision plot. The plot is cut into narrow columns of azimuth, and each column's vertical
/// half-plane is intersected exactly with every face. A face that falls between two columns counts for the nearer one,
/// so unlike a grid of rays, this misses no post or wire.
class OutlineProjection {
 public:
  /// `world_from_eye` has x straight ahead and z up.
  OutlineProjection(const Sightlines& lines, const Transform& world_from_eye, ViewOutline outline);

  /// With the eye displaced by a centimetre or so, in its own axes.
  Obscuration obscuration(const Vec3& eye_shift = Vec3::Zero()) const;

 private:
  struct Face {
    Triangle corners;
    PartId part = no_part;
  };
  /// The elevations that one face hides in one column.
  struct Shadow {
    Range elevation;
    PartId part = no_part;
  };

  double azimuth_of(std::size_t column) const;
  std::vector<std::vector<Shadow>> shadows_from(const Vec3& eye) const;
  void measure_gap(const std::vector<std::vector<Shadow>>& columns, Obscuration& found) const;

  ViewOutline outline_;
  Range azimuths_;
  std::vector<Vec2> headings_;              ///< For each column, its horizontal direction.
  std::vector<std::vector<Range>> within_;  ///< For each column, the elevations that are inside the outline.
  std::vector<Face> faces_;                 ///< Those that may be near the outline, in the eye's axes.
};

}  // namespace crewfit
