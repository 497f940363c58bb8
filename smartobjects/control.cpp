#include "smartobjects/control.h"

#include <functional>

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

  const auto add_near = [&](double reach, const std::function<bool(const Box&)>& belongs) {
    for (const std::shared_ptr<const TriangleTree>& tree : scene.assemblies)
      tree->visit_near({point, point}, reach, [&](PartId id, const Triangle& triangle) {
        const bool is_new = std::ranges::find(parts, id) == parts.end();
        if (is_new && belongs(scene.part(id).bounds) && (nearest_point(triangle, point) - point).norm() <= reach)
          parts.push_back(id);
      });
  };
  // Anything bigger, or further off, could be a guard or a panel, and must block.
  constexpr double touching = 0.003;
  if (parts.empty())
    add_near(grip == Grip::hand ? 0.04 : 0.015, [&](const Box& bounds) {
      return bounds.sizes().maxCoeff() <= (closes_round ? 0.35 : 0.08) && bounds.exteriorDistance(point) <= touching;
    });
  if (grip != Grip::hand) return parts;
  const std::vector<PartId> handle = parts;
  add_near(0.04, [&](const Box& bounds) {
    const auto holds_it = [&](PartId id) { return scene.part(id).bounds.exteriorDistance(bounds) <= touching; };
    return bounds.sizes().maxCoeff() <= 0.06 && std::ranges::any_of(handle, holds_it);
  });
  return parts;
}

}  // namespace crewfit
