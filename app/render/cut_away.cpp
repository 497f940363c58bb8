#include "app/render/cut_away.h"

namespace crewfit {
namespace {

void add_crossings(const DrawList::Item& item, const DrawList::Plane& plane, std::vector<Vec3f>& ends) {
  const Vec3f normal = plane.normal().cast<float>();
  const auto offset = static_cast<float>(plane.signedDistance(item.shift));
  // A little to the kept side, so that the line is not cut away itself.
  const Vec3f shift = (item.shift - plane.normal() * 1e-4).cast<float>();
  for (const TriangleIndices& triangle : item.mesh->triangles)
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3f& a = item.mesh->positions[triangle[i]];
      const Vec3f& b = item.mesh->positions[triangle[(i + 1) % 3]];
      const float at_a = normal.dot(a) + offset;
      const float at_b = normal.dot(b) + offset;
      if ((at_a > 0) != (at_b > 0)) ends.emplace_back(a + (b - a) * (at_a / (at_a - at_b)) + shift);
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

DrawList::Lines section_lines(const DrawList& list) {
  DrawList::Lines lines{.colour = {0.08F, 0.09F, 0.11F}, .is_cut = true};
  for (const DrawList::Plane& plane : list.cuts)
    for (const DrawList::Item& item : list.items) {
      const double reach = plane.normal().cwiseAbs().dot(item.bounds.sizes()) / 2;
      if (item.is_cut && std::abs(plane.signedDistance(item.bounds.center() + item.shift)) <= reach)
        add_crossings(item, plane, lines.ends);
    }
  return lines;
}

PartId pick(const DrawList& list, const Segment& ray) {
  PartId nearest = no_part;
  double least = 2.0;
  for (const DrawList::Item& item : list.items) {
    const Segment local = translation(-item.shift) * ray;
    const double miss = (nearest_point(local, item.bounds.center()) - item.bounds.center()).norm();
    if (item.finish != DrawList::Finish::solid || miss > item.bounds.sizes().norm() / 2) continue;
    const auto corner = [&](std::uint32_t index) -> Vec3 { return item.mesh->positions[index].cast<double>(); };
    for (const auto& [a, b, c] : item.mesh->triangles) {
      const std::optional<double> share = crossing(local, {corner(a), corner(b), corner(c)});
      if (!share || *share >= least || (item.is_cut && list.is_cut_away(ray.at(*share)))) continue;
      least = *share;
      nearest = item.part;
    }
  }
  return nearest;
}

}  // namespace crewfit
