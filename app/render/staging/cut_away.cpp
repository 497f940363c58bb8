#include "app/render/staging/cut_away.h"

namespace crewfit {
namespace {

void add_crossings(const DrawList::Item& item, const DrawList::Plane& plane, std::vector<Vec3f>& ends) {
  const Vec3f normal = (item.placement.rotation.conjugate() * plane.normal()).cast<float>();
  const auto offset = static_cast<float>(plane.signedDistance(item.placement.translation));
  // Offset the line slightly to the kept side, so that it is not clipped itself.
  const Transform placement = translation(-plane.normal() * 1e-4) * item.placement;
  for (const TriangleIndices& triangle : item.mesh->triangles)
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3f& a = item.mesh->positions[triangle[i]];
      const Vec3f& b = item.mesh->positions[triangle[(i + 1) % 3]];
      const float at_a = normal.dot(a) + offset;
      const float at_b = normal.dot(b) + offset;
      if ((at_a > 0) != (at_b > 0))
        ends.emplace_back((placement * (a + (b - a) * (at_a / (at_a - at_b))).cast<double>()).cast<float>());
    }
}

}  // namespace

std::vector<DrawList::Plane> cuts_for(const CrewSpace& crew, const Camera& camera, bool at_midline) {
  std::vector<DrawList::Plane> cuts;
  if (crew.box.isEmpty()) return cuts;
  const Vec3 view = crew.heading.conjugate() * camera.towards_camera();
  const auto cut = [&](Eigen::Index axis, double sign, double at) {
    cuts.emplace_back(crew.heading * Vec3::Unit(axis) * sign, -sign * at);
  };
  if (std::abs(view.y()) > 0.25) {
    const double near_side = view.y() > 0 ? crew.box.max().y() : crew.box.min().y();
    cut(1, std::copysign(1.0, view.y()), at_midline && std::abs(view.y()) > 0.999 ? crew.box.center().y() : near_side);
  }
  if (view.x() > 0.6) cut(0, 1, crew.box.min().x() + 0.62 * crew.box.sizes().x());
  if (view.x() < -0.2) cut(0, -1, crew.box.min().x() - 0.35);
  if (view.z() > 0.42) cut(2, 1, crew.box.max().z() - 0.1);
  return cuts;
}

DrawList::Plane plane_of(const SectionPlane& section) {
  const Vec3 normal = direction_of(section.remove);
  return {normal, -normal.sum() * section.at};
}

const DrawList::Lines& SectionLines::of(const DrawList& list) {
  std::vector<std::pair<const DrawList::Item*, const DrawList::Plane*>> crossed;
  std::vector<double> cache_key;
  for (const DrawList::Plane& plane : list.cuts) {
    cache_key.insert(cache_key.end(), plane.coeffs().begin(), plane.coeffs().end());
    for (const DrawList::Item& item : list.items) {
      const Box bounds = item.placed_bounds();
      if (!item.is_cut ||
          std::abs(plane.signedDistance(bounds.center())) > plane.normal().cwiseAbs().dot(bounds.sizes()) / 2)
        continue;
      crossed.emplace_back(&item, &plane);
      cache_key.insert(cache_key.end(),
                       {static_cast<double>(item.part), bounds.min().x(), bounds.min().y(), bounds.min().z()});
    }
  }
  if (cache_key != cache_key_) {
    cache_key_ = std::move(cache_key);
    lines_.ends.clear();
    for (const auto& [item, plane] : crossed) add_crossings(*item, *plane, lines_.ends);
  }
  lines_.is_cut = true;
  lines_.colour = list.is_dark ? Colour{0.80F, 0.84F, 0.90F} : Colour{0.08F, 0.09F, 0.11F};
  return lines_;
}

}  // namespace crewfit
