#include "smartobjects/control.h"

#include <functional>
#include <map>

#include "core/scene/splitting.h"

namespace crewfit {

namespace {

constexpr double touching = 0.003;

/// Each part within this distance of the point, the nearest first.
std::vector<std::pair<double, PartId>> parts_near(const Vec3& point, double reach, const Scene& scene) {
  std::map<PartId, double> distances;
  for (const std::shared_ptr<const TriangleTree>& tree : scene.assemblies)
    tree->visit_near({point, point}, reach, [&](PartId part, const Triangle& triangle) {
      const double distance = (nearest_point(triangle, point) - point).norm();
      if (distance > reach) return;
      double& least = distances.try_emplace(part, distance).first->second;
      least = std::min(least, distance);
    });
  std::vector<std::pair<double, PartId>> near;
  near.reserve(distances.size());
  for (const auto& [part, distance] : distances) near.emplace_back(distance, part);
  std::ranges::sort(near);
  return near;
}

/// Finds the control's part for a site that has only a position: the smallest part at that point. Large parts are ruled
/// out, since they could be guards or panels and must stay obstacles.
std::optional<PartId> part_at(const Vec3& point, Grip grip, const Scene& scene) {
  const bool is_large = grip == Grip::hand || grip == Grip::foot;
  const auto size_of = [&](PartId part) { return scene.part(part).bounds.sizes().maxCoeff(); };
  const std::vector<std::pair<double, PartId>> near = parts_near(point, grip == Grip::hand ? 0.04 : 0.015, scene);
  // A part over a site on a larger part's face is a cover, unless it is a toggle that passes through that face.
  const auto covers = [&](PartId part) {
    const Scene::Part& own = scene.part(part);
    return std::ranges::any_of(near, [&](const std::pair<double, PartId>& under) {
      return under.first <= touching && size_of(under.second) > size_of(part) &&
             (scene.part(under.second).object != own.object || (own.bounds.center() - point).norm() > touching);
    });
  };
  std::optional<PartId> found;
  for (const auto& [distance, part] : near)
    if (size_of(part) <= (is_large ? 0.35 : 0.08) && scene.part(part).bounds.exteriorDistance(point) <= touching &&
        !covers(part) && (!found || size_of(part) < size_of(*found)))
      found = part;
  return found;
}

std::vector<Box> bounds_of_pieces(const Mesh& mesh) {
  std::vector<Box> boxes;
  for (const TriangleSet& piece : connected_pieces(mesh)) {
    Box& box = boxes.emplace_back();
    for (const std::uint32_t triangle : piece) box.extend(bounds_of(triangle_of(mesh, mesh.triangles[triangle])));
  }
  return boxes;
}

}  // namespace

Vec3 Control::point_for(const Vec3& from) const {
  if (position) return *position;
  constexpr double anywhere = 1e9;
  return surface->nearest({from, from}, anywhere).value_or(SurfaceHit{}).point;
}

std::vector<PartId> operated_parts(const Control& control, const Vec3& point, Grip grip, const Scene& scene) {
  std::vector<PartId> parts = control.parts;
  // A bare point has no parts of its own.
  if (control.name.empty()) return parts;
  if (parts.empty())
    if (const std::optional<PartId> part = part_at(point, grip, scene)) parts.push_back(*part);
  if (grip != Grip::hand || parts.empty()) return parts;

  // Add buttons: parts much smaller than the handle and beside the grip point. One that encloses the point is a cover.
  Box handle;
  for (const PartId part : parts) handle.extend(scene.part(part).bounds);
  const double largest = std::min(0.06, handle.sizes().maxCoeff() / 2);
  const std::vector<PartId> own = parts;
  const auto is_button = [&](const Box& bounds) {
    const auto carries_it = [&](PartId one) { return scene.part(one).bounds.exteriorDistance(bounds) <= touching; };
    return bounds.sizes().maxCoeff() <= largest && !bounds.contains(point) && std::ranges::any_of(own, carries_it);
  };
  for (const auto& [distance, part] : parts_near(point, 0.06, scene)) {
    const Scene::Part& beside = scene.part(part);
    if (std::ranges::count(own, part) > 0 || !grown(handle, largest + touching).contains(beside.bounds)) continue;
    // A model often has all of a grip's buttons as one part.
    if (is_button(beside.bounds) || std::ranges::all_of(bounds_of_pieces(*beside.mesh), is_button))
      parts.push_back(part);
  }
  return parts;
}

std::vector<PartId> mounting_of(std::span<const PartId> worked, const Vec3& point, const Vec3& direction,
                                const Scene& scene, const Obstacles& placed, const Transform& place) {
  constexpr double standing_on = 0.006;
  constexpr double laid_within = 0.01;
  const auto is_other = [&](PartId part) { return std::ranges::count(worked, part) == 0; };
  std::vector<PartId> touched;
  const auto add_touching = [&](const Segment& segment) {
    const auto is_new = [&](PartId part) { return is_other(part) && std::ranges::count(touched, part) == 0; };
    while (const std::optional<SurfaceHit> hit = placed.nearest(segment, standing_on, is_new))
      touched.push_back(hit->part);
  };
  add_touching({point, point});
  for (const PartId part : worked) {
    const Mesh& mesh = *scene.part(part).mesh;
    for (std::size_t i = 0; i < mesh.triangles.size(); i += 1 + mesh.triangles.size() / 200) {
      const Triangle triangle = triangle_of(mesh, mesh.triangles[i]);
      add_touching(place * Segment{triangle.a, i % 2 == 0 ? triangle.b : triangle.c});
    }
  }

  // The control may stand in a hole, so search within a finger's thickness of the line behind it.
  constexpr double finger = 0.012;
  const Segment behind{point + direction * (finger - standing_on), point + direction};
  const Segment line{point - direction * standing_on, point + direction};
  // A guard rail beside the control is as near to that line, but is ruled out because it also stands in front.
  const std::optional<SurfaceHit> base = placed.cast(line, is_other);
  const Vec3 out = base ? base->normal : Vec3(-direction);
  const Segment before{point + out * (finger + standing_on), point + out * 2 * finger};
  std::vector<PartId> mounting;
  std::ranges::copy_if(touched, std::back_inserter(mounting), [&](PartId part) {
    const auto is_it = [&](PartId other) { return other == part; };
    return placed.nearest(behind, finger, is_it) &&
           ((base && base->part == part) || !placed.nearest(before, finger, is_it));
  });

  const auto is_mounting = [&](PartId part) { return std::ranges::count(mounting, part) > 0; };
  const std::optional<SurfaceHit> top = placed.cast(line, is_mounting);
  const auto is_unknown = [&](PartId part) { return is_other(part) && !is_mounting(part); };
  while (const std::optional<SurfaceHit> next = top ? placed.cast({top->point, line.to}, is_unknown) : std::nullopt) {
    if (top->normal.dot(top->point - next->point) > laid_within || top->normal.dot(next->normal) < 0.9) break;
    mounting.push_back(next->part);
  }
  std::ranges::sort(mounting);
  return mounting;
}

}  // namespace crewfit
