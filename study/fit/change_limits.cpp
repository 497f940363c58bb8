#include "study/fit/change_limits.h"

#include <set>

#include "core/optimise/bisection.h"

namespace crewfit {
namespace {

/// The parts and sites that one remedy moves, against the rest of the scene.
class MovedGroup {
 public:
  MovedGroup(const Layout& layout, const Remedy& remedy)
      : scene_(layout.scene), own_(remedy.parts.begin(), remedy.parts.end()) {
    std::vector<PartMesh> meshes;
    for (const PartId id : own_) {
      const Scene::Part& part = scene_.part(id);
      meshes.push_back({id, part.mesh.get()});
      // A little inside, so that a corner that slides along a surface does not meet it.
      for (const Vec3f& corner : part.mesh->positions)
        points_.emplace_back(corner.cast<double>() +
                             0.001 * (part.bounds.center() - corner.cast<double>()).cwiseSign());
    }
    tree_ = TriangleTree(meshes);
    for (const std::string& name : remedy.sites)
      if (const Control& site = *find_named(layout.controls, name); own_.empty() && site.position)
        points_.push_back(*site.position);
    mounting_ = crossed_at(Vec3::Zero());
  }

  /// The other parts that it is sunk in where it stands.
  const std::set<PartId>& mounting() const { return mounting_; }

  /// How far it can go along `way`, up to `most`, and the part that stops it. What it is sunk in does not.
  std::pair<double, PartId> free_run(const Vec3& way, double most) const {
    constexpr double step = 0.01;
    std::pair run(most, no_part);
    const auto is_obstacle = [&](PartId part) { return !own_.contains(part) && !mounting_.contains(part); };
    // Rays find the thin walls that steps would pass, and steps find the edges that rays would.
    for (const Vec3& point : points_)
      for (const auto& tree : scene_.assemblies)
        if (const auto hit = tree->cast({point + 0.0005 * way, point + (run.first + 0.0015) * way}, is_obstacle))
          run = {std::min(run.first, std::max(hit->distance - 0.001, 0.0)), hit->part};
    const auto obstacle_at = [&](double by) {
      const std::set<PartId> parts = crossed_at(way * by);
      const auto found = std::ranges::find_if(parts, is_obstacle);
      return found == parts.end() ? no_part : *found;
    };
    for (int i = 0; i * step < run.first; ++i) {
      const Range next{i * step, std::min((i + 1) * step, run.first)};
      if (const PartId part = obstacle_at(next.high); part != no_part)
        return {bisect_to_width(next, 0.0005, [&](double by) { return obstacle_at(by) == no_part; }).low, part};
    }
    return run;
  }

 private:
  std::set<PartId> crossed_at(const Vec3& shift) const {
    std::set<PartId> parts;
    for (const auto& tree : scene_.assemblies)
      for (const PartId part : tree->crossed_by(tree_, translation(shift)))
        if (!own_.contains(part)) parts.insert(part);
    return parts;
  }

  const Scene& scene_;
  std::set<PartId> own_;
  std::set<PartId> mounting_;
  TriangleTree tree_;
  std::vector<Vec3> points_;
};

double whole_millimetres(double metres) { return std::floor(1000 * metres + 1e-6) / 1000; }

void limit_move(const Layout& layout, std::size_t change, Remedy& remedy, std::vector<ChangeStop>& stops) {
  const MovedGroup group(layout, remedy);
  for (double* const end : {&remedy.range.low, &remedy.range.high}) {
    if (*end == 0) continue;
    const double sign = std::copysign(1.0, *end);
    const auto [run, part] = group.free_run(sign * remedy.direction, std::abs(*end));
    if (part == no_part) continue;
    *end = sign * whole_millimetres(run);
    stops.push_back({change, layout.scene.part(part).full_name(), *end});
  }
}

/// How far the seat can go towards one end, by the order of `travel_end_names`.
double free_travel(const PlacedSeat& seat, std::size_t end) {
  if (end < 2) return end == 0 ? -seat.free_x.low : seat.free_x.high;
  if (seat.free_z.empty()) return end == 2 ? -seat.seat.travel_z.low : seat.seat.travel_z.high;
  return end == 2 ? -std::ranges::min(seat.free_z, {}, &Range::low).low
                  : std::ranges::max(seat.free_z, {}, &Range::high).high;
}

/// From a site to the nearest part that the remedy does not move.
double gap_to_the_rest(const Layout& layout, const Remedy& remedy, const std::string& site) {
  const Scene& scene = layout.scene;
  const Control& control = *find_named(layout.controls, site);
  const Vec3 point = control.position.value_or(
      control.parts.empty() ? Vec3::Zero() : Vec3(scene.part(control.parts[0]).bounds.center()));
  const auto stays = [&](PartId part) { return std::ranges::count(remedy.parts, part) == 0; };
  double gap = 10.0;
  for (const auto& tree : scene.assemblies)
    if (const std::optional<SurfaceHit> hit = tree->nearest({point, point}, gap, stays)) gap = hit->distance;
  return gap;
}

}  // namespace

Result<std::vector<ChangeStop>> limit_to_free_space(const Study& study, const Layout& layout, Assets& assets,
                                                    std::span<Remedy> remedies) {
  std::vector<ChangeStop> stops;
  for (std::size_t i = 0; i < remedies.size(); ++i) {
    const ChangeSpec& change = study.fit.changes[i];
    if (!change.move.empty()) {
      limit_move(layout, i, remedies[i], stops);
      continue;
    }
    std::vector<double> amounts(remedies.size());
    amounts[i] = change.range.high;
    const Result<CompiledStudy> longest = compile(changed_by(study, amounts), assets);
    if (!longest) return longest.error();
    const PlacedSeat& seat = *find_named(longest->world.layout->seats, change.seat.text);
    const double room = whole_millimetres(free_travel(seat, change.end) -
                                          free_travel(*find_named(layout.seats, change.seat.text), change.end));
    if (seat.stoppers.empty() || room > change.range.high - 0.002) continue;
    remedies[i].range.high = std::max(room, 0.0);
    for (const PartId part : seat.stoppers)
      stops.push_back({i, layout.scene.part(part).full_name(), remedies[i].range.high});
  }
  return stops;
}

std::vector<ChangeStop> clashes(const Layout& before, const Layout& after, std::span<const Remedy> remedies) {
  std::vector<ChangeStop> found;
  for (std::size_t i = 0; i < remedies.size(); ++i) {
    if (remedies[i].parts.empty()) continue;
    const MovedGroup was(before, remedies[i]);
    const MovedGroup moved(after, remedies[i]);
    for (const PartId part : moved.mounting())
      if (!was.mounting().contains(part)) found.push_back({i, after.scene.part(part).full_name()});
  }
  return found;
}

std::vector<Boss> bosses(const Layout& before, const Layout& after, std::span<const Remedy> remedies) {
  // A control that was further than this from all that stays was not mounted on any of it.
  constexpr double tallest_control = 0.15;
  constexpr double lowest_boss = 0.003;
  std::vector<Boss> found;
  for (const Remedy& remedy : remedies)
    for (const std::string& name : remedy.sites) {
      const double gap = gap_to_the_rest(before, remedy, name);
      const double height = gap_to_the_rest(after, remedy, name) - gap;
      if (gap < tallest_control && height >= lowest_boss && std::ranges::count(found, name, &Boss::control) == 0)
        found.push_back({name, height});
    }
  return found;
}

}  // namespace crewfit
