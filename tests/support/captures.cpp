#include "tests/support/captures.h"

#include <fmt/format.h>

#include "kinematics/capture/skeleton_tree.h"
#include "report/export/exports.h"
#include "tests/support/bodies.h"

namespace crewfit {
namespace {

/// For each joint, its frame in the new rest pose, from its frame in the old.
std::vector<Quat> rest_turns(const Bvh& source, const Dialect& dialect) {
  const std::vector<Transform> rest = source.zero_pose(0);
  const SkeletonTree tree(source, rest);
  std::vector<Quat> turns(rest.size(), dialect.axes.conjugate());
  for (std::size_t i = 1; i < turns.size(); ++i) {
    turns[i] = turns[*source.joints[i].parent];
    if (tree.children_of(i).empty()) continue;
    const Vec3 bone = (rest[tree.children_of(i).front()].translation - rest[i].translation).normalized();
    if (dialect.bones_lie_along_x && !bone.isZero()) turns[i] = rotation_between(Vec3::UnitX(), bone);
    if (dialect.has_arms_raised && source.joints[i].name.ends_with("_shoulder"))
      turns[i] = rotation_between(Vec3(source.joints[i].name[0] == 'l' ? 1 : -1, 0, 0), bone) * turns[i];
  }
  return turns;
}

/// The limbs' roots, hinges and ends.
using LimbPoints = std::array<Vec3, 12>;

Vec3 bone_of(const LimbPoints& points, std::size_t bone) {
  const std::size_t first = bone / 2 * 3 + bone % 2;
  return (points[first + 1] - points[first]).normalized();
}

struct Peak {
  double value = 0.0;
  std::size_t frame = 0;
  std::size_t item = 0;
};

template <typename Get>
Peak peak_acceleration(std::span<const LimbPoints> frames, std::size_t items, const Get& get) {
  Peak peak;
  for (std::size_t i = 1; i + 1 < frames.size(); ++i)
    for (std::size_t item = 0; item < items; ++item)
      if (const double value = (get(frames[i - 1], item) - 2 * get(frames[i], item) + get(frames[i + 1], item)).norm();
          value > peak.value)
        peak = {value, i, item};
  return peak;
}

/// A spell of a tenth of a second or more in which the source's ankle goes under 0.15 m/s, near its lowest.
void measure_slide(std::span<const LimbPoints> source, std::span<const Pose> poses, double frame_seconds, Side side,
                   Likeness& likeness) {
  const std::size_t ankle = index_of(role_in(leg_on(side), 2));
  const auto apart = static_cast<std::size_t>(std::max(1.0, std::round(0.025 / frame_seconds)));
  double lowest = any_depth;
  for (const LimbPoints& points : source) lowest = std::min(lowest, points[ankle].z());
  std::size_t first = apart;
  for (std::size_t i = apart; i + apart <= source.size(); ++i) {
    if (i + apart < source.size() && source[i][ankle].z() < lowest + 0.06 &&
        (source[i + apart][ankle] - source[i - apart][ankle]).norm() < 0.3 * static_cast<double>(apart) * frame_seconds)
      continue;
    const std::size_t began = std::exchange(first, i + 1);
    if (static_cast<double>(i - began) * frame_seconds < 0.1) continue;
    ++likeness.still_spells;
    const Joint ball = on_side(Joint::l_midtarsal, side);
    // Rocking on the heel lifts the ball, and then it is the heel that must stay.
    std::size_t landed = began;
    for (std::size_t k = began; k < i; ++k) {
      const Vec3& now = poses[k][ball].translation;
      if (now.z() > 0.023) landed = k + 1;
      const double slide = landed < k ? (now - poses[landed][ball].translation).head<2>().norm() : 0.0;
      if (slide <= likeness.slide) continue;
      likeness.slide = slide;
      likeness.where = fmt::format("{} slides at {:.2f} s", joint_names[ball], static_cast<double>(k) * frame_seconds);
    }
  }
}

}  // namespace

const Bvh& made_capture() {
  static const Bvh bvh = [] {
    const StudyRun run = must(run_keys(R"("crew": [{"name": "a", "body": {"sex": "male", "percentile": 50}, "tasks": [
        {"do": "walk", "to": [3, 0, 0]}, {"do": "reach", "to": [3.5, -0.2, 0.5]}, {"do": "reach", "to": [3.4, -0.3, 1.7]}]}])"));
    return motion_of(run.world(), run.timeline, 0);
  }();
  return bvh;
}

