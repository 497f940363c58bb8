#include "study/fit/design_space.h"

#include <ranges>

#include "analysis/vision/sightlines.h"
#include "core/collision/least_distance.h"
#include "study/compile/part_lookup.h"

namespace crewfit {
namespace {

long whole_millimetres(double metres) { return std::lround(std::floor(1000 * metres + 1e-6)); }

/// Appends each millimetre from 1 to `furthest`, forwards or backwards along a direction.
void add_steps(const Vec3& direction, double sign, double furthest, std::vector<DesignValue>& values) {
  for (long step = 1; step <= whole_millimetres(furthest); ++step) {
    const double amount = sign * static_cast<double>(step) / 1000;
    values.push_back({amount, amount * direction});
  }
}

/// How far the seat can go towards one end, by the order of `travel_end_names`.
double free_travel(const PlacedSeat& seat, std::size_t end) {
  if (end < 2) return end == 0 ? -seat.free_x.low : seat.free_x.high;
  if (seat.free_z.empty()) return end == 2 ? -seat.seat.travel_z.low : seat.seat.travel_z.high;
  return end == 2 ? -std::ranges::min(seat.free_z, {}, &Range::low).low
                  : std::ranges::max(seat.free_z, {}, &Range::high).high;
}

/// From a site to the nearest part that is not one of these.
double gap_to_the_rest(const Layout& layout, std::size_t site, std::span<const PartId> own) {
  const Scene& scene = layout.scene;
  const Control& control = layout.controls[site];
  const Vec3 point = control.position.value_or(
      control.parts.empty() ? Vec3::Zero() : Vec3(scene.part(control.parts[0]).bounds.center()));
  const auto is_other = [&](PartId part) { return std::ranges::count(own, part) == 0; };
  double gap = 10.0;
  for (const auto& tree : scene.assemblies)
    if (const std::optional<SurfaceHit> hit = tree->nearest({point, point}, gap, is_other)) gap = hit->distance;
  return gap;
}

/// Its parts, or else its object if that is a plain shape.
std::vector<PartId> parts_of_site(const Layout& layout, std::size_t site) {
  for (const PlacedObject& object : layout.objects)
    if (!object.model && std::ranges::count(object.controls, site) > 0) return object.parts;
  return layout.controls[site].parts;
}

Stance stance_in_trial(const FitTrial& trial, const World& world, std::size_t person) {
  Frame frame = trial.others;
  set_seat(trial.fittings[person].setting, frame.figures[trial.member]);
  frame.figures[trial.member] = resting_figure(world, frame, trial.member, world.crew[trial.member].sitting);
  return stance_of(world, frame, trial.member);
}

}  // namespace

Vec3 DesignSpace::RigidGroup::shift_in(const Design& design) const {
  Vec3 shift = Vec3::Zero();
  for (const std::size_t change : changes) shift += design[change].shift;
  return shift;
}

Result<DesignSpace> DesignSpace::of(const Study& study, const World& world, std::size_t member, Assets& assets) {
  Result<std::vector<Remedy>> remedies = remedies_of(study, world, member);
  if (!remedies) return remedies.error();
  DesignSpace space;
  space.layout_ = world.layout;
  space.changes_ = study.fit.changes;
  space.remedies_ = std::move(*remedies);
  if (const Status found = space.find_surfaces(study, world, member); !found) return found.error();
  space.find_groups();
  space.find_spaced_pairs();
  for (std::size_t i = 0; i < space.changes_.size(); ++i) {
    if (!space.changes_[i].move.empty())
      space.add_moves(i);
    else if (const Status added = space.add_travel(study, i, assets); !added)
      return added.error();
    // Nobody would have a part changed by less.
    const double least = std::min(0.005, space.changes_[i].range.width() / 2) - 1e-9;
    std::erase_if(space.remedies_[i].values,
                  [&](const DesignValue& one) { return one.amount != 0 && std::abs(one.amount) < least; });
  }
  return space;
}

Status DesignSpace::find_surfaces(const Study& study, const World& world, std::size_t member) {
  const Member& who = world.crew[member];
  const PlacedSeat* const seat = who.seat ? &layout_->seats[*who.seat] : nullptr;
  const Vec3 shoulder = seat != nullptr ? Vec3(seat->world_from_seat * seat->seat.sit_point + Vec3(0, 0, 0.6))
                                        : Vec3(who.position + Vec3(0, 0, 1.4));
  surfaces_.resize(changes_.size());
  for (std::size_t i = 0; i < changes_.size(); ++i) {
    const std::vector<Reference>& names = changes_[i].on.empty() ? changes_[i].off : changes_[i].on;
    if (names.empty()) continue;
    std::vector<PartId> parts;
    for (const Reference& name : names) {
      const Result<std::vector<PartId>> some = PartLookup(study, layout_->objects, nullptr).anywhere(name);
      if (!some) return some.error();
      parts.insert(parts.end(), some->begin(), some->end());
    }
    surfaces_[i] = MountingSurface::under(*layout_, remedies_[i], parts, shoulder);
    if (!surfaces_[i])
      return error_at(study, names[0].origin, fmt::format("{} is not on {}", changes_[i].move[0].text, names[0].text));
  }
  return Done{};
}

void DesignSpace::find_groups() {
  const auto changes_with = [&](const auto& item, auto Remedy::* list) {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < remedies_.size(); ++i)
      if (std::ranges::count(remedies_[i].*list, item) > 0) found.push_back(i);
    return found;
  };
  const auto add = [&](const std::vector<std::size_t>& changes, const Remedy& members) {
    groups_.push_back({changes, members, {layout_->scene, members.parts, bare_sites(*layout_, members)}});
  };
  for (const Remedy& remedy : remedies_) movable_.insert(remedy.parts.begin(), remedy.parts.end());
  std::map<std::vector<std::size_t>, Remedy> by_changes;
  for (const PartId part : movable_) by_changes[changes_with(part, &Remedy::parts)].parts.push_back(part);
  for (const auto& [changes, members] : by_changes) add(changes, members);
  for (const Control& control : layout_->controls)
    if (control.parts.empty()) add(changes_with(control.name, &Remedy::sites), {.sites = {control.name}});
}

