#include "world/world.h"

#include "kinematics/collision/surroundings.h"

namespace crewfit {

Vec2 PlacedSeat::stopped(const Vec2& position) const {
  const double x = free_x.clamp(position.x());
  const auto last = static_cast<double>(free_z.size() - 1);
  const double step = last > 0 ? std::min(last, last * (x - free_x.low) / free_x.width()) : 0.0;
  const Range& before = free_z[static_cast<std::size_t>(std::floor(step))];
  const Range& after = free_z[static_cast<std::size_t>(std::ceil(step))];
  return {x, after.clamp(before.clamp(position.y()))};
}

const Control* Layout::site_of(std::size_t object, std::string_view site) const {
  for (const std::size_t index : objects[object].controls)
    if (std::string_view(controls[index].name).substr(objects[object].name.size() + 1) == site) return &controls[index];
  return nullptr;
}

Transform World::world_from_place(const Member& member) const {
  if (!member.seat) return {about_z(member.heading), member.position};
  const PlacedSeat& placed = layout->seats[*member.seat];
  return {placed.world_from_seat.rotation, placed.world_from_seat * placed.seat.sit_point};
}

bool World::are_alternatives(std::size_t member, std::size_t other) const {
  return (world_from_place(crew[member]).translation - world_from_place(crew[other]).translation).norm() < 0.15;
}

std::string World::name_of(PartId part) const {
  if (part >= 0) return layout->scene.part(part).full_name();
  if (const std::optional<std::size_t> member = member_of(part)) return crew[*member].name;
  if (part == floor_part) return "floor";
  return part == own_body_part ? "own body" : "";
}

}  // namespace crewfit
