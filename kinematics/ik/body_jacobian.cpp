#include "kinematics/ik/body_jacobian.h"

#include <utility>

namespace crewfit {
namespace {

constexpr double finite_step = 1e-5;

}  // namespace

BodyState stepped(const Body& body, const TrunkMotion& motion, const HandMorph& morph, BodyState state,
                  const BodyVector& step, Channels moving) {
  Posture& posture = state.posture;
  state.trunk += step.head<trunk_parameter_count>();
  motion.apply(state.trunk, posture);
  for (const LimbId limb : all_limbs) {
    if ((moving & only(limb)) == 0) continue;
    const LimbRange& range = body.skeleton.ranges.limbs[limb];
    const Side side = side_of(limb);
    LimbAngles& angles = posture.limbs[limb];
    const Quat was = angles.root;
    angles = {
        range.root.clamp((from_rotation_vector(step.segment<3>(body_variable::root(limb))) * was).normalized()),
        range.hinge.clamp(angles.hinge + step[body_variable::hinge(limb)]),
        range.end.clamp((from_rotation_vector(step.segment<3>(body_variable::end(limb))) * angles.end).normalized())};
    const double digits = step[body_variable::digits(limb)];
    if (!is_arm(limb)) {
      posture.toes[side] = body.skeleton.ranges.toes.clamp(posture.toes[side] + digits);
      continue;
    }
    // Rotate the girdle's estimate of the arm's direction with the arm. Resetting it would make the shoulder jump.
    Vec3& following = posture.girdles[side].following;
    following = (angles.root * (was.conjugate() * following)).normalized();
    if (state.morphed[side] == 1) continue;
    state.morphed[side] = state.morphed[side] + digits > 0.995 ? 1.0 : state.morphed[side] + digits;
    posture.hands[side] = blend(morph.from[side], morph.to[side], state.morphed[side]);
  }
  return state;
}

BodyVector step_between(const TrunkMotion& motion, const BodyState& from, const Posture& to) {
  BodyVector step = BodyVector::Zero();
  step.head<trunk_parameter_count>() = motion.parameters_of(to) - from.trunk;
  for (const LimbId limb : all_limbs) {
    const LimbAngles& was = from.posture.limbs[limb];
    const LimbAngles& wanted = to.limbs[limb];
    step.segment<3>(body_variable::root(limb)) = rotation_vector(wanted.root * was.root.conjugate());
    step[body_variable::hinge(limb)] = wanted.hinge - was.hinge;
    step.segment<3>(body_variable::end(limb)) = rotation_vector(wanted.end * was.end.conjugate());
    if (!is_arm(limb)) step[body_variable::digits(limb)] = to.toes[side_of(limb)] - from.posture.toes[side_of(limb)];
  }
  return step;
}

BodyJacobian::BodyJacobian(const Body& body, const TrunkMotion& motion, const HandMorph& morph, const BodyState& state,
                           const Pose& pose, Channels moving)
    : pose_(pose), moving_(moving) {
  if ((moving & (only(Channel::trunk) | only(Channel::head))) != 0) trunk_.emplace(motion.jacobian(state.trunk, pose));
  for (const LimbId limb : all_limbs) {
    if ((moving & only(limb)) == 0) continue;
    const double flexion = state.posture.limbs[limb].hinge;
    LimbAxes& axes = limbs_[limb];
    axes.root = pose[base_joint(limb)].rotation.toRotationMatrix();
    axes.end = pose[hinge_joint(limb)].rotation.toRotationMatrix();
    axes.hinge =
        pose[root_joint(limb)].rotation *
        rotation_vector(hinge_rotation(limb, flexion + finite_step) * hinge_rotation(limb, flexion).conjugate()) /
        finite_step;
    if (is_arm(limb)) set_arm(body.skeleton, morph, state, side_of(limb));
  }
}

/// The girdle and the digits have couplings, so their columns are finite differences.
void BodyJacobian::set_arm(const Skeleton& skeleton, const HandMorph& morph, const BodyState& state, Side side) {
  LimbAxes& axes = limbs_[arm_on(side)];
  const Girdle& girdle = state.posture.girdles[side];
  const Vec3 shoulder = shoulder_in_chest(skeleton, girdle, side);
  for (Eigen::Index column = 0; column < 5; ++column) {
    Girdle moved = girdle;
    if (column < 2)
      (column == 0 ? moved.protraction : moved.elevation) += finite_step;
    else
      moved.following = from_rotation_vector(Vec3::Unit(column - 2) * finite_step) * moved.following;
    axes.shoulder.col(column) = axes.root * (shoulder_in_chest(skeleton, moved, side) - shoulder) / finite_step;
  }

  axes.changes_shape = state.morphed[side] < 1;
  if (!axes.changes_shape) return;
  Pose later = pose_;
  const HandShape shape = blend(morph.from[side], morph.to[side], state.morphed[side] + finite_step);
  for (std::size_t digit = 0; digit < 5; ++digit) {
    place_digit(skeleton, shape[digit], side, digit, later);
    Vec3 carried = Vec3::Zero();
    for (std::size_t link = 0; link < 3; ++link) {
      const Joint bone = on_side(digit_base(digit) + link, side);
      const Vec3 turn = rotation_vector(later[bone].rotation * pose_[bone].rotation.conjugate()) / finite_step;
      axes.digits[3 * digit + link] = turn - std::exchange(carried, turn);
    }
  }
}

double BodyJacobian::morph_gradient(Side side, Joint bone, const Vec3& point, const Vec3& force) const {
  double rate = 0.0;
  for (std::size_t digit = 0; digit < 5; ++digit) {
    const Joint base = on_side(digit_base(digit), side);
    for (std::size_t link = 0; bone < base + 3 && base + link <= bone; ++link)
      rate += limbs_[arm_on(side)].digits[3 * digit + link].dot((point - pose_[base + link].translation).cross(force));
  }
  return rate;
}

BodyVector BodyJacobian::gradient(Joint bone, const Vec3& point, const Vec3& force, const Vec3& torque) const {
  BodyVector row = BodyVector::Zero();
  if (trunk_) row.head<trunk_parameter_count>() = trunk_->gradient(bone, point, force, torque);
  const Channel channel = channel_of(bone);
  if (channel >= Channel::trunk || (moving_ & only(channel)) == 0) return row;

  const auto limb = static_cast<LimbId>(channel);
  const Side side = side_of(limb);
  const LimbAxes& axes = limbs_[limb];
  const auto moment_at = [&](Joint joint) -> Vec3 { return (point - pose_[joint].translation).cross(force) + torque; };
  if (is_arm(limb)) {
    // A point on the girdle moves less than the shoulder's centre, in proportion to its distance from the sternum.
    const Vec3& pivot = pose_[on_side(Joint::l_sternoclavicular, side)].translation;
    const Vec3 clavicle = pose_[root_joint(limb)].translation - pivot;
    const double share = bone < root_joint(limb) ? clavicle.dot(point - pivot) / clavicle.squaredNorm() : 1.0;
    const Eigen::Matrix<double, 5, 1> carried = axes.shoulder.transpose() * (force * share);
    row.segment<2>(trunk_parameter::girdle(side)) = carried.head<2>();
    row.segment<3>(body_variable::root(limb)) = carried.tail<3>();
  }
  if (bone >= root_joint(limb))
    row.segment<3>(body_variable::root(limb)) += axes.root.transpose() * moment_at(root_joint(limb));
  if (bone >= hinge_joint(limb)) row[body_variable::hinge(limb)] = axes.hinge.dot(moment_at(hinge_joint(limb)));
  if (bone >= end_joint(limb))
    row.segment<3>(body_variable::end(limb)) = axes.end.transpose() * moment_at(end_joint(limb));
  if (is_arm(limb) && axes.changes_shape) row[body_variable::digits(limb)] = morph_gradient(side, bone, point, force);
  if (const Joint toes = end_joint(limb) + 2; !is_arm(limb) && bone >= toes)
    row[body_variable::digits(limb)] = (pose_[toes].rotation * Vec3::UnitY()).dot(moment_at(toes));
  return row;
}

}  // namespace crewfit