Bvh in_dialect(const Bvh& source, const Dialect& dialect) {
  const std::vector<Quat> turns = rest_turns(source, dialect);
  Bvh made{source.joints, source.frame_seconds};
  for (std::size_t i = 0; i < made.joints.size(); ++i) {
    Bvh::Node& node = made.joints[i];
    if (dialect.rename) node.name = dialect.rename(i, node.name);
    node.offset = turns[node.parent.value_or(0)].conjugate() * node.offset / dialect.unit;
    if (node.end) node.end = turns[i].conjugate() * *node.end / dialect.unit;
    node.channels.resize(i == 0 ? 3 : 0);
    for (const Eigen::Index axis : dialect.order)
      node.channels.push_back(static_cast<Bvh::Channel>(Bvh::x_rotation + axis));
  }
  for (std::size_t frame = 0; frame < source.frames.size(); ++frame) {
    const std::vector<Transform> pose = source.pose_at(frame);
    const auto rotation = [&](std::size_t joint) { return dialect.axes * pose[joint].rotation * turns[joint]; };
    const Vec3 root = dialect.axes * pose[0].translation / dialect.unit;
    std::vector<double>& values = made.frames.emplace_back(root.begin(), root.end());
    for (std::size_t i = 0; i < pose.size(); ++i) {
      const Quat own = i == 0 ? rotation(0) : rotation(*made.joints[i].parent).conjugate() * rotation(i);
      const Vec3 angles =
          own.normalized().toRotationMatrix().eulerAngles(dialect.order[0], dialect.order[1], dialect.order[2]) *
          degrees(1);
      values.insert(values.end(), angles.begin(), angles.end());
    }
  }
  return must(parse_bvh(format_bvh(made), "dialect.bvh"));
}

Likeness likeness_of(const Performance& performance, const Body& body, const Take& take) {
  Likeness likeness;
  std::vector<LimbPoints> theirs;
  std::vector<LimbPoints> ours;
  std::vector<Pose> poses;
  std::array<double, 8> sums{};
  for (std::size_t frame = performance.first_real_frame(); frame < take.postures.size(); ++frame) {
    const std::vector<Transform> source = performance.pose_at(frame);
    poses.push_back(pose_of(body.skeleton, take.postures[frame]));
    theirs.emplace_back();
    ours.emplace_back();
    for (std::size_t i = 0; i < 12; ++i) {
      theirs.back()[i] = source[performance.map().items[i]].translation;
      ours.back()[i] = poses.back()[root_joint(all_limbs[i / 3]) + i % 3].translation;
    }
    for (std::size_t bone = 0; bone < sums.size(); ++bone)
      sums[bone] += degrees(std::acos(std::min(1.0, bone_of(theirs.back(), bone).dot(bone_of(ours.back(), bone)))));
    likeness.past_limit =
        std::max(likeness.past_limit, degrees(worst_violation(take.postures[frame], body.skeleton.ranges)));
  }
  for (const double sum : sums) likeness.mean_direction += sum / static_cast<double>(8 * poses.size());
  likeness.worst_bone = std::ranges::max(sums) / static_cast<double>(poses.size());
  for (const Side side : both_sides) measure_slide(theirs, poses, take.frame_seconds, side, likeness);
  const auto point_of = [](const LimbPoints& points, std::size_t i) -> const Vec3& { return points[i]; };
  const Peak moving = peak_acceleration(ours, 12, point_of);
  const Peak turning = peak_acceleration(ours, 8, bone_of);
  likeness.acceleration = moving.value / peak_acceleration(theirs, 12, point_of).value;
  likeness.turning = turning.value / peak_acceleration(theirs, 8, bone_of).value;
  likeness.where += fmt::format("; {} jerks at {:.2f} s, and bone {} at {:.2f} s", role_names[moving.item],
                                static_cast<double>(moving.frame) * take.frame_seconds, turning.item,
                                static_cast<double>(turning.frame) * take.frame_seconds);
  return likeness;
}

std::vector<Path> shared_captures() {
  std::vector<Path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(shared_data() / "motion"))
    if (extension_of(entry.path()) == ".bvh") files.push_back(entry.path());
  std::ranges::sort(files);
  return files;
}

}  // namespace crewfit
