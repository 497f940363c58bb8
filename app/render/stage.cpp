#include "app/render/stage.h"

#include <fmt/format.h>

#include "study/output/wording.h"

namespace crewfit {
namespace {

DrawList::Item item_of(Mesh mesh, DrawList::Finish finish, PartId part) {
  const Box bounds = bounds_of(mesh);
  return {.mesh = std::make_shared<const Mesh>(std::move(mesh)), .bounds = bounds, .finish = finish, .part = part};
}

DrawList::Lines floor_grid(double height, const Vec3& near) {
  constexpr int half = 6;
  constexpr double spacing = 0.5;
  const Vec3 centre(std::round(near.x()), std::round(near.y()), height - 0.001);
  DrawList::Lines grid{.colour = {0.78F, 0.81F, 0.85F}};
  for (int i = -half; i <= half; ++i)
    for (const Vec3& end : {Vec3(i, -half, 0), Vec3(i, half, 0), Vec3(-half, i, 0), Vec3(half, i, 0)})
      grid.ends.emplace_back((centre + end * spacing).cast<float>());
  return grid;
}

/// The console or panel that holds a target stays when the cabin round it is cut away, and what blocks it is tinted.
void keep_near_target(const CheckResult& result, DrawList& list) {
  for (DrawList::Item& item : list.items) {
    const bool blocks = result.cause == Cause::blocked && item.part == result.blocking_part;
    if (blocks) item.tint = {0.95F, 0.55F, 0.1F, 0.5F};
    const bool is_near = item.bounds.exteriorDistance(Vec3(result.target - item.shift)) < 0.1;
    if ((blocks || is_near) && item.bounds.sizes().y() < 0.5 && item.bounds.sizes().z() < 0.8) item.is_cut = false;
  }
}

void add_corners(const Box& box, const Vec3& shift, std::vector<Vec3>& points) {
  for (int corner = 0; corner < 8; ++corner)
    points.emplace_back(box.corner(static_cast<Box::CornerType>(corner)) + shift);
}

}  // namespace

Colour colour_of(Verdict verdict) {
  constexpr std::array<Colour, 3> colours{{{0.10F, 0.62F, 0.32F}, {0.86F, 0.16F, 0.13F}, {0.88F, 0.58F, 0.05F}}};
  return colours[index_of(verdict)];
}

std::vector<std::size_t> Stage::members_shown(const Showing& showing) const {
  std::vector<std::size_t> shown;
  if (showing.member) shown.push_back(*showing.member);
  for (std::size_t i = 0; i < run_->world().crew.size() && !showing.alone; ++i)
    if (std::ranges::none_of(shown, [&](std::size_t other) { return run_->world().are_alternatives(i, other); }))
      shown.push_back(i);
  return shown;
}

std::vector<std::size_t> Stage::members_marked(const Showing& showing) const {
  return showing.member ? std::vector{*showing.member} : members_shown(showing);
}

std::optional<std::size_t> Stage::check_held_by(std::size_t member, const Showing& showing) const {
  return showing.check && run_->compiled.checks[*showing.check].member == member ? showing.check : std::nullopt;
}

const Posture& Stage::posture_of(std::size_t member, std::optional<std::size_t> check) const {
  return check ? run_->assessment.results[*check].posture : run_->assessment.frame.figures[member].posture;
}

CrewSpace Stage::space_of(const Showing& showing) const {
  CrewSpace space;
  for (const std::size_t member : members_shown(showing)) {
    const Pose pose = pose_of(run_->world().crew[member].body->skeleton, posture_of(member, {}));
    const Vec3 left = pose[Joint::humanoid_root].rotation * Vec3::UnitY();
    if (space.box.isEmpty()) space.heading = about_z(std::atan2(-left.x(), left.y()));
    for (const Side side : both_sides)
      for (const Joint joint : {Joint::l_shoulder, Joint::l_hip, Joint::l_eyeball_joint})
        space.box.extend(space.heading.conjugate() * pose[on_side(joint, side)].translation);
    for (const Joint joint : {Joint::l_knee, Joint::r_knee}) {
      const Vec3 knee = space.heading.conjugate() * pose[joint].translation;
      space.box.extend(Vec3(knee.x() + 0.1, space.box.center().y(), knee.z()));
    }
  }
  return space;
}

const DrawList::Item& Stage::figure(std::size_t member, std::optional<std::size_t> check) {
  DrawList::Item& item = figures_[{member, check}];
  if (!item.mesh)
    item = item_of(figure_mesh(*run_, member, posture_of(member, check)), DrawList::Finish::solid,
                   part_for_member(member));
  return item;
}

const DrawList::Item& Stage::envelope(std::size_t member, Side side) {
  DrawList::Item& item = envelopes_[{member, side}];
  if (!item.mesh) item = item_of(envelope_mesh(*run_, member, side), DrawList::Finish::shell, no_part);
  return item;
}

void Stage::prepare(const Showing& showing) { describe(showing, {}); }

void Stage::add_scene(const Showing& showing, DrawList& list) const {
  const World& world = run_->world();
  const Layout& layout = *world.layout;
  const std::vector<std::size_t> shown = members_shown(showing);
  for (const Scene::Part& part : layout.scene.parts) {
    const auto is_sat_in = [&](std::size_t member) {
      return layout.seats_of_assembly[part.assembly] == std::vector{world.crew[member].seat.value_or(SIZE_MAX)};
    };
    list.items.push_back({.mesh = part.mesh,
                          .bounds = part.bounds,
                          .shift = assembly_shift(world, run_->assessment.frame, part.assembly, showing.member),
                          .finish = part.see_through ? DrawList::Finish::glass : DrawList::Finish::solid,
                          .is_cut = std::ranges::none_of(shown, is_sat_in),
                          .part = static_cast<PartId>(list.items.size())});
  }
  // Failures last: a control that two people share is red if either misses it.
  const std::vector<std::size_t> marked = members_marked(showing);
  for (const Verdict verdict : {Verdict::pass, Verdict::unsolved, Verdict::fail})
    for (std::size_t i = 0; i < run_->compiled.checks.size(); ++i) {
      const ReachCheck& check = run_->compiled.checks[i];
      if (run_->assessment.results[i].verdict != verdict || std::ranges::count(marked, check.member) == 0) continue;
      for (const PartId part : check.target.parts) {
        DrawList::Item& item = list.items[static_cast<std::size_t>(part)];
        if (item.bounds.sizes().maxCoeff() > 0.6) continue;
        item.tint = colour_of(verdict);
        item.tint.alpha = 0.6F;
        item.is_cut = false;
      }
    }
  if (showing.check) keep_near_target(run_->assessment.results[*showing.check], list);
  if (showing.selected >= 0) list.items[static_cast<std::size_t>(showing.selected)].tint = {1.0F, 0.82F, 0.2F, 0.6F};
}

void Stage::add_markers(const Showing& showing, DrawList& list) const {
  const std::vector<std::size_t> marked = members_marked(showing);
  for (std::size_t i = 0; i < run_->compiled.checks.size(); ++i) {
    const ReachCheck& check = run_->compiled.checks[i];
    const CheckResult& result = run_->assessment.results[i];
    if (std::ranges::count(marked, check.member) == 0 || showing.check.value_or(i) != i) continue;
    const bool is_labelled = result.verdict != Verdict::pass || showing.check;
    list.markers.push_back(
        {result.target, result.verdict, is_labelled ? check.name + " " + margin_text(result) : "", i});
  }
  for (const std::size_t member : showing.check ? std::vector<std::size_t>{} : marked) {
    std::vector<std::string_view> regions;
    for (const Overlap& overlap : run_->assessment.overlaps[member]) {
      if (std::ranges::count(regions, overlap.region) > 0 || regions.size() == 3) continue;
      regions.push_back(overlap.region);
      list.markers.push_back({overlap.point,
                              Verdict::unsolved,
                              fmt::format("{} overlaps {:.0f} mm", spaced(overlap.region), overlap.depth * 1000),
                              {}});
    }
  }
  std::ranges::stable_sort(list.markers, {}, &DrawList::Marker::verdict);
}

DrawList Stage::describe(const Showing& showing, const Camera& camera) {
  DrawList list;
  add_scene(showing, list);
  const std::vector<std::size_t> shown = members_shown(showing);
  if (showing.cut_away) list.cuts = cuts_for(space_of(showing), camera, shown.size() == 1);
  list.lines.push_back(section_lines(list));
  if (const std::optional<double> floor = run_->world().layout->scene.floor)
    list.lines.push_back(floor_grid(*floor, camera.target));
  for (const std::size_t member : shown) list.items.push_back(figure(member, check_held_by(member, showing)));
  for (const std::size_t member : showing.envelopes ? members_marked(showing) : std::vector<std::size_t>{})
    for (const Side side : both_sides) list.items.push_back(envelope(member, side));
  add_markers(showing, list);
  return list;
}

Camera Stage::camera_for(const Showing& showing, Viewpoint viewpoint, double aspect) {
  constexpr std::array<std::pair<double, double>, 4> directions{{{112, 17}, {90, 0}, {0, 0}, {180, 90}}};
  auto [yaw, pitch] = directions[index_of(viewpoint)];
  if (showing.check && viewpoint == Viewpoint::oblique &&
      side_of(run_->compiled.checks[*showing.check].limb) == Side::right)
    yaw = -yaw;
  const Vec3 ahead = space_of(showing).heading * Vec3::UnitX();
  Camera camera{.yaw = std::atan2(ahead.y(), ahead.x()) + radians(yaw),
                .pitch = radians(pitch),
                .orthographic = viewpoint != Viewpoint::oblique};

  const DrawList list = describe(showing, camera);
  std::vector<Vec3> points;
  for (const DrawList::Item& item : list.items) {
    if (item.part >= 0 && !run_->world().crew.empty()) continue;
    if (item.part >= 0) add_corners(item.bounds, item.shift, points);
    const double room = item.finish == DrawList::Finish::shell ? 0.0 : 0.09;
    for (std::size_t i = 0; item.part < 0 && i < item.mesh->positions.size(); i += 40)
      add_corners(Box(Vec3::Constant(-room), Vec3::Constant(room)), item.mesh->positions[i].cast<double>(), points);
  }
  // A control far out of reach would leave the person a speck.
  const Vec3 first = points.empty() ? Vec3::Zero() : points.front();
  for (const DrawList::Marker& marker : list.markers)
    if ((marker.point - first).norm() < 2.5)
      add_corners(Box(Vec3::Constant(-0.07), Vec3::Constant(0.07)), marker.point, points);
  camera.frame(points, aspect);
  return camera;
}

}  // namespace crewfit
