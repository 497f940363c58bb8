#include "tests/support/grips.h"

#include <algorithm>

#include "report/wording/wording.h"

namespace crewfit {
namespace {

constexpr Colour specimen_colour{0.25F, 0.5F, 0.75F};

/// With the axis along z and the approach along x.
Mesh solid_for(const GraspType& type, double size) {
  const bool is_flat_hand = type.opposition == Opposition::none;
  if (type.form == GraspForm::cylinder) return cylinder_mesh(size, size < 0.045 ? 0.2 : 0.13, specimen_colour);
  if (type.form == GraspForm::disk)
    return transformed(cylinder_mesh(size, 0.022, specimen_colour), Transform{about_y(pi / 2)});
  if (type.form == GraspForm::plate && is_flat_hand) return box_mesh({size, 0.19, 0.07}, specimen_colour);
  if (type.form == GraspForm::plate) {
    const double side = type.digits[3].is_idle ? 0.034 : 0.1;
    return transformed(box_mesh({side, size, side}, specimen_colour),
                       translation({side / 2 - std::min(0.02, side / 2), 0, 0}));
  }
  Mesh ball = sphere_mesh(3, specimen_colour);
  const auto scale = static_cast<float>(size / bounds_of(ball).sizes().x());
  for (Vec3f& point : ball.positions) point *= scale;
  return ball;
}

Pose pose_with(const Body& body, Side side, const HandState& state) {
  Posture posture = standing_posture(body);
  posture.hands[side] = state.shape;
  posture.limbs[arm_on(side)].end = wrist_rotation(0, 0, 0, side);
  const Transform wrist = pose_of(body.skeleton, posture)[end_joint(arm_on(side))];
  posture.world_from_root = state.wrist * inverse(wrist) * posture.world_from_root;
  return pose_of(body.skeleton, posture);
}

bool is_of_hand(Joint bone, Side side) {
  return bone >= end_joint(arm_on(side)) && bone <= on_side(digit_base(4), side) + 2;
}

/// The digit that a bone's skin counts as, if any, and the line that it lies round.
std::pair<std::optional<std::size_t>, Segment> link_of(const Body& body, const Pose& pose, Side side, Joint bone) {
  for (std::size_t digit = 0; digit < 5; ++digit) {
    const Joint base = on_side(digit_base(digit), side);
    if (bone < base || bone > base + 2) continue;
    const Vec3 tip = body.skeleton.fingertips[digit] * 0.6;
    const Vec3 end = bone < base + 2 ? pose[bone + 1].translation : pose[bone] * for_side(tip, side);
    return {digit > 0 || bone > base ? std::optional(digit) : std::nullopt, {pose[bone].translation, end}};
  }
  return {std::nullopt, {pose[end_joint(arm_on(side))].translation, pose[on_side(digit_base(2), side)].translation}};
}

}  // namespace

Specimen::Specimen(const Body& body, const GraspType& type, Side side) {
  const double size = type.size * body.dimensions["handlength"] / nominal_hand_length;
  mesh = solid_for(type, size);
  grasp_pose = {&type, side, Vec3::Zero(), Vec3::UnitZ(), Vec3::UnitX(), size, -bounds_of(mesh).min().x()};
  tree = TriangleTree(std::array{PartMesh{0, &mesh}});
  grasp_scene.object.trees.push_back({&tree, {}});
}

Mesh hand_mesh(const Body& body, const Skin& skin, Side side, const HandState& state) {
  Mesh mesh = pose_skin(body, skin, pose_with(body, side, state));
  std::erase_if(mesh.triangles, [&](const TriangleIndices& corners) {
    if (corners[0] >= skin_vertex_bones().size()) return true;
    const Joint bone = skin_vertex_bones()[corners[0]];
    return !is_of_hand(bone, side) && bone != hinge_joint(arm_on(side));
  });
  return mesh;
}

GripAudit audit_grip(const Body& body, const Skin& skin, Side side, const HandState& state, const Obstacles& solids) {
  const Pose pose = pose_with(body, side, state);
  const std::vector<Vec3f> points = pose_points(body, skin, pose);
  constexpr double far = 0.05;
  GripAudit audit;
  audit.gaps.fill(far);
  const auto measure = [&](Joint bone, const Vec3& point) {
    const auto [digit, axis] = link_of(body, pose, side, bone);
    const double distance = far - solids.deepest({{point, point}, far}).depth;
    // A point is inside if the way to it from its bone crosses a surface.
    const bool is_inside = distance < 0.02 && solids.cast({nearest_point(axis, point), point});
    double& deepest = digit ? audit.deepest : audit.palm_deepest;
    if (is_inside) deepest = std::max(deepest, distance);
    if (digit) audit.gaps[*digit] = std::min(audit.gaps[*digit], is_inside ? 0.0 : distance);
    return distance;
  };
  std::vector<double> distances(points.size(), far);
  for (std::size_t i = 0; i < skin_vertex_bones().size(); ++i)
    if (is_of_hand(skin_vertex_bones()[i], side))
      distances[i] = measure(skin_vertex_bones()[i], points[i].cast<double>());
  // An edge of the solid may come nearest between the skin's points.
  for (const auto& [a, b, c] : skin_triangles()) {
    if (std::min({distances[a], distances[b], distances[c]}) > 0.005 || a >= skin_vertex_bones().size() ||
        !is_of_hand(skin_vertex_bones()[a], side))
      continue;
    for (const Vec3f& sum : {Vec3f(points[a] + points[b]), Vec3f(points[b] + points[c]), Vec3f(points[c] + points[a])})
      measure(skin_vertex_bones()[a], sum.cast<double>() / 2);
  }
  return audit;
}

HandState hand_at(const StudyRun& run, Side side, double time, std::size_t member) {
  const Posture posture = run.timeline.figure_at(run.world(), member, time).posture;
  return {pose_of(run.world().crew[member].body->skeleton, posture)[end_joint(arm_on(side))], posture.hands[side]};
}

double deepest_finger(const StudyRun& run) {
  double deepest = 0.0;
  for (int i = 0; i / 20.0 < run.timeline.seconds(); ++i) {
    const Obstacles scene = scene_around(run.world(), run.timeline.frame_at(run.world(), i / 20.0), 0).hard();
    for (const Side side : both_sides)
      if (const HandState hand = hand_at(run, side, i / 20.0);
          scene.touches({{hand.wrist.translation, hand.wrist.translation}, 0.23}))
        deepest = std::max(deepest,
                           audit_grip(*run.world().crew[0].body, *run.assessment.skins[0], side, hand, scene).deepest);
  }
  return deepest;
}

std::string failures(const StudyRun& run) {
  std::string text;
  for (std::size_t member = 0; member < run.timeline.rows.size(); ++member)
    for (std::size_t task = 0; task < run.timeline.rows[member].outcomes.size(); ++task) {
      if (!run.timeline.rows[member].outcomes[task].failure) continue;
      text += outcome_text(run, member, task, Units::millimetres) + "\n";
      for (const std::string& line : reasoning_lines(run, member, task, Units::millimetres)) text += "  " + line + "\n";
    }
  return text;
}

}  // namespace crewfit
