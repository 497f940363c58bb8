#include "kinematics/skin/measuring.h"

namespace crewfit {
namespace {

/// The skin in one posture, with calipers for any part of it.
class Calipers {
 public:
  Calipers(const Body& body, const Skin& skin, const Posture& posture, const std::optional<SeatSupport>& seat = {})
      : pose_(pose_of(body.skeleton, posture)), points_(pose_points(body, skin, pose_, seat)) {}

  const Vec3& at(Joint joint) const { return pose_[joint].translation; }

  /// The bounding box of the skin on the joints from `first` to `last`, within `window`.
  Box round(Joint first, Joint last, const Box& window = Box(Vec3::Constant(-9), Vec3::Constant(9))) const {
    const std::span<const Joint> vertex_bones = skin_vertex_bones();
    Box box;
    for (std::size_t i = 0; i < points_.size(); ++i)
      if (vertex_bones[i] >= first && vertex_bones[i] <= last && window.contains(points_[i].cast<double>()))
        box.extend(points_[i].cast<double>());
    return box;
  }
  Box round_all() const { return round(Joint::humanoid_root, Joint::r_pinky3); }

 private:
  Pose pose_;
  std::vector<Vec3f> points_;
};

Box slice(Eigen::Index axis, double from, double to) {
  Box window(Vec3::Constant(-9), Vec3::Constant(9));
  window.min()[axis] = from;
  window.max()[axis] = to;
  return window;
}

void point_arm(Posture& posture, Side side, const Vec3& direction) {
  set_limb(posture, arm_on(side), {.root = rotation_between(bone_axis(), direction)});
  posture.hands[side] = {};
}

void measure_standing(const Body& body, const Skin& skin, Dimensions& found) {
  Posture posture = standing_posture(body);
  const Calipers upright(body, skin, posture);
  const double hip = upright.at(Joint::l_hip).z();
  found["stature"] = upright.round_all().sizes().z();
  found["hipbreadth"] =
      upright.round(Joint::humanoid_root, Joint::r_metatarsal, slice(2, hip - 0.1, hip + 0.03)).sizes().y();
  found["footlength"] = upright.round(Joint::r_ankle, Joint::r_metatarsal).sizes().x();

  for (const Side side : both_sides) point_arm(posture, side, Vec3::UnitY() * sign_of(side));
  found["span"] = Calipers(body, skin, posture).round_all().sizes().y();

  // The arm is level from shoulder to thumb tip, and the shoulder blades are on the wall.
  const Limb arm = limb_of(body.skeleton, LimbId::right_hand);
  posture = standing_posture(body);
  posture.limbs[arm.id] = solve_limb(arm, {.position = 9 * Vec3::UnitX(),
                                           .effector = body.effector(Grip::pinch, Side::right),
                                           .end = stretched_end(Grip::pinch, Side::right)})
                              .angles;
  posture.girdles[Side::right].following = Vec3::UnitX();
  posture.hands[Side::right] = hand_shape_for(Grip::pinch);
  const double wall = upright.round(Joint::vt10, Joint::vt1).min().x();
  found["thumbtipreach"] = Calipers(body, skin, posture).round(Joint::r_thumb3, Joint::r_thumb3).max().x() - wall;
}

void measure_seated(const Body& body, const Skin& skin, Dimensions& found) {
  MeasuringSeat seat = measuring_seat(body);
  const Calipers erect(body, skin, seat.posture, seat.support);
  const Vec3& knee = erect.at(Joint::r_knee);
  const Box lap = erect.round(Joint::humanoid_root, Joint::r_knee, slice(2, -0.04, 0.2));
  const double underside = erect.round(Joint::humanoid_root, Joint::r_hip, slice(0, -1, knee.x() / 2)).min().z();
  const double shoulder = erect.at(Joint::r_shoulder).z();
  const double top = erect.round_all().max().z();
  found["sittingheight"] = top - underside;
  found["eyeheightsitting"] = erect.at(Joint::r_eyeball_joint).z() - underside;
  found["buttockkneelength"] = lap.sizes().x();
  found["hipbreadthsitting"] = lap.sizes().y();
  found["kneeheightsitting"] =
      erect.round(Joint::r_hip, Joint::r_metatarsal, slice(0, knee.x() - 0.035, 9)).sizes().z();
  found["bideltoidbreadth"] =
      erect.round(Joint::l_sternoclavicular, Joint::r_shoulder, slice(2, shoulder - 0.1, 9)).sizes().y();

  point_arm(seat.posture, Side::right, overhead_direction(Side::right));
  found["overheadfingertipreachsitting"] =
      Calipers(body, skin, seat.posture, seat.support).round_all().max().z() - underside;
}

}  // namespace

MeasuringSeat measuring_seat(const Body& body) {
  MeasuringSeat seat{.posture = standing_posture(body)};
  seat.posture.world_from_root = translation({body.build.hip_to_buttock, 0, body.build.hip_above_seat});
  seat.support.front_edge = {body.dimensions["buttockpopliteallength"] - 0.05, 0, 0};
  // The plate is behind the buttocks only: the back stands free.
  seat.support.has_backrest = false;
  for (const Side side : both_sides) {
    seat.posture.limbs[leg_on(side)] = {.root = about_y(-pi / 2), .hinge = pi / 2};
    set_limb(seat.posture, arm_on(side), {.root = about_x(sign_of(side) * radians(5)), .hinge = pi / 2});
  }
  return seat;
}

Dimensions measure(const Body& body, const Skin& skin) {
  Dimensions found;
  measure_standing(body, skin, found);
  measure_seated(body, skin, found);
  return found;
}

}  // namespace crewfit