void DesignSpace::find_spaced_pairs() {
  for (std::size_t change = 0; change < changes_.size(); ++change)
    for (std::size_t own = 0; own < groups_.size() && !changes_[change].on.empty(); ++own)
      for (std::size_t other = 0; other < groups_.size() && groups_[own].is_moved_by(change); ++other) {
        // A group that holds the surface itself is no neighbour.
        if (groups_[other].is_moved_by(change) || surfaces_[change]->is_among(groups_[other].members.parts)) continue;
        const auto boxes = [&](std::size_t i) { return surfaces_[change]->boxes_of(*layout_, groups_[i].members); };
        pairs_.push_back({change, {own, other}, {boxes(own), boxes(other)}});
      }
}

void DesignSpace::add_moves(std::size_t change) {
  const ChangeSpec& spec = changes_[change];
  Remedy& remedy = remedies_[change];
  const MovedGroup group(layout_->scene, remedy.parts, bare_sites(*layout_, remedy));
  if (!spec.on.empty()) {
    remedy.values = surfaces_[change]->places(*layout_, remedy, spec.range.high, spec.spacing,
                                              [&](PartId part) { return is_fixed(part) && group.is_obstacle(part); });
    stops_.push_back({change, spec.on[0].text});
    return;
  }
  const Vec3 direction = spec.off.empty() ? spec.along : surfaces_[change]->normal();
  remedy.values.resize(1);
  for (const double end : {spec.range.low, spec.range.high}) {
    if (end == 0) continue;
    const double sign = std::copysign(1.0, end);
    const auto [run, part] = group.free_run(Vec3::Zero(), sign * direction, std::abs(end));
    add_steps(direction, sign, run, remedy.values);
    if (part != no_part)
      stops_.push_back(
          {change, layout_->scene.part(part).full_name(), sign * static_cast<double>(whole_millimetres(run)) / 1000});
  }
}

