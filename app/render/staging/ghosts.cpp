#include "app/render/staging/ghosts.h"

namespace crewfit {
namespace {

constexpr Colour ghost_tint{0.1F, 0.75F, 0.95F, 0.85F};

void add_ghost(const Scene::Part& part, const Vec3& shift, DrawList::Finish finish, DrawList& list) {
  list.items.push_back({part.mesh, part.bounds, translation(shift), finish, ghost_tint});
}

void add_ghost_line(const Vec3& from, const Vec3& shift, Units units, DrawList& list) {
  list.dimensions.push_back({{from, from + shift}, format_length(shift.norm(), units), measure_colour});
}

/// The seat at the furthest corner of its added travel.
void add_seat_ghost(const FitRun& run, const Design& design, std::size_t index, Units units, DrawList& list) {
  const Layout& layout = *run.compiled.world.layout;
  const PlacedSeat& placed = layout.seats[index];
  for (const bool is_upper_end : {false, true}) {
    Vec2 from = Vec2::Zero();
    Vec2 added = Vec2::Zero();
    for (std::size_t i = 0; i < design.size(); ++i) {
      const ChangeSpec& change = run.study.fit.changes[i];
      if (design[i].amount == 0 || change.seat.text != placed.name || (change.end % 2 == 1) != is_upper_end) continue;
      const auto axis = static_cast<Eigen::Index>(change.end / 2);
      const Range& travel = axis == 0 ? placed.seat.travel_x : placed.seat.travel_z;
      from[axis] = is_upper_end ? travel.high : travel.low;
      added[axis] += is_upper_end ? design[i].amount : -design[i].amount;
    }
    if (added.isZero(0.0)) continue;
    for (const Scene::Part& part : layout.scene.parts)
      if (layout.seats_of_assembly[part.assembly] == std::vector{index})
        add_ghost(part, placed.shift(from + added), DrawList::Finish::shell, list);
    add_ghost_line(placed.world_from_seat * placed.seat.sit_point + placed.shift(from), placed.shift(added), units,
                   list);
  }
}

}  // namespace

DrawList ghosts_of(const FitRun& run, const Design& design, Units units) {
  const Layout& layout = *run.compiled.world.layout;
  DrawList list;
  for (const DesignSpace::RigidGroup& group : run.fix->space->groups()) {
    const Vec3 shift = group.shift_in(design);
    if (shift.isZero(0.0)) continue;
    Box bounds;
    for (const Vec3& site : bare_sites(layout, group.members)) bounds.extend(site);
    for (const PartId part : group.members.parts) {
      add_ghost(layout.scene.part(part), shift, DrawList::Finish::solid, list);
      bounds.extend(layout.scene.part(part).bounds);
    }
    add_ghost_line(bounds.center(), shift, units, list);
  }
  for (std::size_t seat = 0; seat < layout.seats.size(); ++seat) add_seat_ghost(run, design, seat, units, list);
  return list;
}

}  // namespace crewfit
