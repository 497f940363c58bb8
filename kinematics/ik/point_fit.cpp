#include "kinematics/ik/point_fit.h"

#include <Eigen/Cholesky>

#include "kinematics/ik/posture_constraints.h"

namespace crewfit {
namespace {

using BodyMatrix = Eigen::Matrix<double, body_variable_count, body_variable_count>;

/// A miss beyond this many metres counts only in proportion, so that one bad point cannot drag a limb far.
constexpr double huber_width = 0.025;

/// The pull of each variable towards standing: the square of a point's usual error over the joint's usual range.
const BodyVector& neutral_stiffness() {
  static const BodyVector values = [] {
    BodyVector all = BodyVector::Zero();
    all.segment<6>(trunk_parameter::section(Section::lumbar)).fill(1.5e-3);
    all.segment<3>(trunk_parameter::section(Section::neck)).fill(3e-4);
    all.segment<4>(trunk_parameter::girdle(Side::left)).fill(2e-3);
    for (const LimbId limb : all_limbs) {
      all.segment<3>(body_variable::root(limb)).fill(is_arm(limb) ? 2e-5 : 1e-4);
      all.segment<3>(body_variable::end(limb)).fill(is_arm(limb) ? 3e-5 : 1e-4);
    }
    return all;
  }();
  return values;
}

BodyProgram::Bounds fit_bounds(const Body& body, const TrunkMotion& motion, const BodyState& state, Channels moving) {
  constexpr double longest_turn = 0.5;
  const TrunkBounds trunk = motion.full_bounds({});
  BodyProgram::Bounds room{BodyVector::Constant(-longest_turn), BodyVector::Constant(longest_turn)};
  // The pelvis is free, and so keeps the bounds of one step.
  for (Eigen::Index j = trunk_parameter::section(Section::lumbar); j < trunk_parameter_count; ++j)
    bound_variable(j, {trunk.low[j], trunk.high[j]}, state.trunk[j], room);
  for (const LimbId limb : all_limbs) {
    bound_variable(body_variable::hinge(limb), body.skeleton.ranges.limbs[limb].hinge, state.posture.limbs[limb].hinge,
                   room);
    bound_variable(body_variable::digits(limb), {}, 0.0, room);
  }
  hold_all_but(moving, room);
  return room;
}

/// There are more rows than the program can keep active, so they are reduced to an equivalent triangle. Returns the
/// weighted sum of squared misses.
double add_point_rows(const Pose& pose, const BodyJacobian& jacobian, std::span<const PointGoal> goals,
                      const BodyProgram::Bounds& room, BodyProgram& program) {
  constexpr double ridge = 1e-9;
  BodyMatrix normal = BodyMatrix::Identity() * ridge;
  BodyVector pull = BodyVector::Zero();
  double cost = 0.0;
  for (const PointGoal& goal : goals) {
    const Vec3 point = pose[goal.bone] * goal.on_bone;
    const Vec3 miss = goal.place - point;
    const double weight = goal.weight * goal.weight * huber_width / std::max(miss.norm(), huber_width);
    cost += weight * miss.squaredNorm();
    for (Eigen::Index axis = 0; axis < 3; ++axis) {
      const BodyVector row = jacobian.gradient(goal.bone, point, Vec3::Unit(axis));
      pull += row * (weight * miss[axis]);
      for (Eigen::Index j = 0; j < body_variable_count; ++j)
        if (row[j] != 0) normal.col(j) += row * (weight * row[j]);
    }
  }
  for (Eigen::Index j = 0; j < body_variable_count; ++j)
    if (room.high[j] == room.low[j]) {
      normal.row(j).setZero();
      normal.col(j) = BodyVector::Unit(j);
    }
  const Eigen::LLT<BodyMatrix> factor(normal);
  const BodyVector wanted = factor.matrixL().solve(pull);
  const BodyMatrix rows = factor.matrixL();
  for (Eigen::Index j = 0; j < body_variable_count; ++j)
    if (room.high[j] > room.low[j]) program.equal_to(rows.col(j), wanted[j], 1.0);
  return cost;
}

}  // namespace

Posture fit_points(const Body& body, const Posture& start, std::span<const PointGoal> goals, Channels moving,
                   int most_steps) {
  constexpr double settled = 0.02;
  const HandMorph morph{start.hands, start.hands};
  Posture neutral = standing_posture(body);
  Posture posture = start;
  BodyProgram program;
  for (int pass = 0; pass < most_steps; ++pass) {
    const TrunkMotion motion(body, posture);
    const BodyState state{posture, motion.start(), {{1.0, 1.0}}};
    const Pose pose = pose_of(body.skeleton, posture);
    const BodyJacobian jacobian(body, motion, morph, state, pose, moving);
    const BodyProgram::Bounds room = fit_bounds(body, motion, state, moving);
    program.clear();
    const double cost = add_point_rows(pose, jacobian, goals, room, program);
    for (const LimbId limb : all_limbs)
      if ((moving & only(limb)) != 0) add_limit_rows(body, limb, posture.limbs[limb], false, program);
    // Levenberg-Marquardt damping, in proportion to what is left.
    const BodyVector stiffness = neutral_stiffness().array() + (1e-5 + 0.02 * cost);
    neutral.world_from_root = posture.world_from_root;
    const BodyVector centre =
        step_between(motion, state, neutral).cwiseProduct(neutral_stiffness()).cwiseQuotient(stiffness);
    const BodyVector step = program.solve(stiffness, centre, room);
    posture = stepped(body, motion, morph, state, step, moving).posture;
    if (step.cwiseAbs().maxCoeff() < settled) break;
  }
  return posture;
}

}  // namespace crewfit