Status DesignSpace::add_travel(const Study& study, std::size_t change, Assets& assets) {
  const ChangeSpec& spec = changes_[change];
  Design longest(changes_.size());
  longest[change].amount = spec.range.high;
  const Result<CompiledStudy> compiled = compile(changed_by(study, longest), assets);
  if (!compiled) return compiled.error();
  const PlacedSeat& seat = *find_named(compiled->world.layout->seats, spec.seat.text);
  const double room = free_travel(seat, spec.end) - free_travel(*find_named(layout_->seats, spec.seat.text), spec.end);
  const bool is_stopped = !seat.stoppers.empty() && room < spec.range.high - 0.002;
  std::vector<DesignValue>& values = remedies_[change].values;
  values.resize(1);
  add_steps(Vec3::UnitX(), 1.0, is_stopped ? room : spec.range.high, values);
  for (const PartId part : seat.stoppers)
    if (is_stopped) stops_.push_back({change, layout_->scene.part(part).full_name(), values.back().amount});
  return Done{};
}

void DesignSpace::keep_in_sight(const FitTrial& trial, std::span<const Participant> people) {
  for (std::size_t k = 0; k < trial.checks.size(); ++k) {
    const Check& check = trial.checks[k];
    if (!check.seeing && (check.kind->target != TargetUse::seen || !check.mirror.empty())) continue;
    const Control& seen = check.seeing ? *check.seeing : check.target;
    std::vector<std::pair<double, std::size_t>> by_stature;
    for (std::size_t i = 0; i < people.size(); ++i)
      if (const double stature = people[i].dimensions["stature"];
          trial.fittings[i].summaries[k].verdict == Verdict::pass && stature > 0)
        by_stature.emplace_back(stature, i);
    if (by_stature.empty()) continue;
    for (const std::size_t person : {std::ranges::min(by_stature).second, std::ranges::max(by_stature).second}) {
      World world = trial.world;
      world.crew[trial.member].body = body_for(people[person], world.crew[trial.member]);
      const Stance stance = stance_in_trial(trial, world, person);
      const Vec3 eye = point_between_eyes(stance.pose);
      for (Remedy& remedy : remedies_) {
        if (std::ranges::count(remedy.sites, seen.name) == 0) continue;
        const Sightlines sight(stance, layout_->scene, remedy.parts);
        const Vec3 point = seen.point_for(eye) + 0.003 * (eye - seen.point_for(eye)).normalized();
        const auto hides = [&](const DesignValue& value) {
          return sight.first_along({eye, point + value.shift}).has_value();
        };
        if (!hides({})) std::erase_if(remedy.values, hides);
      }
    }
  }
}

bool DesignSpace::keeps_spacing(const SpacedPair& pair, const Design& design) const {
  const Vec3 shift = groups_[pair.groups[0]].shift_in(design) - groups_[pair.groups[1]].shift_in(design);
  const Vec3 in_axes = surfaces_[pair.change]->in_axes(shift);
  if (shift.isZero(0.0)) return true;
  for (const Box& own : pair.boxes[0])
    for (const Box& other : pair.boxes[1])
      if (own.translated(in_axes).exteriorDistance(other) < changes_[pair.change].spacing) return false;
  return true;
}

