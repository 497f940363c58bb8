#include "analysis/fit/scene_change.h"

namespace crewfit {
namespace {

bool is_same_place(const Transform& one, const Transform& other) {
  return one.translation == other.translation && one.rotation.coeffs() == other.rotation.coeffs();
}

bool is_same_seat(const PlacedSeat& one, const PlacedSeat& other) {
  return is_same_place(one.world_from_seat, other.world_from_seat) &&
         std::tie(one.seat, one.free_x, one.free_z) == std::tie(other.seat, other.free_x, other.free_z);
}

bool has_same_mechanisms(const Layout& one, const Layout& other) {
  const auto mover_terms = [](const Mover& mover) { return std::tie(mover.part, mover.carrier, mover.assemblies); };
  const auto adjuster_terms = [](const Adjuster& adjuster) { return std::tie(adjuster.axis, adjuster.free); };
  return std::ranges::equal(one.seats, other.seats, is_same_seat) &&
         std::ranges::equal(one.movers, other.movers, {}, mover_terms, mover_terms) &&
         std::ranges::equal(one.adjusters, other.adjusters, {}, adjuster_terms, adjuster_terms) &&
         std::ranges::equal(one.scene.parts, other.scene.parts, {}, &Scene::Part::assembly, &Scene::Part::assembly);
}

bool are_others_as_they_were(const FitTrial& earlier, const FitTrial& later) {
  const World& world = later.world;
  for (std::size_t i = 0; i < world.crew.size(); ++i) {
    if (world.are_alternatives(i, later.member) && world.crew[i].seat == world.crew[later.member].seat) continue;
    const Figure& was = earlier.others.figures[i];
    const Figure& is = later.others.figures[i];
    const Pose before = pose_of(earlier.world.crew[i].body->skeleton, was.posture);
    if (setting_of(was) != setting_of(is) ||
        !std::ranges::equal(before, pose_of(world.crew[i].body->skeleton, is.posture), is_same_place))
      return false;
  }
  return true;
}

/// The sorted parts whose meshes differ.
std::vector<PartId> moved_parts(const Scene& earlier, const Scene& later) {
  std::vector<PartId> moved;
  for (PartId id = 0; std::cmp_less(id, later.parts.size()); ++id) {
    const Mesh& was = *earlier.part(id).mesh;
    const Mesh& is = *later.part(id).mesh;
    if (&was != &is && (was.positions != is.positions || was.triangles != is.triangles)) moved.push_back(id);
  }
  return moved;
}

/// Tells which controls and checks the moved parts affect.
struct Moves {
  std::vector<PartId> parts;

  bool has_any_of(std::span<const PartId> some) const {
    return std::ranges::any_of(some, [&](PartId part) { return std::ranges::binary_search(parts, part); });
  }
  bool is_moved(const Control& was, const Control& is) const {
    return was.position != is.position || was.parts != is.parts || has_any_of(is.parts) ||
           (is.handle && has_any_of(is.handle->parts));
  }
  bool is_moved(std::span<const HeldLimb> was, std::span<const HeldLimb> is) const {
    return !std::ranges::equal(
        was, is, [&](const HeldLimb& one, const HeldLimb& other) { return !is_moved(one.target, other.target); });
  }
  bool is_moved(const Check& was, const Check& is) const {
    return is_moved(was.target, is.target) || (is.seeing && is_moved(*was.seeing, *is.seeing)) ||
           (is.holding && is_moved(*was.holding, *is.holding)) || has_any_of(is.mirror) || is.tool || !is.lifts.empty();
  }
};

int millimetres_over(double metres) { return static_cast<int>(std::ceil(1000 * std::clamp(metres, 0.0, 1.0))); }

/// The distance from `box` to the furthest point of `held`.
double growth_for(const Box& box, const Box& held) {
  return (box.min() - held.min()).cwiseMax(held.max() - box.max()).cwiseMax(0.0).norm();
}

}  // namespace

std::vector<Box> control_boxes(const FitTrial& trial, std::span<const Box> earlier) {
  constexpr double most_growth = 0.12;
  std::vector<Box> boxes;
  const Scene& scene = trial.world.layout->scene;
  for (const Check& check : trial.checks) {
    const Control& control = check.target;
    if (control.name.empty()) continue;
    Box& box = boxes.emplace_back();
    for (const PartId part : control.parts) box.extend(scene.part(part).bounds);
    if (box.isEmpty()) box.extend(control.position.value_or(Vec3::Zero()));
  }
  for (std::size_t i = 0; i < boxes.size() && earlier.size() == boxes.size(); ++i)
    if (growth_for(boxes[i], earlier[i]) < most_growth) boxes[i].extend(earlier[i]);
  return boxes;
}

std::optional<SceneChange> change_between(const FitTrial& earlier, const FitTrial& later) {
  const Layout& before = *earlier.world.layout;
  const Layout& after = *later.world.layout;
  if (!earlier.memo || !has_same_mechanisms(before, after) || !are_others_as_they_were(earlier, later))
    return std::nullopt;
  const Moves moves{moved_parts(before.scene, after.scene)};
  if (moves.is_moved(earlier.world.crew[later.member].holding, later.world.crew[later.member].holding))
    return std::nullopt;

  const std::vector<Box>& boxes = earlier.memo->boxes;
  SceneChange change{std::vector<std::optional<int>>(boxes.size())};
  for (const PartId part : moves.parts) {
    std::vector<double> growths(boxes.size());
    const Box swept = before.scene.part(part).bounds.merged(after.scene.part(part).bounds);
    std::ranges::transform(boxes, growths.begin(), [&](const Box& box) { return growth_for(box, swept); });
    const auto least = std::ranges::min_element(growths);
    if (least == growths.end()) return std::nullopt;
    std::optional<int>& growth = change.growth[static_cast<std::size_t>(least - growths.begin())];
    growth = std::max(growth.value_or(0), millimetres_over(*least));
  }
  std::ranges::transform(boxes, later.memo->boxes, std::back_inserter(change.drift),
                         [](const Box& was, const Box& is) { return millimetres_over(growth_for(was, is)); });
  for (std::size_t i = 0; i < later.checks.size(); ++i)
    if (const Check& check = later.checks[i]; !check.is_of_tasks && !check.is_fit)
      change.is_target_moved.push_back(moves.is_moved(earlier.checks[i], check));
  return change;
}

}  // namespace crewfit
