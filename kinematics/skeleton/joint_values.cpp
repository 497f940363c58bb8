#include "kinematics/skeleton/joint_values.h"

namespace crewfit {
namespace {

constexpr std::size_t first_sided = 17;
constexpr std::size_t per_side = (joint_motion_count - first_sided) / 2;

struct Row {
  std::string_view joint;
  std::string_view motion;
  Range span;  ///< Degrees, or metres for the first three.
  double mirror_sign = 1.0;
};

constexpr std::array<Row, first_sided> midline_rows{{{"pelvis", "forward", {-1, 1}},
                                                     {"pelvis", "left", {-1, 1}, -1},
                                                     {"pelvis", "up", {-1, 1}},
                                                     {"pelvis", "lean_right", {-90, 90}, -1},
                                                     {"pelvis", "lean_forward", {-90, 90}},
                                                     {"pelvis", "turn_left", {-180, 180}, -1},
                                                     {"lumbar", "bend_right", {-30, 30}, -1},
                                                     {"lumbar", "flexion", {-25, 65}},
                                                     {"lumbar", "twist_left", {-15, 15}, -1},
                                                     {"thoracic", "bend_right", {-25, 25}, -1},
                                                     {"thoracic", "flexion", {-20, 35}},
                                                     {"thoracic", "twist_left", {-35, 35}, -1},
                                                     {"neck", "bend_right", {-55, 55}, -1},
                                                     {"neck", "flexion", {-70, 55}},
                                                     {"neck", "twist_left", {-85, 85}, -1},
                                                     {"eyes", "left", {-50, 50}, -1},
                                                     {"eyes", "up", {-50, 50}}}};

constexpr std::array<Row, per_side> sided_rows{{{"girdle", "protraction", {-20, 25}},
                                                {"girdle", "elevation", {-10, 20}},
                                                {"shoulder", "flexion", {-90, 180}},
                                                {"shoulder", "abduction", {-90, 180}},
                                                {"shoulder", "outward_twist", {-180, 180}},
                                                {"elbow", "flexion", {0, 160}},
                                                {"wrist", "pronation", {-90, 90}},
                                                {"wrist", "extension", {-85, 85}},
                                                {"wrist", "towards_thumb", {-45, 45}},
                                                {"hip", "flexion", {-30, 135}},
                                                {"hip", "abduction", {-50, 90}},
                                                {"hip", "outward_twist", {-90, 90}},
                                                {"knee", "flexion", {0, 150}},
                                                {"ankle", "dorsiflexion", {-65, 35}},
                                                {"ankle", "eversion", {-45, 35}},
                                                {"ankle", "outward_twist", {-30, 30}},
                                                {"toes", "flexion", {-70, 35}}}};

// Where each joint starts among one side's values.
constexpr std::size_t shoulder = 2;
constexpr std::size_t wrist = 6;
constexpr std::size_t hip = 9;
constexpr std::size_t ankle = 13;
constexpr std::size_t toes = 16;

Quat from_swing_and_twist(const Vec3& angles) {
  return from_rotation_vector({angles.y(), -angles.x(), 0}) * about_z(angles.z());
}

Quat from_wrist_angles(const Vec3& angles) {
  return from_swing_and_twist({-angles.z(), -angles.y(), angles.x()}).conjugate();
}

std::vector<JointMotion> list_motions() {
  std::vector<JointMotion> motions;
  const auto add = [&](std::string_view prefix, const Row& row, std::size_t twin) {
    const bool is_length = motions.size() < 3;
    const Range span = is_length ? row.span : Range{radians(row.span.low), radians(row.span.high)};
    motions.push_back(
        {std::string(prefix) + std::string(row.joint), row.motion, span, is_length, twin, row.mirror_sign});
  };
  for (const Row& row : midline_rows) add("", row, motions.size());
  for (const Row& row : sided_rows) add("left_", row, motions.size() + per_side);
  for (const Row& row : sided_rows) add("right_", row, motions.size() - per_side);
  for (const Side side : both_sides)
    for (std::size_t i = 0; i < per_side; ++i)
      motions[first_sided + per_side * index_of(side) + i].limb = i < hip ? arm_on(side) : leg_on(side);
  return motions;
}

}  // namespace

Vec3 swing_and_twist(const Quat& rotation) {
  const double twist = twist_of(rotation);
  const Vec3 swing = rotation_vector(rotation * about_z(-twist));
  return {-swing.y(), swing.x(), twist};
}

Vec3 wrist_angles(const Quat& rotation) {
  // The forearm twists before the wrist swings.
  const Vec3 undone = swing_and_twist(rotation.conjugate());
  return {undone.z(), -undone.y(), -undone.x()};
}

const std::vector<JointMotion>& joint_motions() {
  static const std::vector<JointMotion> motions = list_motions();
  return motions;
}

JointValues joint_values(const Posture& posture, const Posture& start) {
  JointValues values{};
  const auto three = [&](std::size_t at) { return Eigen::Map<Vec3>(&values[at]); };
  const Quat heading = heading_of(start);
  const Transform& root = posture.world_from_root;
  three(0) = heading.conjugate() * (root.translation - start.world_from_root.translation);
  three(3) =
      fixed_angles_of(heading.conjugate() * root.rotation * start.world_from_root.rotation.conjugate() * heading);
  for (const Section section : all_sections)
    three(pelvis_motion_count + 3 * index_of(section)) = posture.spine[section];
  const Vec3 gaze = posture.gaze[Side::left] + posture.gaze[Side::right];
  values[first_sided - 2] = std::atan2(gaze.y(), gaze.x());
  values[first_sided - 1] = std::atan2(gaze.z(), gaze.head<2>().norm());
  for (const Side side : both_sides) {
    const std::size_t at = first_sided + per_side * index_of(side);
    values[at] = posture.girdles[side].protraction;
    values[at + 1] = posture.girdles[side].elevation;
    for (const auto& [limb, first] : {std::pair{arm_on(side), shoulder}, {leg_on(side), hip}}) {
      three(at + first) = swing_and_twist(for_side(posture.limbs[limb].root, side));
      values[at + first + 3] = posture.limbs[limb].hinge;
    }
    three(at + wrist) = wrist_angles(for_side(posture.limbs[arm_on(side)].end, side));
    three(at + ankle) = swing_and_twist(for_side(posture.limbs[leg_on(side)].end, side));
    values[at + toes] = posture.toes[side];
  }
  return values;
}

Posture posture_from(const JointValues& values, const Posture& start) {
  Posture posture = start;
  const auto three = [&](std::size_t at) { return Vec3(values[at], values[at + 1], values[at + 2]); };
  const Quat heading = heading_of(start);
  Transform& root = posture.world_from_root;
  root.translation += heading * three(0);
  root.rotation = (heading * from_fixed_angles(three(3)) * heading.conjugate() * root.rotation).normalized();
  for (const Section section : all_sections)
    posture.spine[section] = three(pelvis_motion_count + 3 * index_of(section));
  posture.gaze.items.fill(about_z(values[first_sided - 2]) * (about_y(-values[first_sided - 1]) * Vec3::UnitX()));
  for (const Side side : both_sides) {
    const std::size_t at = first_sided + per_side * index_of(side);
    posture.girdles[side].protraction = values[at];
    posture.girdles[side].elevation = values[at + 1];
    set_limb(posture, arm_on(side),
             {for_side(from_swing_and_twist(three(at + shoulder)), side), values[at + shoulder + 3],
              for_side(from_wrist_angles(three(at + wrist)), side)});
    set_limb(posture, leg_on(side),
             {for_side(from_swing_and_twist(three(at + hip)), side), values[at + hip + 3],
              for_side(from_swing_and_twist(three(at + ankle)), side)});
    posture.toes[side] = values[at + toes];
  }
  return posture;
}

}  // namespace crewfit
