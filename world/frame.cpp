#include "world/frame.h"

#include "world/neighbour_skin.h"

namespace crewfit {

namespace {

std::optional<std::size_t> sitter_of(const World& world, std::size_t seat, std::optional<std::size_t> member) {
  if (member && world.crew[*member].seat == seat) return member;
  const auto sitter = std::ranges::find(world.crew, std::optional(seat), &Member::seat);
  return sitter == world.crew.end() ? std::nullopt
                                    : std::optional(static_cast<std::size_t>(sitter - world.crew.begin()));
}

}  // namespace

Vec3 adjuster_shift(const World& world, const Frame& frame, std::optional<std::size_t> adjuster,
                    std::optional<std::size_t> member) {
  if (!adjuster) return Vec3::Zero();
  const Adjuster& set = world.layout->adjusters[*adjuster];
  member = sitter_of(world, set.seat, member);
  return set.axis * (member ? frame.figures[*member].adjustments[set.slot] : 0.0);
}

Vec3 seat_shift(const World& world, const Frame& frame, std::size_t seat, std::optional<std::size_t> member) {
  member = sitter_of(world, seat, member);
  const PlacedSeat& placed = world.layout->seats[seat];
  const double roll = frame.rolls.empty() ? static_cast<double>(!member) : frame.rolls[seat];
  return placed.shift((member ? frame.figures[*member].seat_position : Vec2::Zero()) -
                      Vec2(roll * placed.seat.rolls_back, 0));
}

Vec3 assembly_shift(const World& world, const Frame& frame, std::size_t assembly, std::optional<std::size_t> member) {
  const std::vector<std::size_t>& seats = world.layout->seats_of_assembly[assembly];
  return seats.size() == 1 ? seat_shift(world, frame, seats[0], member)
                           : adjuster_shift(world, frame, world.layout->adjuster_of(assembly), member);
}

Vec3 control_shift(const World& world, const Frame& frame, const Control& control, std::optional<std::size_t> member) {
  return control.moves_with_seat ? seat_shift(world, frame, *control.moves_with_seat, member)
                                 : adjuster_shift(world, frame, control.adjuster, member);
}

Transform control_transform(const World& world, const Frame& frame, const Control& control,
                            std::optional<std::size_t> member) {
  const Transform shift = translation(control_shift(world, frame, control, member));
  return control.mover && !frame.places.empty() ? shift * frame.places[*control.mover] : shift;
}

Transform assembly_transform(const World& world, const Frame& frame, std::size_t assembly,
                             std::optional<std::size_t> member) {
  const Transform shift = translation(assembly_shift(world, frame, assembly, member));
  const std::optional<std::size_t> mover =
      frame.places.empty() ? std::nullopt : world.layout->mover_of_assembly[assembly];
  return mover ? shift * frame.places[*mover] : shift;
}

Surroundings scene_around(const World& world, const Frame& frame, std::size_t member) {
  const Layout& layout = *world.layout;
  Obstacles hard{.floor = layout.scene.floor};
  Obstacles seat;
  const Member& who = world.crew[member];
  const Vec3 here = world.world_from_place(who).translation;
  const Vec3& now = frame.figures[member].posture.world_from_root.translation;
  const double own_travel = who.seat ? layout.seats[*who.seat].seat.furthest_shift() : 0.0;
  for (std::size_t i = 0; i < layout.scene.assemblies.size(); ++i) {
    // Skip seats that are out of reach at any position, as most are in a large hall.
    constexpr double out_of_all_reach = 3.0;
    if (const std::vector<std::size_t>& seats = layout.seats_of_assembly[i]; !seats.empty()) {
      const Box bounds = layout.scene.assemblies[i]->bounds();
      if (std::min(bounds.exteriorDistance(here), bounds.exteriorDistance(now)) >
          out_of_all_reach + own_travel + layout.seats[seats[0]].seat.furthest_shift())
        continue;
    }
    const bool is_own = std::ranges::count(layout.seats_of_assembly[i], world.crew[member].seat) > 0;
    (is_own ? seat : hard)
        .trees.push_back({layout.scene.assemblies[i].get(), assembly_transform(world, frame, i, member)});
  }
  return {std::move(hard), std::move(seat)};
}

Surroundings everything_around(const World& world, const Frame& frame, std::size_t member) {
  const Surroundings scene = scene_around(world, frame, member);
  Obstacles hard = scene.hard();
  const Vec3& here = frame.figures[member].posture.world_from_root.translation;
  for (std::size_t other = 0; other < world.crew.size(); ++other) {
    constexpr double furthest_meeting = 3.0;
    const Posture& posture = frame.figures[other].posture;
    if (world.are_alternatives(member, other) || (posture.world_from_root.translation - here).norm() > furthest_meeting)
      continue;
    const Body& body = *world.crew[other].body;
    const Pose pose = pose_of(body.skeleton, posture);
    hard.skins.push_back(neighbour_skin(world, other, frame.figures[other], pose));
    for (const BodyCapsule& own : body.capsules.all) {
      const std::string_view region = region_of(own.bone);
      if (region.ends_with("forearm") || region.ends_with("hand")) continue;
      Capsule capsule = own.placed(pose);
      capsule.radius -= own.soft / 2;
      hard.capsules.push_back({capsule, part_for_member(other)});
    }
  }
  return {std::move(hard), scene.seat()};
}

}  // namespace crewfit