bool DesignSpace::has_room(const RigidGroup& group, const Design& design) const {
  const Vec3 shift = group.shift_in(design);
  for (const RigidGroup& other : groups_)
    if (const Vec3 relative = shift - other.shift_in(design);
        !relative.isZero(0.0) && group.shape.crosses(other.shape, relative))
      return false;
  const PartFilter fixed = [&](PartId part) { return is_fixed(part); };
  // Each change was given room from where things stand. One that follows another needs room from where that one ends.
  Vec3 from = Vec3::Zero();
  for (const bool is_on_a_surface : {true, false})
    for (const std::size_t change : group.changes) {
      const Vec3& leg = design[change].shift;
      if (changes_[change].on.empty() == is_on_a_surface || leg.isZero(0.0)) continue;
      if (!from.isZero(0.0) && group.shape.free_run(from, leg.normalized(), leg.norm(), fixed).first < leg.norm())
        return false;
      from += leg;
    }
  return group.shape.obstacle_at(shift, fixed) == no_part;
}

bool DesignSpace::is_buildable(const Design& design, std::size_t changed) const {
  const auto is_moved = [&](std::size_t group) { return groups_[group].is_moved_by(changed); };
  return std::ranges::all_of(pairs_,
                             [&](const SpacedPair& pair) {
                               return std::ranges::none_of(pair.groups, is_moved) || keeps_spacing(pair, design);
                             }) &&
         std::ranges::all_of(
             groups_, [&](const RigidGroup& group) { return !group.is_moved_by(changed) || has_room(group, design); });
}

bool DesignSpace::is_buildable(const Design& design) const {
  return std::ranges::all_of(std::views::iota(std::size_t{0}, design.size()),
                             [&](std::size_t change) { return is_buildable(design, change); });
}

std::optional<double> DesignSpace::boss_height(const Design& design, const Layout& after, std::size_t site) const {
  // A control that was further than this from all else was not mounted on any of it.
  constexpr double tallest_control = 0.15;
  std::vector<PartId> moved;
  std::optional<double> stated;
  bool is_moved_freely = false;
  for (std::size_t i = 0; i < design.size(); ++i) {
    if (design[i].amount == 0 || std::ranges::count(remedies_[i].sites, layout_->controls[site].name) == 0) continue;
    moved.insert(moved.end(), remedies_[i].parts.begin(), remedies_[i].parts.end());
    stated = stated.value_or(0.0) + (changes_[i].off.empty() ? 0.0 : design[i].amount);
    is_moved_freely |= !surfaces_[i];
  }
  if (!is_moved_freely) return stated;
  const double gap = gap_to_the_rest(*layout_, site, moved);
  return gap < tallest_control ? gap_to_the_rest(after, site, moved) - gap : 0.0;
}

double DesignSpace::gap_left_under(const Design& design, std::size_t site) const {
  constexpr double touching = 0.002;
  const Scene& scene = layout_->scene;
  std::vector<ShiftedMesh> own;
  Box bounds;
  for (const PartId part : parts_of_site(*layout_, site)) {
    own.push_back({scene.part(part).mesh.get()});
    bounds.extend(scene.part(part).bounds);
  }
  std::optional<double> least;
  for (const RigidGroup& group : groups_)
    for (const PartId id : group.members.parts) {
      const Scene::Part& part = scene.part(id);
      const auto gap_at = [&](const Vec3& shift) {
        const Segment line = least_distance(own, std::array{ShiftedMesh{part.mesh.get(), shift}}).value_or(Segment{});
        return (line.to - line.from).norm();
      };
      // What a control stands on touches it, and is larger.
      if (grown(bounds, touching).intersects(part.bounds) && part.bounds.diagonal().norm() > bounds.diagonal().norm() &&
          gap_at(Vec3::Zero()) <= touching)
        least = std::min(least.value_or(any_depth), gap_at(group.shift_in(design)));
    }
  return least.value_or(0.0);
}

std::vector<Boss> DesignSpace::bosses(const Design& design, const Layout& after) const {
  constexpr double lowest_boss = 0.003;
  std::vector<Boss> found;
  for (std::size_t site = 0; site < layout_->controls.size(); ++site) {
    const std::optional<double> if_moved = boss_height(design, after, site);
    if (const double height = if_moved ? *if_moved : gap_left_under(design, site); height >= lowest_boss)
      found.push_back({layout_->controls[site].name, height});
  }
  return found;
}

}  // namespace crewfit
