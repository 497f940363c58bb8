#include "reach/stance/seated_posture.h"

#include "reach/stance/resting_arms.h"
#include "reach/stance/resting_legs.h"
#include "reach/stance/seated_trunk.h"

namespace crewfit {
namespace {

/// How far the seat's mesh rises above the pan or backrest plane, less the cushion's compression. Rays are cast where
/// the body bears, to each side of the midline, so they miss side bolsters and a handle between the legs.
double bulge_of(const Obstacles& seat, const Vec3& corner, const Vec3& along, const Vec3& normal, Range span,
                double aside) {
  constexpr double highest = 0.08;
  constexpr int probes = 6;
  const Vec3 across = normal.cross(along).normalized();
  double bulge = 0.0;
  for (int step = 0; step <= probes; ++step)
    for (const Side side : both_sides) {
      const Vec3 point =
          corner + along * std::lerp(span.low, span.high, step / double{probes}) + across * (sign_of(side) * aside);
      if (const auto hit = seat.cast({point + normal * highest, point}))
        bulge = std::max(bulge, highest - hit->distance - cushion_give);
    }
  return bulge;
}

SeatSupport support_of(const Body& body, const Seat& seat, const Transform& world_from_seat, const Obstacles& mesh) {
  const Quat& turn = world_from_seat.rotation;
  const Vec3 corner = world_from_seat * seat.sit_point;
  const Vec3 edge = world_from_seat * seat.knee_point;
  const Vec3 pan = turn * seat.pan_direction();
  const Vec3 pan_normal = turn * seat.pan_normal();
  const Vec3 back_normal = turn * seat.back_normal();
  const double length = (edge - corner).norm();
  const double hip = body.skeleton.rest[Joint::l_hip].y();
  const double under_hips = std::max(bulge_of(mesh, corner, pan, pan_normal, {0.08, 0.22}, hip),
                                     bulge_of(mesh, corner, pan, pan_normal, {0.08, 0.22}, 1.5 * hip) - 0.01);
  const double under_knees = bulge_of(mesh, corner, pan, pan_normal, {0.65 * length, length}, hip);
  const double behind = bulge_of(mesh, corner, turn * seat.back_direction(), back_normal,
                                 {0.12, 0.52 * body.dimensions["sittingheight"]}, 0.05);
  // The thighs bear about a third as hard as the hips.
  const double sunk = seat.sinkage(body.dimensions["weightkg"]);
  return {off_both_planes(corner, pan_normal, under_hips - sunk, back_normal, behind),
          edge + pan_normal * (under_knees - sunk / 3), pan_normal, back_normal, seat.has_backrest};
}

/// Levels the head, then tips it forward if it is inside a headrest.
void settle_head(const Body& body, const Surroundings& surroundings, Posture& posture) {
  const Range& range = body.skeleton.ranges.spine[Section::neck].angles[1];
  Pose pose;
  place_trunk(body.skeleton, posture, pose);
  const Vec3 ahead = pose[Joint::vt1].rotation * Vec3::UnitX();
  double& flexion = posture.spine[Section::neck].y();
  flexion = range.clamp(std::asin(ahead.z()));
  const auto is_in_headrest = [&] {
    place_head(body.skeleton, posture, pose);
    return std::ranges::any_of(body.capsules.of(body.capsules.trunk), [&](const BodyCapsule& own) {
      return own.bone == Joint::skullbase && surroundings.seat().deepest(own.placed(pose)).depth > cushion_give;
    });
  };
  const double furthest = std::min(range.high, flexion + radians(20));
  while (flexion < furthest && is_in_headrest()) flexion = std::min(furthest, flexion + radians(1));
  const Vec3 level = pose[Joint::skullbase].rotation.conjugate() * Vec3(ahead.x(), ahead.y(), 0).normalized();
  posture.gaze.items.fill(clamp_to_cone(level, body.skeleton.ranges.eye));
}

/// The H-point's height above the floor, taken at the seat's zero position so that the body moves rigidly with it.
double height_above_floor(const PlacedSeat& placed, const Obstacles& scene) {
  constexpr double as_in_a_car = 0.27;
  const Seat& seat = placed.seat;
  std::optional<double> floor;
  for (const Side side : both_sides) {
    const Vec3 above = placed.world_from_seat * Vec3(seat.knee_point + Vec3(0.15, 0.12 * sign_of(side), -0.05));
    if (const std::optional<SurfaceHit> hit = scene.cast({above, above - Vec3(0, 0, 1.5)}))
      floor = std::min(hit->point.z(), floor.value_or(any_depth));
  }
  return floor ? (placed.world_from_seat * Vec3(seat.sit_point + h_point_offset(seat))).z() - *floor : as_in_a_car;
}

}  // namespace

void rest_arms(const Body& body, const PlacedSeat& placed, Surroundings surroundings, Figure& figure) {
  const Transform world_from_seat = translation(placed.shift(figure.seat_position)) * placed.world_from_seat;
  surroundings.accept_overlaps(body, pose_of(body.skeleton, figure.posture));
  const Surroundings firm = surroundings.with_firm_seat();
  for (const Side side : both_sides) {
    std::optional<Vec3>& rest = figure.hand_rests[side] = std::nullopt;
    for (const std::optional<Vec3>& left : {placed.seat.console_point, placed.seat.armrest_point}) {
      if (!left || rest) continue;
      const Vec3 point = world_from_seat * placed.seat.on_side(*left, side);
      if (rest_arm(body, firm, side, figure.posture, point)) rest = point;
    }
    if (!rest) rest_arm(body, firm, side, figure.posture);
  }
}

Figure seated_trunk(const Body& body, const PlacedSeat& seat, const Vec2& seat_position,
                    const Surroundings& surroundings, SittingPosture sitting) {
  const Transform world_from_seat = translation(seat.shift(seat_position)) * seat.world_from_seat;
  Figure figure{.posture = standing_posture(body),
                .seat = support_of(body, seat.seat, world_from_seat, surroundings.seat()),
                .seat_position = seat_position};
  sit_erect(body, world_from_seat.rotation, seat.seat.back_angle, figure);
  if (sitting == SittingPosture::natural)
    slump(body, seat.seat.back_angle, height_above_floor(seat, surroundings.hard()), figure);
  settle_head(body, surroundings, figure.posture);
  return figure;
}

Figure seated_figure(const Body& body, const PlacedSeat& seat, const Vec2& seat_position, Surroundings surroundings,
                     SittingPosture sitting) {
  Figure figure = seated_trunk(body, seat, seat_position, surroundings, sitting);
  rest_legs(body, surroundings, figure);
  rest_arms(body, seat, std::move(surroundings), figure);
  return figure;
}

}  // namespace crewfit
