#pragma once

#include <set>

#include "core/scene/scene.h"

namespace crewfit {

/// Parts that move as one, with any sites that have no part, against the rest of a scene that must outlive it.
class MovedGroup {
 public:
  MovedGroup(const Scene& scene, std::span<const PartId> parts, std::vector<Vec3> sites = {});

  /// Whether a part is neither one of its own, nor one that it is sunk in where it stands.
  bool is_obstacle(PartId part) const { return !own_.contains(part) && !mounting_.contains(part); }

  /// The smaller parts that touch it, such as a nut round a shaft or the dials of a panel.
  const std::vector<PartId>& fittings() const { return fittings_; }

  /// An obstacle that passes the filter and that it crosses when shifted, or `no_part`.
  PartId obstacle_at(const Vec3& shift, const PartFilter& filter = {}) const;
  /// Whether it crosses another group, when shifted by this much more than that one.
  bool crosses(const MovedGroup& other, const Vec3& shift) const;

  /// How far it can go along `way` from the shift `from`, up to `most`, and the part that stops it.
  std::pair<double, PartId> free_run(const Vec3& from, const Vec3& way, double most,
                                     const PartFilter& filter = {}) const;

 private:
  const Scene& scene_;
  std::set<PartId> own_;
  std::set<PartId> mounting_;
  std::vector<PartId> fittings_;
  TriangleTree tree_;
  std::vector<Vec3> points_;
};

}  // namespace crewfit
