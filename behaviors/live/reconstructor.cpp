#include "behaviors/live/reconstructor.h"

#include "kinematics/capture/pose_transfer.h"
#include "kinematics/collision/surroundings.h"
#include "kinematics/ik/limb_fit.h"
#include "kinematics/ik/limb_placing.h"

namespace crewfit {
namespace {

/// Rate limits in radians a second. The most comfortable IK solution may flip between frames, and a real arm does not.
constexpr double fastest_swivel = 5.0;
constexpr double fastest_wrist = 18.0;

constexpr Sensor hand_sensor(Side side) { return side == Side::left ? Sensor::left_hand : Sensor::right_hand; }
constexpr Sensor foot_sensor(Side side) { return side == Side::left ? Sensor::left_foot : Sensor::right_foot; }

/// A damped Newton step of the arm's swivel, out of its deepest contact with the rest of the body.
double swivel_out_of_body(const Body& body, LimbId arm, const Pose& pose) {
  const BodyCapsules& capsules = body.capsules;
  const auto against = [&](CapsuleGroup group) {
    return self_penetration(capsules.of(capsules.bones[arm]), capsules.of(group), pose);
  };
  const Penetration found = deeper(against(capsules.trunk), against(capsules.bones[leg_on(side_of(arm))]));
  if (found.depth <= 0) return 0.0;
  const Vec3& shoulder = pose[root_joint(arm)].translation;
  const Vec3 axis = (pose[end_joint(arm)].translation - shoulder).normalized();
  const double slope = axis.dot((found.point - shoulder).cross(found.contact_normal));
  return std::clamp(slope * found.depth / (0.004 + slope * slope), -0.1, 0.1);
}

}  // namespace

Reconstructor::Reconstructor(const Body& body, const Calibration& calibration, Method method,
                             const std::optional<Posture>& seated)
    : body_(body),
      calibration_(calibration),
      method_(method),
      stepper_(body, calibration.world_from_spot, method == Method::full),
      posture_(t_posture(body)) {
  posture_.world_from_root = calibration.world_from_spot * posture_.world_from_root;
  pose_ = pose_of(body.skeleton, posture_);
  if (seated) seat_.emplace(body, *seated, calibration.world_from_spot.translation.z());
}

std::optional<double> Reconstructor::miss_of(const SensorFrame& frame, Sensor sensor) const {
  const std::optional<Transform> place = calibration_.sensors_in(frame)[sensor];
  return place ? std::optional((shift_ * place->translation - site_of(sensor)).norm()) : std::nullopt;
}

void Reconstructor::set_spine(const Transform& pelvis, const Quat& head) {
  const Skeleton& skeleton = body_.skeleton;
  posture_.spine.items.fill(Vec3::Zero());
  distribute_over_spine(skeleton.ranges, std::span(all_sections).first(2), bend_, posture_);
  // Bend beyond the spine's limits goes to the pelvis, which then turns relative to its sensor.
  posture_.world_from_root =
      pelvis *
      Transform{from_rotation_vector(bend_ - posture_.spine[Section::lumbar] - posture_.spine[Section::thoracic])};
  place_trunk(skeleton, posture_, pose_);
  for (int pass = 0; pass < 2; ++pass) {
    const Quat& reached = pose_[pass == 0 ? Joint::vt1 : Joint::skullbase].rotation;
    distribute_over_spine(
        skeleton.ranges, std::span(all_sections).last(1),
        pose_[Joint::vt1].rotation.slerp(0.5, reached).conjugate() * rotation_vector(head * reached.conjugate()),
        posture_);
    place_head(skeleton, posture_, pose_);
  }
}

void Reconstructor::bend_trunk(const PerSensor<Transform>& joints) {
  const Transform& pelvis = joints[Sensor::waist];
  const Transform& head = joints[Sensor::head];
  const Vec3 looking = rotation_vector(pelvis.rotation.conjugate() * head.rotation);
  if (method_ == Method::paper) {
    bend_ = looking / 2;
    set_spine(pelvis, head.rotation);
    return;
  }
  // The chest turns a little with the head, and away from the hand that is further forward.
  const Quat chest = pose_[Joint::vt1].rotation;
  const Vec3 hands =
      chest.conjugate() * (joints[Sensor::right_hand].translation - joints[Sensor::left_hand].translation);
  const Vec3 wanting = chest.conjugate() * (shortfalls_[Side::right] - shortfalls_[Side::left]);
  bend_.z() = Range{radians(-40), radians(40)}.clamp(0.2 * looking.z() + 0.3 * hands.x() + 3 * wanting.x());
  const Vec3 site = inverse(*calibration_.sensor_from_joint[Sensor::head]).translation;
  const auto miss = [&] { return Vec3(head * site - pose_[Joint::skullbase] * site); };
  for (int pass = 0; pass < 2; ++pass) {
    set_spine(pelvis, head.rotation);
    const Vec3 lever = pelvis.rotation.conjugate() * (pose_[Joint::vc4].translation - pose_[Joint::vl1].translation);
    const Vec3 turn = lever.cross(pelvis.rotation.conjugate() * miss()) / lever.squaredNorm();
    bend_.head<2>() = (bend_ + 0.9 * turn).head<2>().cwiseMin(Vec2(0.9, 1.7)).cwiseMax(Vec2(-0.9, -0.8));
  }
  set_spine(pelvis, head.rotation);
  // The head must match its sensor, so the pelvis absorbs the difference between this spine and the operator's.
  posture_.world_from_root.translation += miss();
  place_trunk(body_.skeleton, posture_, pose_);
  place_head(body_.skeleton, posture_, pose_);
}

void Reconstructor::place_arm(Side side, const Transform& wrist, double seconds) {
  const LimbId arm = arm_on(side);
  const Vec3 grip = body_.effector(Grip::hand, side);
  const Goal goal{.part = end_of(arm), .place = Locus{wrist.translation}, .orientation = wrist.rotation};
  const Quat wrist_was = posture_.limbs[arm].end;
  const LimbTask task{.limb = arm, .end = &goal};
  Girdle& girdle = posture_.girdles[side];
  // Fitted to captures: a shoulder goes forward with its hand, and back as the head and trunk bow.
  const GirdleRange& range = body_.skeleton.ranges.girdles[side];
  const Vec3 out = inverse(pose_[Joint::vt1]) * wrist.translation -
                   (body_.skeleton.rest[root_joint(arm)] - body_.skeleton.rest[Joint::vt1]);
  const double bowed = posture_.spine[Section::neck].y() + bend_.y();
  const Vec2 usual = Vec2(out.x() - 0.1 - 0.3 * bowed - 0.2 * out.z(), -0.5 * out.z() - 0.1 * bowed) *
                     (method_ == Method::full ? 1.0 : 0.0);
  girdle.protraction = range.protraction.clamp(usual.x());
  girdle.elevation = range.elevation.clamp(usual.y());
  const LimbFit fit = fit_limb(body_, task, {}, posture_, pose_);
  if (method_ == Method::paper) return;

  const auto eased = [&](double from, double to, double lag) {
    return from + std::remainder(to - from, 2 * pi) * (1 - std::exp(-seconds / lag));
  };
  const SwivelPrior features = swivel_features(pose_, side);
  const double likely = fit.swivel + prior_.dot(features) * sign_of(side);
  prior_steps_[side] = {features, likely};
  const double was = swivels_[side].value_or(likely);
  swivels_[side] =
      Range{was - fastest_swivel * seconds, was + fastest_swivel * seconds}.clamp(eased(was, likely, 0.05));
  // The shoulder girdle extends towards a hand that is nearly out of reach.
  const Vec3 line = pose_[Joint::vt1].rotation.conjugate() * fit.line;
  const double need = std::max(0.0, fit.excess + 0.012) / 0.15 / std::max(Vec2(line.x(), line.z()).squaredNorm(), 0.4);
  girdle.protraction = range.protraction.clamp(girdle.protraction + need * line.x());
  girdle.elevation = range.elevation.clamp(girdle.elevation + need * line.z());
  // If the wrist cannot match the sensor's orientation, the palm's position takes priority.
  Transform held = wrist;
  for (int pass = 0; pass < 4; ++pass) {
    hold_end(body_, arm, held, *swivels_[side] + avoidance_swivels_[side], posture_, pose_);
    Quat& end = posture_.limbs[arm].end;
    if (const double turn = wrist_was.angularDistance(end); seconds > 0 && turn > fastest_wrist * seconds)
      end = body_.skeleton.ranges.limbs[arm].end.clamp(wrist_was.slerp(fastest_wrist * seconds / turn, end));
    place_limb(body_.skeleton, posture_, arm, pose_);
    const Vec3 miss = wrist * grip - pose_[end_joint(arm)] * grip;
    if (pass == 0)
      shortfalls_[side] = mix(shortfalls_[side], fit.line * std::max(0.0, fit.excess), 1 - std::exp(-seconds / 0.15));
    if (miss.norm() < 5e-4) break;
    held.translation = wrist * grip - pose_[end_joint(arm)].rotation * grip;
  }

  const double asked = swivel_out_of_body(body_, arm, pose_);
  avoidance_swivels_[side] =
      Range{-0.6, 0.6}.clamp(eased(avoidance_swivels_[side], 0.0, 0.4) + asked * (1 - std::exp(-seconds / 0.05)));
}

const Posture& Reconstructor::follow(const SensorFrame& frame) {
  const double seconds = std::clamp(frame.time - time_.value_or(frame.time), 0.0, 0.1);
  time_ = frame.time;
  const PerSensor<std::optional<Transform>> sensors =
      calibration_.sensors_in(method_ == Method::full ? sensor_filter_.filter(frame) : frame);
  if (seat_) shift_ = seat_->shift();
  PerSensor<Transform> joints;
  PerSensor<bool> is_known{};
  for (std::size_t i = 0; i < sensor_names.size(); ++i) {
    is_known.items[i] = sensors.items[i] && calibration_.sensor_from_joint.items[i];
    if (is_known.items[i])
      joints.items[i] = shift_ * *sensors.items[i] * *calibration_.sensor_from_joint.items[i];
    else if (i < needed_sensors)
      return posture_;
  }
  bend_trunk(joints);
  if (seat_) seat_->see(joints[Sensor::waist], joints[Sensor::head].translation, seconds);
  const bool sits = seat_ && seat_->share() > 0;
  if (sits) seat_->hold_hips(joints[Sensor::waist].translation, posture_, pose_);
  for (const Side side : both_sides) place_arm(side, joints[hand_sensor(side)], seconds);
  if (is_known[Sensor::left_foot] && is_known[Sensor::right_foot]) {
    for (const Side side : both_sides)
      stand_leg(body_, side, {.foot = joints[foot_sensor(side)], .looseness = 1.0}, 0.0, posture_, pose_);
  } else {
    stepper_.step(seconds, posture_, pose_);
    if (sits) seat_->place_legs(posture_, pose_);
  }
  for (const LimbId limb : all_limbs) place_digits(body_.skeleton, posture_, limb, pose_);
  return posture_;
}

}  // namespace crewfit
