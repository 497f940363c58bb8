#include "study/fit/design_space.h"

#include <numeric>
#include <ranges>

#include "analysis/vision/sightlines.h"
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

/// A plain shape, other than the surface, whose site the remedy moves without it. Null if there is none.
const PlacedObject* shape_left_behind(const Layout& layout, const Remedy& remedy, std::span<const PartId> surface) {
  const auto is_moved = [&](std::size_t site) {
    return std::ranges::count(remedy.sites, layout.controls[site].name) > 0;
  };
  for (const PlacedObject& object : layout.objects)
    if (!object.model && !object.parts.empty() && std::ranges::any_of(object.controls, is_moved) &&
        std::ranges::count(remedy.parts, object.parts[0]) + std::ranges::count(surface, object.parts[0]) == 0)
      return &object;
  return nullptr;
}

/// Those beyond whom, in stature, there is this share of the people's weight.
std::vector<std::size_t> shortest_and_tallest(std::span<const Participant> people, double tail) {
  std::vector<std::size_t> order(people.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return std::fmax(people[i].dimensions["stature"], 0.0); });
  double total = 0.0;
  for (const Participant& person : people) total += person.weight;
  std::vector<std::size_t> found;
  for (int end = 0; end < 2 && !people.empty(); ++end, std::ranges::reverse(order)) {
    double passed = 0.0;
    found.push_back(*std::ranges::find_if(order, [&](std::size_t i) {
      passed += people[i].weight;
      return passed >= tail * total;
    }));
  }
  return found;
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
    if (const PlacedObject* const owner = shape_left_behind(*layout_, remedies_[i], parts))
      return error_at(study, changes_[i].move[0].origin,
                      fmt::format(R"(a site would move without its shape; move "{}" instead)", owner->name));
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

void DesignSpace::keep_in_sight_of(const Stance& stance, const Control& seen) {
  const Vec3 eye = point_between_eyes(stance.pose);
  const Vec3 point = seen.point_for(eye) + 0.003 * (eye - seen.point_for(eye)).normalized();
  // Both eyes must see it, and not only through a slit.
  const Vec3 up(0, 0, 0.02);
  const std::array<Vec3, 4> eyes{stance.pose[Joint::l_eyeball_joint].translation,
                                 stance.pose[Joint::r_eyeball_joint].translation, eye + up, eye - up};
  for (std::size_t i = 0; i < remedies_.size(); ++i) {
    Remedy& remedy = remedies_[i];
    if (changes_[i].on.empty() || std::ranges::count(remedy.sites, seen.name) == 0) continue;
    const Sightlines sight(stance, layout_->scene, remedy.parts);
    const auto hides = [&](const DesignValue& value) {
      return std::ranges::any_of(
          eyes, [&](const Vec3& from) { return sight.first_along({from, point + value.shift}).has_value(); });
    };
    if (std::ranges::all_of(remedy.values, hides)) continue;
    std::erase_if(remedy.values, hides);
    remedy.is_kept_in_sight = true;
  }
}

void DesignSpace::keep_in_sight(const FitTrial& trial, std::span<const Participant> people, double tail) {
  const auto must_see = [](const Check& check) {
    return check.seeing || (check.kind->target == TargetUse::seen && check.mirror.empty());
  };
  for (const std::size_t person : shortest_and_tallest(people, tail)) {
    World world = trial.world;
    world.crew[trial.member].body = body_for(people[person], world.crew[trial.member]);
    const Stance stance = stance_in_trial(trial, world, person);
    for (const Check& check : trial.checks | std::views::filter(must_see))
      keep_in_sight_of(stance, check.seeing ? *check.seeing : check.target);
  }
}

Design DesignSpace::cheapest() const {
  Design design(remedies_.size());
  for (std::size_t i = 0; i < design.size(); ++i) {
    std::vector<DesignValue> values = remedies_[i].values;
    std::ranges::stable_sort(values, {}, [](const DesignValue& value) { return std::abs(value.amount); });
    const auto can_take = [&](const DesignValue& value) {
      design[i] = value;
      return is_buildable(design, i);
    };
    if (std::ranges::none_of(values, can_take)) design[i] = {};
  }
  return design;
}

bool DesignSpace::keeps_spacing(const SpacedPair& pair, const Design& design) const {
  const Vec3 shift = groups_[pair.groups[0]].shift_in(design) - groups_[pair.groups[1]].shift_in(design);
  const Vec3 in_axes = surfaces_[pair.change]->in_axes(shift);
  const auto parts_them = [&](std::size_t change) {
    return design[change].amount != 0 &&
           groups_[pair.groups[0]].is_moved_by(change) != groups_[pair.groups[1]].is_moved_by(change);
  };
  if (std::ranges::none_of(pair.groups,
                           [&](std::size_t group) { return std::ranges::any_of(groups_[group].changes, parts_them); }))
    return true;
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

double DesignSpace::boss_height(const Design& design, const Layout& after, std::size_t site) const {
  // A control that was further than this from all else was not mounted on any of it.
  constexpr double tallest_control = 0.15;
  std::vector<PartId> moved;
  double stated = 0.0;
  bool is_moved_freely = false;
  for (std::size_t i = 0; i < design.size(); ++i) {
    if (design[i].amount == 0 || std::ranges::count(remedies_[i].sites, layout_->controls[site].name) == 0) continue;
    moved.insert(moved.end(), remedies_[i].parts.begin(), remedies_[i].parts.end());
    stated += changes_[i].off.empty() ? 0.0 : design[i].amount;
    is_moved_freely |= !surfaces_[i];
  }
  if (!is_moved_freely) return stated;
  const double gap = gap_to_the_rest(*layout_, site, moved);
  return gap < tallest_control ? gap_to_the_rest(after, site, moved) - gap : 0.0;
}

std::vector<Boss> DesignSpace::bosses(const Design& design, const Layout& after) const {
  constexpr double lowest_boss = 0.003;
  std::vector<Boss> found;
  for (std::size_t site = 0; site < layout_->controls.size(); ++site)
    if (const double height = boss_height(design, after, site); height >= lowest_boss)
      found.push_back({layout_->controls[site].name, height});
  return found;
}

std::vector<std::string> DesignSpace::left_behind(const Design& design) const {
  const auto shift_of = [&](PartId part) -> Vec3 {
    const auto holder = std::ranges::find_if(
        groups_, [&](const RigidGroup& one) { return std::ranges::count(one.members.parts, part) > 0; });
    return holder == groups_.end() ? Vec3::Zero() : holder->shift_in(design);
  };
  std::vector<std::string> names;
  for (const RigidGroup& group : groups_)
    for (const PartId part : group.shape.fittings())
      if (shift_of(part).isZero(0.0) && !group.shift_in(design).isZero(0.0) && !layout_->scene.part(part).invisible)
        names.push_back(layout_->scene.part(part).full_name());
  return names;
}

}  // namespace crewfit
