#include "reach/stance/seated_trunk.h"

namespace crewfit {
namespace {

/// The back angle of the car seats in which drivers were measured.
constexpr double car_back_angle = radians(22);

/// The angles of a unit slump. The pelvis's is fitted to drivers' eye height, and the others are estimates.
constexpr double pelvis_roll = radians(20);
constexpr double lumbar_flexion = radians(28);
constexpr double thoracic_flexion = radians(14);

/// How far behind the vertical the line from hip to eye leans in a car, by the regressions of the University of
/// Michigan Transportation Research Institute (second-hand). The men's term for seat height is used for women too.
double drivers_lean(const Body& body, double seat_height) {
  const Dimensions& d = body.dimensions;
  const double mass_index = std::min(d["weightkg"] / (d["stature"] * d["stature"]), 45.0);
  const double by_build =
      body.sex == Sex::female ? 0.32 + 0.214 * mass_index : -39.08 + 86 * d["sittingheight"] / d["stature"];
  return radians(by_build - 8.43 * (std::clamp(seat_height, 0.15, 0.5) - 0.27));
}

/// The slump at this back angle as a fraction of a driver's (an estimate). People who sit upright have less need to
/// bring the head forward, and those who lie back stop doing so.
double slump_share(double back_angle) {
  return 0.4 + 0.6 * smooth_step(0.0, car_back_angle, back_angle) -
         0.8 * smooth_step(radians(30), radians(60), back_angle);
}

Posture slumped(const Body& body, Posture posture, double amount) {
  const PerSection<SectionRange>& spine = body.skeleton.ranges.spine;
  const double lumbar = spine[Section::lumbar].angles[1].clamp(amount * lumbar_flexion);
  const double roll = lumbar * pelvis_roll / lumbar_flexion;
  posture.world_from_root.rotation *= about_y(-roll);
  posture.spine[Section::lumbar].y() = lumbar;
  posture.spine[Section::thoracic].y() = spine[Section::thoracic].angles[1].clamp(amount * thoracic_flexion);
  Pose pose;
  place_trunk(body.skeleton, posture, pose);
  posture.spine[Section::neck].y() =
      spine[Section::neck].angles[1].clamp(std::asin((pose[Joint::vt1].rotation * Vec3::UnitX()).z()));
  return posture;
}

double hip_to_eye_lean(const Body& body, const Posture& posture) {
  Pose pose;
  place_trunk(body.skeleton, posture, pose);
  place_head(body.skeleton, posture, pose);
  const Vec3 line = heading_of(posture).conjugate() * (point_between_eyes(pose) - posture.world_from_root.translation);
  return std::atan2(-line.x(), line.z());
}

double depth_in_backrest(const Body& body, const Posture& posture, const SeatSupport& seat) {
  Pose pose;
  place_trunk(body.skeleton, posture, pose);
  double depth = 0.0;
  for (const Vec3& point : back_points(body, pose)) depth = std::max(depth, seat.back_normal.dot(seat.corner - point));
  return depth;
}

}  // namespace

Vec3 off_both_planes(const Vec3& corner, const Vec3& first, double first_height, const Vec3& second,
                     double second_height) {
  const double cosine = first.dot(second);
  return corner + (first * (first_height - cosine * second_height) + second * (second_height - cosine * first_height)) /
                      (1 - cosine * cosine);
}

std::array<Vec3, 5> back_points(const Body& body, const Pose& pose) {
  std::array<Vec3, 5> points;
  Joint bone = Joint::vl5;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec3 at_rest = body.shape.trunk[i + 2].at(-pi / 2);
    while (bone < Joint::vt1 && body.skeleton.rest[bone + 1].z() < at_rest.z()) bone = bone + 1;
    points[i] = pose[bone] * Vec3(at_rest - body.skeleton.rest[bone]);
  }
  return points;
}

void sit_erect(const Body& body, const Quat& heading, double back_angle, Figure& figure) {
  // The buttocks touch the backrest; the trunk tips until the shoulder blades do too.
  const Build& build = body.build;
  const SeatSupport& seat = *figure.seat;
  const double blades = body.shape.trunk[6].centre.z() - body.skeleton.rest[Joint::humanoid_root].z();
  const double tip = std::atan((build.hip_to_buttock - build.hip_to_back - body.kit.clothing) / blades);
  figure.posture.world_from_root = {
      heading * about_y(-back_angle - tip),
      off_both_planes(seat.corner, seat.pan_normal, build.hip_above_seat, seat.back_normal, build.hip_to_buttock)};
}

void slump(const Body& body, double back_angle, double seat_height, Figure& figure) {
  const Posture erect = figure.posture;
  Posture in_a_car = erect;
  in_a_car.world_from_root.rotation *= about_y(back_angle - car_back_angle);
  // The lean is nearly linear in the slump, so interpolate between two samples.
  const double upright = hip_to_eye_lean(body, slumped(body, in_a_car, 0.0));
  const double gained = upright - hip_to_eye_lean(body, slumped(body, in_a_car, 1.0));
  const double amount = std::clamp((upright - drivers_lean(body, seat_height)) / std::max(gained, 0.01), 0.0, 1.6);
  figure.posture = slumped(body, erect, amount * slump_share(back_angle));
  figure.slump = figure.posture.spine[Section::lumbar].y();
  figure.stoop = std::max(-figure.posture.spine[Section::neck].y(), 0.0);

  // The rounded back presses into the cushion, and beyond that slides the hips forward.
  const SeatSupport& seat = *figure.seat;
  const double deeper = depth_in_backrest(body, figure.posture, seat) - depth_in_backrest(body, erect, seat);
  if (seat.has_backrest && deeper > cushion_give)
    figure.posture.world_from_root.translation +=
        off_both_planes(Vec3::Zero(), seat.pan_normal, 0.0, seat.back_normal, deeper - cushion_give);
}

}  // namespace crewfit
