#include "kinematics/capture/performance.h"

#include <fmt/format.h>

#include "kinematics/capture/performer.h"
#include "kinematics/capture/skeleton_tree.h"

namespace crewfit {
namespace {

Vec3 nearest_axis(const Vec3& direction) {
  Eigen::Index axis = 0;
  direction.cwiseAbs().maxCoeff(&axis);
  return Vec3::Unit(axis) * std::copysign(1.0, direction[axis]);
}

/// The first common unit that gives the legs a human length. Failing that, they are scaled to the average.
double unit_for(double leg, std::optional<double> stated) {
  constexpr Range of_people{0.6, 1.08};
  constexpr double cmu_unit = 0.0254 / 0.45;
  for (const double unit : {stated.value_or(1.0), 1.0, 0.01, 0.001, 0.0254, cmu_unit, 0.1, 0.3048})
    if (of_people.contains(leg * unit)) return unit;
  return 0.83 / leg;
}

double turn_against_knee(const IntermediatePose::Limb& leg, Side side) {
  const Vec3 left =
      (leg.upper * hinge_rotation(leg_on(side), leg.flexion)).conjugate() * (leg.end.rotation * Vec3::UnitY());
  return std::atan2(-left.x(), left.y());
}

}  // namespace

double leg_length(const Body& body) {
  return body.skeleton.offsets[Joint::l_knee].norm() + body.skeleton.offsets[Joint::l_ankle].norm();
}

Result<Performance> Performance::from(Bvh bvh, const std::string& file, const CaptureHints& hints) {
  if (bvh.frames.empty()) return Error{file, "", "there are no frames to play"};
  if (bvh.frames.size() > frame_limit)
    return Error{file, "", fmt::format("there are more than {} frames", frame_limit)};
  if (!Range{1e-4, 10}.contains(bvh.frame_seconds))
    return Error{file, "", fmt::format("a frame lasts {:g} s; it must be from 0.0001 to 10", bvh.frame_seconds)};
  const Result<JointMap> map = map_joints(bvh, file, hints.joints);
  if (!map) return map.error();
  Performance made;
  made.bvh_ = std::move(bvh);
  made.map_ = *map;
  made.source_ = hints.source;

  Poses poses = sampled_poses(made.bvh_, 300);
  for (const std::vector<Transform>& pose : poses)
    for (const Side side : both_sides)
      made.leg_length_ += (made.bone(pose, leg_on(side), 0).norm() + made.bone(pose, leg_on(side), 1).norm()) /
                          static_cast<double>(2 * poses.size());
  made.metres_per_unit_ = hints.metres_per_unit.value_or(unit_for(made.leg_length_, hints.stated_unit));
  if (!Range{0.3, 1.5}.contains(made.leg_length()))
    return Error{file, "", fmt::format("in those units the performer's legs are {:.3g} m long", made.leg_length())};

  const std::vector<Transform> zero = made.bvh_.zero_pose(made.bvh_.frames.size() / 2);
  const Vec3 up = hints.up.value_or(made.find_up(poses, zero));
  made.world_from_file_ = up.y() > 0.5 ? y_up_from_z_up().conjugate() : rotation_between(up, Vec3::UnitZ());

  // Align with the zero pose if it stands upright. It does not where each bone lies along its own axis, as in a Biped.
  const bool is_zero_pose = made.uprightness(zero) > 0.85;
  made.align_with(
      is_zero_pose ? zero : std::ranges::max(poses, {}, [&](const auto& pose) { return made.uprightness(pose); }),
      is_zero_pose);
  made.find_hinges(poses);
  made.find_first_real_frame();
  if (made.source_.markers.empty()) made.level_feet();
  return made;
}

Vec3 Performance::bone(std::span<const Transform> pose, LimbId limb, std::size_t link) const {
  return pose[map_[role_in(limb, link + 1)]].translation - pose[map_[role_in(limb, link)]].translation;
}

Vec3 Performance::trunk_line(std::span<const Transform> pose) const {
  Vec3 line = Vec3::Zero();
  for (const Side side : both_sides)
    line += pose[map_[role_in(arm_on(side), 0)]].translation - pose[map_[role_in(leg_on(side), 0)]].translation;
  return line.normalized();
}

Vec3 Performance::hip_line(std::span<const Transform> pose) const {
  return (pose[map_[Role::left_hip]].translation - pose[map_[Role::right_hip]].translation).normalized();
}

/// 1 if the legs hang in line with the trunk, and the shoulders are over the hips.
double Performance::uprightness(std::span<const Transform> pose) const {
  const Vec3 up = trunk_line(pose);
  double least = hip_line(pose).dot(
      (pose[map_[Role::left_shoulder]].translation - pose[map_[Role::right_shoulder]].translation).normalized());
  for (const Side side : both_sides)
    for (std::size_t link = 0; link < 2; ++link)
      least = std::min(least, -up.dot(bone(pose, leg_on(side), link).normalized()));
  return least;
}

/// The axis from feet to shoulders, unless the height above the floor shows that the performer is lying down.
Vec3 Performance::find_up(const Poses& poses, std::span<const Transform> zero) const {
  Vec3 sum = Vec3::Zero();
  for (const std::vector<Transform>& pose : poses)
    sum += trunk_line(pose) * leg_length_ - bone(pose, LimbId::left_foot, 0) - bone(pose, LimbId::left_foot, 1);
  const Vec3 moving = nearest_axis(sum);
  const Vec3 resting = uprightness(zero) > 0.85 ? nearest_axis(trunk_line(zero)) : Vec3::UnitY();
  const auto floor_miss = [&](const Vec3& up) {
    double total = 0.0;
    for (const std::vector<Transform>& pose : poses) {
      double lowest = std::numeric_limits<double>::infinity();
      for (const std::size_t joint : map_) lowest = std::min(lowest, pose[joint].translation.dot(up));
      total += std::abs(lowest / leg_length_ - 0.07);
    }
    return total / static_cast<double>(poses.size());
  };
  return floor_miss(moving) > 0.3 && floor_miss(resting) < 0.15 ? resting : moving;
}

/// Calibrates the joints' frames from a pose taken to have a level head and straight wrists and ankles. Its limbs are
/// taken to have swung from hanging without twist, so the palms face down in a T-pose, and inwards at the sides.
void Performance::align_with(std::span<const Transform> pose, bool is_zero_pose) {
  Vec3 up = trunk_line(pose);
  for (const Side side : both_sides) up -= (bone(pose, leg_on(side), 0) + bone(pose, leg_on(side), 1)) / leg_length_;
  up.normalize();
  if (is_zero_pose && nearest_axis(up).dot(up) > std::cos(radians(15))) up = nearest_axis(up);
  const Quat body = frame_with_axes(hip_line(pose).cross(up), up);
  const auto align = [&](Role role, const Quat& segment) {
    joint_from_segment_[role] = pose[map_[role]].rotation.conjugate() * segment;
  };
  for (const Role role : {Role::pelvis, Role::chest, Role::head}) align(role, body);
  for (const LimbId limb : all_limbs) {
    const auto raised = [&](std::size_t link) {
      return body * rotation_between(bone_axis(), body.conjugate() * bone(pose, limb, link).normalized());
    };
    align(role_in(limb, 0), raised(0));
    // Feet are flat, unless the legs are spread so far that the feet must have been rotated with them.
    const double spread = std::asin((body.conjugate() * bone(pose, limb, 1).normalized()).y());
    const Quat foot = body * about_x(is_zero_pose && std::abs(spread) > radians(12) ? spread : 0.0);
    align(role_in(limb, 2), is_arm(limb) ? raised(1) : foot);
  }
}

void Performance::find_hinges(const Poses& poses) {
  for (const LimbId limb : all_limbs) {
    const Role root = role_in(limb, 0);
    // The rest pose's axis is a prior, weighted as a right-angled bend in one frame of a hundred.
    Vec3 sum = joint_from_segment_[root] * Vec3::UnitY() * 0.01 * static_cast<double>(poses.size());
    for (const std::vector<Transform>& pose : poses) {
      const Vec3 bend = bone(pose, limb, 0).normalized().cross(bone(pose, limb, 1).normalized());
      // Ignore slight bends, which may be a bowed or hyperextended knee.
      sum += pose[map_[root]].rotation.conjugate() * bend * smooth_step(0.3, 0.6, bend.norm()) * bend_sign(limb);
    }
    hinge_axes_[limb] = sum.normalized();
  }
}

/// Removes the constant tilt and turn that marker placement gives each foot, using their medians during stance.
void Performance::level_feet() {
  const std::size_t count = bvh_.frames.size();
  const auto apart = static_cast<std::size_t>(std::max(1.0, 0.05 / bvh_.frame_seconds));
  // Where up is in the foot's frame, and how far the foot is turned against the knee.
  PerSide<std::vector<Eigen::Vector4d>> seen;
  for (std::size_t frame = first_real_frame_; frame + apart < count; frame += std::max<std::size_t>(1, count / 600)) {
    const IntermediatePose now = at(frame);
    const IntermediatePose next = at(frame + apart);
    for (const Side side : both_sides) {
      const Transform& foot = now.limbs[leg_on(side)].end;
      const double step = (next.limbs[leg_on(side)].end.translation - foot.translation).norm();
      const Vec3 up = foot.rotation.conjugate() * Vec3::UnitZ();
      if (step < 0.15 * static_cast<double>(apart) * bvh_.frame_seconds && up.z() > std::cos(radians(40)) &&
          (now.pelvis.translation - foot.translation).z() > 0.85 * leg_length())
        seen[side].emplace_back(up.x(), up.y(), up.z(), turn_against_knee(now.limbs[leg_on(side)], side));
    }
  }
  for (const Side side : both_sides) {
    if (seen[side].size() < 3) continue;
    Eigen::Vector4d median;
    for (Eigen::Index i = 0; i < 4; ++i) {
      std::ranges::sort(seen[side], {}, [=](const Eigen::Vector4d& one) { return one[i]; });
      median[i] = seen[side][seen[side].size() / 2][i];
    }
    constexpr Range usual_turn{radians(-6), radians(6)};
    joint_from_segment_[role_in(leg_on(side), 2)] *= rotation_between(Vec3::UnitZ(), median.head<3>().normalized()) *
                                                     about_z(usual_turn.clamp(median[3]) - median[3]);
  }
}

/// Converters put a T-pose first, and some blend it into the motion. Those frames show by their impossible speed.
void Performance::find_first_real_frame() {
  constexpr std::size_t most_added = 12;
  if (bvh_.frames.size() < 2 * most_added + 2) return;
  std::array<double, 2 * most_added> steps{};
  for (std::size_t frame = 0; frame < steps.size(); ++frame) {
    const std::vector<Transform> from = pose_at(frame);
    const std::vector<Transform> to = pose_at(frame + 1);
    for (const std::size_t joint : map_)
      steps[frame] = std::max(steps[frame], (to[joint].translation - from[joint].translation).norm());
  }
  const double usual = std::ranges::max(std::span(steps).subspan(most_added));
  if (std::max({steps[0], steps[1], steps[2]}) < std::max(0.15, 4 * usual)) return;
  for (std::size_t frame = 0; frame < most_added; ++frame)
    if (steps[frame] > 1.5 * usual + 0.005) first_real_frame_ = frame + 1;
}

std::vector<Transform> Performance::pose_at(std::size_t frame) const {
  std::vector<Transform> pose = bvh_.pose_at(frame);
  for (Transform& joint : pose)
    joint = {world_from_file_ * joint.rotation, world_from_file_ * joint.translation * metres_per_unit_};
  return pose;
}

IntermediatePose Performance::segments_of(std::span<const Transform> pose) const {
  const auto rotation = [&](Role role) { return (pose[map_[role]].rotation * joint_from_segment_[role]).normalized(); };
  IntermediatePose segments{
      {rotation(Role::pelvis), (pose[map_[Role::left_hip]].translation + pose[map_[Role::right_hip]].translation) / 2},
      rotation(Role::chest),
      rotation(Role::head)};
  for (const LimbId limb : all_limbs) {
    const Vec3 upper = bone(pose, limb, 0).normalized();
    const Vec3 lower = bone(pose, limb, 1).normalized();
    // A bent limb defines its own plane. A straight one must rely on the twist of the file's joint.
    const Vec3 usual = pose[map_[role_in(limb, 0)]].rotation * hinge_axes_[limb];
    const Quat guess = frame_with_axes(upper.cross(usual), -upper);
    const Vec3 forearm = guess.conjugate() * lower;
    const double bend = std::acos(std::clamp(-forearm.z(), -1.0, 1.0));
    const double off_plane = std::atan2(-bend_sign(limb) * forearm.y(), -bend_sign(limb) * forearm.x());
    const double trust = smooth_step(radians(4), radians(25), bend) *
                         std::max(smooth_step(radians(110), radians(60), std::abs(off_plane)),
                                  smooth_step(radians(30), radians(60), bend));
    const Role end = role_in(limb, 2);
    segments.limbs[limb] = {guess * about_z(trust * off_plane),
                            std::atan2(std::sin(bend) * std::cos((1 - trust) * off_plane), std::cos(bend)),
                            {rotation(end), pose[map_[end]].translation}};
  }
  return segments;
}

Body Performance::body(std::optional<Sex> sex) const {
  if (const auto& sized = source_.performer) return measured_performer(sex.value_or(sized->first), sized->second);
  // The leg length midway between the sexes' means, in metres.
  constexpr double likelier_male = 0.81;
  const Sex chosen = sex.value_or(leg_length() > likelier_male ? Sex::male : Sex::female);
  Dimensions known;
  known["stature"] = 1.7;
  Body made = make_body(chosen, known);
  for (int pass = 0; pass < 3; ++pass) {
    known["stature"] = Range{1.3, 2.1}.clamp(known["stature"] + 1.75 * (leg_length() - crewfit::leg_length(made)));
    made = make_body(chosen, known);
  }
  return made;
}

}  // namespace crewfit
