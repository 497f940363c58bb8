#include "behaviors/live/virtual_sensors.h"

#include <utility>
#include "core/base/random.h"

namespace crewfit {
namespace {

using WornJoints = PerSensor<Transform>;

WornJoints worn_joints(const Performance& performance, std::size_t frame) {
  const IntermediatePose segments = performance.at(frame);
  return {{Transform{segments.head, performance.pose_at(frame)[performance.map()[Role::head]].translation},
           segments.pelvis, segments.limbs[LimbId::left_hand].end, segments.limbs[LimbId::right_hand].end,
           segments.limbs[LimbId::left_foot].end, segments.limbs[LimbId::right_foot].end}};
}

/// The frame in which the performer stands tallest on flat feet, and the height of the ankles there.
std::pair<std::size_t, double> tallest_frame(const Performance& performance) {
  const std::size_t count = performance.bvh().frames.size();
  std::vector<std::pair<std::size_t, WornJoints>> frames;
  std::vector<double> ankles;
  for (std::size_t frame = performance.first_real_frame(); frame < count;
       frame += std::max<std::size_t>(1, count / 400)) {
    const WornJoints& joints = frames.emplace_back(frame, worn_joints(performance, frame)).second;
    ankles.push_back(std::min(joints[Sensor::left_foot].translation.z(), joints[Sensor::right_foot].translation.z()));
  }
  std::ranges::sort(ankles);
  const auto tallness = [](const auto& one) {
    const WornJoints& joints = one.second;
    return joints[Sensor::head].translation.z() -
           std::min(joints[Sensor::left_foot].translation.z(), joints[Sensor::right_foot].translation.z()) -
           0.1 * std::max(joints[Sensor::left_hand].translation.z(), joints[Sensor::right_hand].translation.z()) +
           0.1 * joints[Sensor::waist].translation.z() + 0.3 * (joints[Sensor::head].rotation * Vec3::UnitZ()).z();
  };
  return {std::ranges::max(frames, {}, tallness).first, ankles[ankles.size() / 20]};
}

/// A T-pose at the capture's starting place: this frame's trunk, with the arms out and the legs straight.
WornJoints t_pose_of(const Performance& performance, std::size_t frame, double ankle_height) {
  const std::vector<Transform> pose = performance.pose_at(frame);
  const auto at = [&](Role role) { return pose[performance.map()[role]].translation; };
  const auto level = [](const Transform& pelvis) { return Transform{heading_of(Posture{pelvis}), pelvis.translation}; };
  WornJoints joints = worn_joints(performance, frame);
  const Transform was = level(joints[Sensor::waist]);
  Transform now = level(worn_joints(performance, performance.first_real_frame())[Sensor::waist]);
  now.translation.z() = ankle_height + 0.995 * performance.leg_length();
  const Transform move = now * inverse(was);
  const Vec3 between_shoulders = move * mix(at(Role::left_shoulder), at(Role::right_shoulder), 0.5);
  joints[Sensor::waist] = move * joints[Sensor::waist];
  joints[Sensor::head] = {now.rotation, move * joints[Sensor::head].translation};
  for (const Side side : both_sides) {
    const LimbId arm = arm_on(side);
    const double reach = (at(Role::left_shoulder) - at(Role::right_shoulder)).norm() / 2 +
                         (at(role_in(arm, 1)) - at(role_in(arm, 0))).norm() +
                         (at(role_in(arm, 2)) - at(role_in(arm, 1))).norm();
    joints.items[2 + index_of(side)] = {now.rotation * about_x(sign_of(side) * pi / 2),
                                        between_shoulders + now.rotation * Vec3(0, sign_of(side) * reach, 0)};
    joints.items[4 + index_of(side)] = now * translation({0, sign_of(side) * 0.09, -0.995 * performance.leg_length()});
  }
  return joints;
}

}  // namespace

VirtualSession virtual_session(const Performance& performance, const SensorSetup& setup) {
  const Bvh& bvh = performance.bvh();
  const auto [tallest, ankle_height] = tallest_frame(performance);
  const WornJoints t_pose = t_pose_of(performance, tallest, ankle_height);
  const double size = performance.leg_length() / 0.83;
  VirtualSession session{.floor = ankle_height - 0.07 * size};

  // Files put the head's joint anywhere in the neck, so the crown is placed by the performer's size.
  const double to_crown =
      std::clamp(performance.body().build.crown - (t_pose[Sensor::head].translation.z() - session.floor), 0.08, 0.22);
  const std::array<Vec3, 6> sites{Vec3(0, 0, to_crown),          Vec3(-0.11, 0, 0.07) * size,
                                  Vec3(0, -0.02, -0.075) * size, Vec3(0, 0.02, -0.075) * size,
                                  Vec3(0.06, 0, 0) * size,       Vec3(0.06, 0, 0) * size};
  Random random(setup.seed);
  PerSensor<Transform> mounts;
  for (std::size_t i = 0; i < sites.size(); ++i) {
    for (double& value : mounts.items[i].rotation.coeffs()) value = random.normal();
    mounts.items[i] = {mounts.items[i].rotation.normalized(), sites[i]};
  }
  const auto add = [&](const WornJoints& from, const WornJoints& to, double share) {
    SensorFrame& frame =
        session.frames.emplace_back(SensorFrame{static_cast<double>(session.frames.size()) * bvh.frame_seconds});
    for (std::size_t i = 0; i < (setup.has_feet ? sites.size() : needed_sensors); ++i)
      frame.places.items[i] = translation({0, 0, -session.floor}) *
                              between(from.items[i], to.items[i], Vec3::Zero(), share) * mounts.items[i];
  };
  const WornJoints first = worn_joints(performance, performance.first_real_frame());
  session.lead = static_cast<std::size_t>((setup.t_pose_seconds + 1) / bvh.frame_seconds);
  for (std::size_t i = 0; i < session.lead; ++i)
    add(t_pose, first, smooth_step(0, 1, static_cast<double>(i) * bvh.frame_seconds - setup.t_pose_seconds));
  for (std::size_t frame = performance.first_real_frame(); frame < bvh.frames.size(); ++frame)
    add(first, worn_joints(performance, frame), 1.0);
  return session;
}

}  // namespace crewfit
