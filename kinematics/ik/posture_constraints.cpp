#include "kinematics/ik/posture_constraints.h"

#include <utility>

namespace crewfit {
namespace {

/// A step turns no joint further than this, so a limit that is further off needs no row.
constexpr double near_limit = -0.6;

void add_turn_rows(Joint bone, const Vec3& turn, const BodyJacobian& jacobian, double weight, BodyProgram& program) {
  for (Eigen::Index axis = 0; axis < 3; ++axis)
    program.equal_to(jacobian.gradient(bone, Vec3::Zero(), Vec3::Zero(), Vec3::Unit(axis) * metres_per_radian),
                     turn[axis] * metres_per_radian, weight);
}

/// Linearises rotation limits by finite differences. `excesses` gives a rotation's violation of each.
template <typename Excesses>
void add_rotation_limits(const Quat& rotation, Eigen::Index first, const Excesses& excesses, BodyProgram& program) {
  constexpr double nudge = 1e-5;
  const auto now = excesses(rotation);
  if (now.maxCoeff() < near_limit) return;
  Eigen::Matrix<double, decltype(now)::RowsAtCompileTime, 3> slopes;
  for (Eigen::Index axis = 0; axis < 3; ++axis)
    slopes.col(axis) = (excesses(from_rotation_vector(Vec3::Unit(axis) * nudge) * rotation) - now) / nudge;
  for (Eigen::Index limit = 0; limit < now.size(); ++limit) {
    if (now[limit] < near_limit) continue;
    BodyVector row = BodyVector::Zero();
    row.segment<3>(first) = -metres_per_radian * slopes.row(limit);
    program.at_least(row, metres_per_radian * now[limit], contact_weight);
  }
}

}  // namespace

Channel channel_for(const Goal& goal) {
  if (goal.part < BodyPart::head) return static_cast<Channel>(index_of(goal.part) % 4);
  return goal.part == BodyPart::pelvis ? Channel::trunk : Channel::head;
}

GoalError error_of(const Body& body, const Goal& goal, const Pose& pose) {
  GoalError error{.bone = goal.part == BodyPart::pelvis ? Joint::humanoid_root : Joint::skullbase};
  if (goal.part < BodyPart::head) {
    const auto limb = static_cast<LimbId>(index_of(goal.part) % 4);
    const bool is_end = goal.part < BodyPart::left_elbow;
    error.bone = is_end ? end_joint(limb) : hinge_joint(limb);
    error.point = pose[error.bone] * (is_end && goal.grip ? body.effector(*goal.grip, side_of(limb)) : Vec3::Zero());
  } else {
    error.point = goal.part == BodyPart::pelvis ? pose[error.bone].translation : point_between_eyes(pose);
  }
  const Quat& rotation = pose[error.bone].rotation;
  if (goal.place) error.place = goal.place->nearest_to(error.point) - error.point;
  if (goal.surface) {
    const Vec3 local = inverse(goal.surface->world_from_tree) * error.point;
    if (const std::optional<SurfaceHit> hit = goal.surface->tree->nearest({local, local}, error.place.norm() + 0.001))
      error.place = goal.surface->world_from_tree * hit->point - error.point;
  }
  if (goal.part == BodyPart::gaze) {
    const Vec3 wanted = rotation.conjugate() * std::exchange(error.place, Vec3::Zero()).normalized();
    if (!wanted.isZero())
      error.turn =
          rotation * rotation_vector(rotation_between(clamp_to_cone(wanted, body.skeleton.ranges.eye), wanted));
  } else if (goal.orientation && (goal.part < BodyPart::left_elbow || goal.part >= BodyPart::head)) {
    error.turn = rotation_vector(*goal.orientation * rotation.conjugate());
  }
  return error;
}

void add_goal_rows(const Goal& goal, const GoalError& error, const BodyJacobian& jacobian, double weight,
                   double sliding, BodyProgram& program) {
  if (goal.part == BodyPart::gaze) {
    if (!error.turn.isZero())
      program.at_least(
          jacobian.gradient(error.bone, error.point, Vec3::Zero(), error.turn.normalized() * metres_per_radian),
          error.turn.norm() * metres_per_radian, weight);
    return;
  }
  if (goal.orientation && (goal.part < BodyPart::left_elbow || goal.part >= BodyPart::head))
    add_turn_rows(error.bone, error.turn, jacobian, weight, program);
  if (!goal.place) return;

  const auto hold = [&](const Vec3& direction, double how_hard) {
    program.equal_to(jacobian.gradient(error.bone, error.point, direction), direction.dot(error.place), how_hard);
  };
  const Locus::Kind kind = goal.place->kind;
  Vec3 first = goal.place->direction.normalized();
  if (kind == Locus::Kind::point && error.place.norm() > 1e-9) first = error.place.normalized();
  if (kind != Locus::Kind::line) hold(first, weight);
  if (kind == Locus::Kind::plane) return;
  const Vec3 second = first.unitOrthogonal();
  for (const Vec3& across : {second, first.cross(second)}) hold(across, goal.surface ? sliding : weight);
}

void bound_variable(Eigen::Index variable, const Range& range, double now, BodyProgram::Bounds& room) {
  room.low[variable] = std::min(range.low - now, 0.0);
  room.high[variable] = std::max(range.high - now, 0.0);
}

void hold_all_but(Channels moving, BodyProgram::Bounds& room) {
  for (Eigen::Index j = 0; j < body_variable_count; ++j)
    if (j + 1 == body_variable_count || (only(body_variable::channel(j)) & moving) == 0)
      room.low[j] = room.high[j] = 0.0;
}

void add_planted_rows(Joint toes, const Transform& planted, const Pose& pose, const BodyJacobian& jacobian,
                      BodyProgram& program) {
  const Transform& now = pose[toes];
  for (Eigen::Index axis = 0; axis < 3; ++axis)
    program.equal_to(jacobian.gradient(toes, now.translation, Vec3::Unit(axis)),
                     planted.translation[axis] - now.translation[axis], hard_weight);
  add_turn_rows(toes, rotation_vector(planted.rotation * now.rotation.conjugate()), jacobian, hard_weight, program);
}

void add_limit_rows(const Body& body, LimbId limb, const LimbAngles& angles, bool presses, BodyProgram& program) {
  const LimbRange& range = body.skeleton.ranges.limbs[limb];
  // Constrain the neighbouring edges too. At full stretch a joint is usually in a corner of its swing polygon, where a
  // step along one edge would cross the other.
  const auto add_ball = [&](const SwingTwistLimit& limit, const Quat& now, Eigen::Index first) {
    const std::size_t edge = limit.edge_towards(now);
    add_rotation_limits(now, first, [&](const Quat& rotation) { return limit.violations(rotation, edge); }, program);
  };
  add_ball(range.root, angles.root, body_variable::root(limb));
  add_ball(range.end, angles.end, body_variable::end(limb));
  if (!presses) return;
  const auto pointing = [](const Quat& end) {
    return Eigen::Matrix<double, 1, 1>(std::asin(-(end * Vec3::UnitX()).z()) - working_plantarflexion);
  };
  add_rotation_limits(angles.end, body_variable::end(limb), pointing, program);
}

void add_hamstring_row(const Body& body, LimbId leg, const LimbAngles& angles, BodyProgram& program) {
  const HamstringLimit& limit = body.skeleton.ranges.hamstrings;
  const double excess = limit.excess(angles.root, angles.hinge);
  if (excess < near_limit) return;
  // A turn w of the hip moves the thigh by w x thigh, and flexion is the thigh's angle in the sagittal plane.
  const Vec3 thigh = angles.root * bone_axis();
  const Vec3 forwards(-thigh.z(), 0, thigh.x());
  BodyVector row = BodyVector::Zero();
  row.segment<3>(body_variable::root(leg)) = -thigh.cross(forwards) / forwards.squaredNorm();
  row[body_variable::hinge(leg)] = limit.per_knee_flexion;
  program.at_least(metres_per_radian * row, metres_per_radian * excess, contact_weight);
}

void add_balance_rows(const Body& body, const Balance& balance, const Posture& posture, const Pose& pose,
                      const BodyJacobian& jacobian, Channels working, BodyProgram& program) {
  const Vec2 centre = centre_of_mass(body.masses, pose).head<2>();
  double kilograms = 0.0;
  for (const SegmentMass& segment : body.masses) kilograms += segment.kilograms;
  for (std::size_t i = 0; i < balance.edge_count(); ++i) {
    const SupportPolygon::Edge edge = balance.edge(i, centre, posture);
    if (edge.outside < -0.06) continue;
    BodyVector row = BodyVector::Zero();
    for (const SegmentMass& segment : body.masses)
      row += jacobian.gradient(segment.bone, pose[segment.bone] * segment.centre,
                               Vec3(edge.inward.x(), edge.inward.y(), 0) * (segment.kilograms / kilograms));
    const Channels recruited = working | only(Channel::trunk) | (balance.is_on_feet() ? both_legs : 0);
    for (Eigen::Index j = 0; j < body_variable_count; ++j)
      if ((only(body_variable::channel(j)) & recruited) == 0) row[j] = 0.0;
    program.at_least(row, edge.outside, hard_weight);
  }
}

BodyVector gradient_of(const Contact& contact, const BodyJacobian& jacobian) {
  BodyVector row = jacobian.gradient(contact.bone, contact.point, contact.normal);
  if (contact.other_bone) row -= jacobian.gradient(*contact.other_bone, contact.point, contact.normal);
  return row;
}

}  // namespace crewfit
