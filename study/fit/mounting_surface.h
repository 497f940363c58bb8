#pragma once

#include "analysis/design/remedy.h"

namespace crewfit {

/// The positions of the remedy's sites that have no part.
std::vector<Vec3> bare_sites(const Layout& layout, const Remedy& remedy);

/// The surface of some parts, such as a panel, where a remedy's controls stand on it.
class MountingSurface {
 public:
  /// Empty if the controls are not on those parts. `viewer` tells the front from the back where their shape does not.
  static std::optional<MountingSurface> under(const Layout& layout, const Remedy& remedy, std::vector<PartId> parts,
                                              const Vec3& viewer);

  Vec3 normal() const { return axes_.col(2); }
  bool is_among(std::span<const PartId> parts) const {
    return std::ranges::find_first_of(parts, parts_) != parts.end();
  }

  /// A box round each of the remedy's parts, through any travel, and bare sites, in the surface's axes.
  std::vector<Box> boxes_of(const Layout& layout, const Remedy& remedy) const;
  Vec3 in_axes(const Vec3& shift) const { return axes_.transpose() * shift; }

  /// The shifts, on a grid and up to `furthest`, after which the surface fits under the controls as it does now, with
  /// `spacing` to all else that stands on it. None crosses a wall. The first is zero.
  std::vector<DesignValue> places(const Layout& layout, const Remedy& remedy, double furthest, double spacing,
                                  const PartFilter& is_obstacle) const;

 private:
  std::vector<PartId> parts_;
  Mat3 axes_;           ///< Its columns are two directions in the surface, and the outward normal.
  double level_ = 0.0;  ///< Along the normal.
};

}  // namespace crewfit
