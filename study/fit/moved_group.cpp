#include "study/fit/moved_group.h"

#include "core/collision/least_distance.h"
#include "core/optimise/bisection.h"

namespace crewfit {
namespace {

/// Whether the other part touches this one, and is much smaller.
bool carries(const Scene::Part& part, const Scene::Part& other) {
  constexpr double touching = 0.002;
  if (!grown(part.bounds, touching).intersects(other.bounds) ||
      other.bounds.diagonal().norm() > 0.6 * part.bounds.diagonal().norm())
    return false;
  const std::optional<Segment> gap =
      least_distance(std::array{ShiftedMesh{part.mesh.get()}}, std::array{ShiftedMesh{other.mesh.get()}});
  return gap && (gap->to - gap->from).norm() <= touching;
}

}  // namespace

MovedGroup::MovedGroup(const Scene& scene, std::span<const PartId> parts, std::vector<Vec3> sites)
    : scene_(scene), own_(parts.begin(), parts.end()), points_(std::move(sites)) {
  std::vector<PartMesh> meshes;
  for (const PartId id : own_) {
    const Scene::Part& part = scene_.part(id);
    meshes.push_back({id, part.mesh.get()});
    // A little inside, so that a corner that slides along a surface does not meet it.
    for (const Vec3f& corner : part.mesh->positions)
      points_.emplace_back(corner.cast<double>() + 0.001 * (part.bounds.center() - corner.cast<double>()).cwiseSign());
  }
  tree_ = TriangleTree(meshes);
  for (const auto& tree : scene_.assemblies)
    for (const PartId part : tree->crossed_by(tree_, {})) mounting_.insert(part);
  for (PartId part = 0; part < std::ssize(scene_.parts); ++part)
    if (!own_.contains(part) &&
        std::ranges::any_of(own_, [&](PartId own) { return carries(scene_.part(own), scene_.part(part)); }))
      fittings_.push_back(part);
}

PartId MovedGroup::obstacle_at(const Vec3& shift, const PartFilter& filter) const {
  for (const auto& tree : scene_.assemblies)
    for (const PartId part : tree->crossed_by(tree_, translation(shift)))
      if (is_obstacle(part) && (!filter || filter(part))) return part;
  return no_part;
}

bool MovedGroup::crosses(const MovedGroup& other, const Vec3& shift) const {
  return std::ranges::any_of(other.tree_.crossed_by(tree_, translation(shift)),
                             [&](PartId part) { return is_obstacle(part); });
}

std::pair<double, PartId> MovedGroup::free_run(const Vec3& from, const Vec3& way, double most,
                                               const PartFilter& filter) const {
  constexpr double step = 0.01;
  std::pair run(most, no_part);
  const auto counts = [&](PartId part) { return is_obstacle(part) && (!filter || filter(part)); };
  // A fitting that is ahead of it, as a display is on a panel, would be buried.
  for (const PartId part : fittings_)
    if (const Vec3 centre = scene_.part(part).bounds.center() - from;
        (!filter || filter(part)) && tree_.cast({centre, centre - most * way}) &&
        !tree_.cast({centre, centre + tree_.bounds().diagonal().norm() * way}))
      return {0.0, part};
  // Rays find the thin walls that steps would pass, and steps find the edges that rays would.
  for (const Vec3& point : points_)
    for (const auto& tree : scene_.assemblies)
      if (const auto hit = tree->cast({point + from + 0.0005 * way, point + from + (run.first + 0.0015) * way}, counts))
        run = {std::min(run.first, std::max(hit->distance - 0.001, 0.0)), hit->part};
  const auto met_at = [&](double by) { return obstacle_at(from + way * by, filter); };
  const auto stop = first_stop(0.0, run.first, step, 0.0005, [&](double by) { return met_at(by) == no_part; });
  return stop ? std::pair(stop->first, met_at(stop->second)) : run;
}

}  // namespace crewfit
