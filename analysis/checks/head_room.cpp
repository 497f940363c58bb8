#include "analysis/checks/head_room.h"

#include "analysis/checks/clearance_check.h"
#include "reach/stance/seated_posture.h"

namespace crewfit {

HeadRoom evaluate_head_room(const Check& check, const World& world, const Vec2& seat_position,
                            const Surroundings& surroundings, const Skin& skin) {
  const Member& who = world.crew[check.member];
  const Body& body = *who.body;
  const PlacedSeat& seat = world.layout->seats[*who.seat];
  const auto room_when = [&](SittingPosture sitting) {
    const Figure figure = seated_trunk(body, seat, seat_position, surroundings, sitting);
    const Stance stance{
        &body, figure, pose_of(body.skeleton, figure.posture), who.harness, {surroundings.hard(), surroundings.seat()}};
    PosedSkin posed(body, skin, stance.pose, figure.seat);
    return HeadRoom{evaluate_clearance(check, stance, *world.layout, posed, seat.world_from_seat.rotation), sitting};
  };
  HeadRoom room = room_when(SittingPosture::natural);
  if (HeadRoom erect = room_when(SittingPosture::erect); is_worse(erect.result, room.result)) room = std::move(erect);
  room.result.kind = check.kind;
  room.result.unobstructed = room.result.linear_margin;
  return room;
}

}  // namespace crewfit
