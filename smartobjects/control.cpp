#include "smartobjects/control.h"

namespace crewfit {

Vec3 Control::point_for(const Vec3& from) const {
  if (position) return *position;
  constexpr double anywhere = 1e9;
  return surface->nearest({from, from}, anywhere).value_or(SurfaceHit{}).point;
}

std::vector<PartId> parts_worked(const Control& control, const Vec3& point, Grip grip, const Scene& scene) {
  std::vector<PartId> parts = control.parts;
  // A bare point is nobody's control, and a finger on a named part needs nothing else.
  const bool closes_round = grip == Grip::hand || grip == Grip::foot;
  if (control.name.empty() || (!parts.empty() && !closes_round)) return parts;

  // Anything bigger, or further off, could be a guard or a panel, and must block.
  const double largest = closes_round ? 0.35 : 0.08;
  const double nearest = grip == Grip::hand ? 0.04 : 0.012;
  for (const TriangleTree& tree : scene.assemblies)
    tree.visit_near({point, point}, nearest, [&](PartId id, const Triangle& triangle) {
      const Box& bounds = scene.part(id).bounds;
      const bool is_beside = !bounds.contains(point) && bounds.exteriorDistance(point) > 0.003;
      if (bounds.sizes().maxCoeff() > (is_beside ? 0.06 : largest) || (is_beside && grip != Grip::hand)) return;
      if ((nearest_point(triangle, point) - point).norm() <= nearest && std::ranges::find(parts, id) == parts.end())
        parts.push_back(id);
    });
  return parts;
}

}  // namespace crewfit
