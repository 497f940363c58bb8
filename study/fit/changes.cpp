#include "study/fit/changes.h"

#include <ranges>

#include "study/compile/part_lookup.h"
#include "study/compile/resolve.h"
#include "study/edit/placement.h"

namespace crewfit {
namespace {

/// What a change moves: an object, some parts of its mesh, or one of its sites that has no part.
struct Moved {
  std::string object;
  std::string parts;
  std::string site;
};

Moved what_moves(const Study& study, const std::string& name) {
  if (find_named(study.objects, name) != nullptr) return {name};
  for (const ObjectSpec& object : study.objects)
    for (const SiteSpec& site : object.sites)
      if (object.name + "." + site.name == name)
        return site.part ? Moved{object.name, site.part->text} : Moved{object.name, "", site.name};
  const std::size_t slash = name.find('/');
  return slash == std::string::npos ? Moved{} : Moved{name.substr(0, slash), name.substr(slash + 1)};
}

Status add_moved(const Study& study, const World& world, std::size_t member, const Reference& name, Remedy& remedy) {
  const Layout& layout = *world.layout;
  const Moved moved = what_moves(study, name.text);
  if (moved.object.empty()) {
    std::vector<std::string> known = names_of(layout.controls);
    std::ranges::copy(names_of(study.objects), std::back_inserter(known));
    return unknown_name(study, name, "object or site", known);
  }
  if (!moved.site.empty()) {
    remedy.sites.push_back(name.text);
  } else if (!moved.parts.empty()) {
    const Result<std::vector<PartId>> parts =
        PartLookup(study, layout.objects, nullptr).anywhere({moved.object + "/" + moved.parts, name.origin});
    if (!parts) return parts.error();
    remedy.parts.insert(remedy.parts.end(), parts->begin(), parts->end());
    for (const Control& control : layout.controls)
      if (std::ranges::find_first_of(control.parts, *parts) != control.parts.end())
        remedy.sites.push_back(control.name);
  } else {
    for (const std::string& relative : subtree_of(study, moved.object)) {
      const PlacedObject& object = *find_named(layout.objects, relative);
      remedy.parts.insert(remedy.parts.end(), object.parts.begin(), object.parts.end());
      for (const std::size_t control : object.controls) remedy.sites.push_back(layout.controls[control].name);
      remedy.moves_sitter |= world.crew[member].seat && layout.seats[*world.crew[member].seat].name == relative;
    }
  }
  return Done{};
}

void move_by(Study& study, const Moved& moved, const Vec3& shift) {
  ObjectSpec& object = *find_named(study.objects, moved.object);
  const Vec3 own = world_from_object(study, moved.object).rotation.conjugate() * shift;
  if (!moved.site.empty()) {
    SiteSpec& site = *find_named(object.sites, moved.site);
    *site.position += own;
    site.on.reset();
  } else if (!moved.parts.empty() && object.mesh) {
    object.mesh->moved.push_back({{{moved.parts}}, own});
  } else {
    object.position += object.parent_from_object().rotation * own;
  }
}

std::string listed(const std::vector<Reference>& names) {
  return fmt::to_string(fmt::join(names | std::views::transform(&Reference::text), ", "));
}

}  // namespace

Result<std::vector<Remedy>> remedies_of(const Study& study, const World& world, std::size_t member) {
  std::vector<Remedy> remedies;
  for (const ChangeSpec& change : study.fit.changes) {
    Remedy& remedy = remedies.emplace_back(Remedy{.cost = change.cost});
    for (const Reference& name : change.move)
      if (const Status added = add_moved(study, world, member, name, remedy); !added) return added.error();
    if (!change.move.empty()) continue;
    const Result<std::size_t> seat = index_by_name(study, world.layout->seats, change.seat, "seat");
    if (!seat) return seat.error();
    if (world.crew[member].seat == *seat && !world.crew[member].seat_position)
      remedy.setting = static_cast<Eigen::Index>(change.end / 2);
    remedy.is_upper_end = change.end % 2 == 1;
  }
  return remedies;
}

Study changed_by(Study study, const Design& design) {
  for (std::size_t i = 0; i < design.size(); ++i) {
    ChangeSpec& change = study.fit.changes[i];
    const auto& [amount, shift] = design[i];
    if (amount == 0) continue;
    const bool can_go_back = !change.move.empty() && change.on.empty() && change.off.empty();
    change.range = {can_go_back ? change.range.low - amount : 0.0, std::max(change.range.high - amount, 0.0)};
    for (const Reference& name : change.move) move_by(study, what_moves(study, name.text), shift);
    if (!change.move.empty()) continue;
    Seat& seat = find_named(study.objects, change.seat.text)->seat->seat;
    Range& travel = change.end < 2 ? seat.travel_x : seat.travel_z;
    (change.end % 2 == 1 ? travel.high : travel.low) += change.end % 2 == 1 ? amount : -amount;
  }
  return study;
}

std::string shift_text(const Vec3& shift, Units units) {
  constexpr std::array<std::string_view, 6> words{"forward", "back", "left", "right", "up", "down"};
  std::vector<std::string> legs;
  for (Eigen::Index axis = 0; axis < 3; ++axis)
    if (std::abs(shift[axis]) >= 0.0005)
      legs.push_back(fmt::format("{} {}", format_length(std::abs(shift[axis]), units),
                                 words[static_cast<std::size_t>(2 * axis) + (shift[axis] < 0 ? 1 : 0)]));
  return legs.size() == 3 ? fmt::format("{}, {} and {}", legs[0], legs[1], legs[2])
                          : fmt::to_string(fmt::join(legs, " and "));
}

std::string change_text(const ChangeSpec& change, const DesignValue& value, Units units) {
  const std::string length = format_length(std::abs(value.amount), units);
  if (change.move.empty())
    return fmt::format("add {} to the {} travel of {}", length,
                       std::array{"rearward", "forward", "downward", "upward"}[change.end], change.seat.text);
  if (!change.off.empty()) return fmt::format("stand {} {} off {}", listed(change.move), length, listed(change.off));
  return fmt::format("move {}{} by {}", listed(change.move), change.on.empty() ? "" : " on " + listed(change.on),
                     shift_text(value.shift, units));
}

}  // namespace crewfit
