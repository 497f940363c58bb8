// The quadratic program of one step of the contact solver.

#include <utility>

#include "kinematics/ik/contact_solver.h"

namespace crewfit {
namespace {

/// The penetration that a step allows, in metres, so that a fingertip can touch.
constexpr double contact_slop = 0.0004;

/// Trades clearance against comfort: 15 degrees at the shoulder is worth about 30 mm of gap, or 3 mm of pressed flesh.
double clearance_weight(const Contact& contact) { return contact.pressing > 0 ? 30.0 : 3.0; }

/// Scales an idle arm's regularisation, so that it does not hold the rest of the body back.
constexpr double idle_arm_share = 0.2;

/// Each variable's regularisation weight, in metres per radian squared. Times the residual, it approximates the Hessian
/// term that Gauss-Newton drops, so it is about the joint's lever arm. All are estimates, and set how motion is shared.
const BodyVector& body_regularisation() {
  static const BodyVector values = [] {
    BodyVector all = BodyVector::Ones();
    all.head<trunk_parameter_count>() = TrunkMotion::regularisation();
    all.head<trunk_parameter::section(Section::neck)>() *= 2;
    for (const LimbId limb : all_limbs)
      if (is_arm(limb))
        all.segment<8>(body_variable::root(limb)) << 0.25, 0.25, 0.25, 0.2, 0.1, 0.1, 0.05, 0.1;
      else
        all.segment<8>(body_variable::root(limb)) << 0.6, 0.6, 0.6, 0.3, 0.3, 0.15, 0.3, 0.1;
    return all;
  }();
  return values;
}

}  // namespace

/// The gap below which a contact is uncomfortable.
double ContactSolver::desired_gap(const Contact& contact, double clearance) const {
  if (contact.pressing > 0) return contact.pressing - touch_tolerance;
  if ((only(channel_of(contact.bone)) & working_) == 0) return -touch_tolerance;
  if (!contact.is_intended) return clearance;
  // A foot may stay near the floor, but compresses its sole only if it must.
  const bool is_foot = !contact.other_bone && link_of({contact.bone}) == BodyLink::foot;
  return is_foot ? std::min(clearance, 0.005) : -touch_tolerance;
}

double ContactSolver::discomfort() const {
  double sum = step_between(motion_, state_, preferred_.posture).cwiseAbs2().dot(body_regularisation());
  for (const Contact& contact : collision_.contacts())
    sum +=
        std::pow(clearance_weight(contact) * std::max(desired_gap(contact, problem_.clearance) - contact.gap, 0.0), 2);
  return sum;
}

BodyProgram::Bounds ContactSolver::bounds() const {
  const JointRanges& ranges = body_.skeleton.ranges;
  BodyProgram::Bounds room{BodyVector::Constant(-pi), BodyVector::Constant(pi)};
  const auto limit = [&](Eigen::Index variable, const Range& range, double now) {
    bound_variable(variable, range, now, room);
  };
  for (Eigen::Index j = 0; j < trunk_parameter_count; ++j)
    limit(j, {trunk_bounds_.low[j], trunk_bounds_.high[j]}, state_.trunk[j]);
  for (const LimbId limb : all_limbs) {
    const Side side = side_of(limb);
    limit(body_variable::hinge(limb), ranges.limbs[limb].hinge, state_.posture.limbs[limb].hinge);
    const double toes = state_.posture.toes[side];
    if (is_arm(limb))
      limit(body_variable::digits(limb), {state_.morphed[side], 1.0}, state_.morphed[side]);
    else
      limit(body_variable::digits(limb),
            is_planted_[side] ? Range{lowest_toes_, start_.posture.toes[side]} : Range{toes, toes}, toes);
  }
  hold_all_but(active_, room);
  return room;
}

void ContactSolver::add_hard_rows(const BodyJacobian& jacobian, Mode mode) {
  program_.clear();
  PerLimb<bool> presses{};
  for (std::size_t i = 0; i < problem_.goals.size(); ++i) {
    const Goal& goal = problem_.goals[i];
    if (goal.grip == Grip::foot && !goal.orientation) presses[static_cast<LimbId>(index_of(goal.part) % 4)] = true;
    if (const auto leg = static_cast<LimbId>(goal.part); goal.grip == Grip::foot && (active_ & only(leg)) != 0)
      add_hamstring_row(body_, leg, state_.posture.limbs[leg], program_);
    if ((mode == Mode::relaxing || is_hard(goal)) && (only(channel_for(goal)) & active_) != 0)
      add_goal_rows(goal, errors_[i], jacobian, hard_weight, hard_weight, program_);
  }
  for (const LimbId limb : all_limbs) {
    if ((active_ & only(limb)) == 0) continue;
    const Side side = side_of(limb);
    const Joint toes = end_joint(limb) + 2;
    add_limit_rows(body_, limb, state_.posture.limbs[limb], presses[limb], program_);
    if (!is_arm(limb) && is_planted_[side]) add_planted_rows(toes, start_pose_[toes], pose_, jacobian, program_);
    // A hand takes its shape in the first few steps, so that the final shape is what must pass through an opening.
    if (is_arm(limb) && state_.morphed[side] < 1)
      program_.at_least(BodyVector::Unit(body_variable::digits(limb)), std::min(1 - state_.morphed[side], 0.25), 2.0);
  }
  first_balance_row_ = program_.rows().size();
  if ((active_ & only(Channel::trunk)) != 0)
    add_balance_rows(body_, balance_, state_.posture, pose_, jacobian, working_, program_);
  first_contact_row_ = program_.rows().size();
  for (const Contact& contact : collision_.contacts())
    program_.at_least(gradient_of(contact, jacobian), -contact.gap - contact_slop, contact_weight);
}

void ContactSolver::measure_step(const BodyJacobian& jacobian, Step& step) const {
  // A joint's rotation counts too, since the linearisation fails long before a short lever has moved far.
  constexpr double lever = 0.2;
  step.correction_length = lever * step.correction.cwiseAbs().maxCoeff();
  step.advance_length = lever * step.advance.cwiseAbs().maxCoeff();
  const auto measure_at = [&](Joint joint) {
    if ((only(channel_of(joint)) & active_) == 0) return;
    Vec3 corrected;
    Vec3 advanced;
    for (Eigen::Index axis = 0; axis < 3; ++axis) {
      const BodyVector row = jacobian.gradient(joint, pose_[joint].translation, Vec3::Unit(axis));
      corrected[axis] = row.dot(step.correction);
      advanced[axis] = row.dot(step.advance);
    }
    step.correction_length = std::max(step.correction_length, corrected.norm());
    step.advance_length = std::max(step.advance_length, advanced.norm());
  };
  for (const Side side : both_sides)
    for (const Joint left : {Joint::l_elbow, Joint::l_index2, Joint::l_knee, Joint::l_midtarsal})
      measure_at(on_side(left, side));
  measure_at(Joint::skullbase);
}

void ContactSolver::note_obstacle(std::span<const double> multipliers) {
  obstacle_.reset();
  pushed_ = 0;
  const double slight = 0.02 * goal_residual();
  double hardest = slight;
  const std::span<const Contact> contacts = collision_.contacts();
  for (std::size_t i = 0; i < contacts.size() && first_contact_row_ + i < multipliers.size(); ++i) {
    const double force = multipliers[first_contact_row_ + i];
    if (force <= slight || contacts[i].gap > 0.01) continue;
    Contact contact = contacts[i];
    if (contact.other_bone) {
      pushed_ |= only(channel_of(contact.bone)) | only(channel_of(*contact.other_bone));
      if ((only(channel_of(contact.bone)) & working_) == 0) std::swap(contact.bone, *contact.other_bone);
    }
    // Prefer to blame scene parts that stop a working limb: a designer can move them, and others mostly pass force on.
    const bool is_direct = !contact.other_bone && (only(channel_of(contact.bone)) & working_) != 0;
    const double blame = is_direct ? force : slight + 0.3 * (force - slight);
    if (blame <= hardest) continue;
    hardest = blame;
    obstacle_ = contact;
  }
  is_tipping_ = std::ranges::any_of(multipliers.subspan(first_balance_row_, first_contact_row_ - first_balance_row_),
                                    [&](double force) { return force > slight; });
}

/// The step that the regularisation pulls towards: all, some or none of the way to the preferred posture.
BodyVector ContactSolver::nominal_step(Mode mode) const {
  BodyVector centre = step_between(motion_, state_, preferred_.posture);
  if (mode != Mode::direct) return centre;
  // Idle arms always head for the preferred posture, or they would trail behind and catch on things.
  for (Eigen::Index j = 0; j < body_variable_count; ++j) {
    const Channel channel = body_variable::channel(j);
    centre[j] *= channel < Channel::left_leg && (only(channel) & working_) == 0 ? 0.3 : 0.0;
  }
  return centre;
}

/// Adds the objective's rows: the lowest-priority goals, or clearance round the limbs when relaxing.
void ContactSolver::add_soft_rows(const BodyJacobian& jacobian, Mode mode, double damping) {
  if (mode != Mode::relaxing) {
    for (std::size_t i = 0; i < problem_.goals.size(); ++i)
      if (!is_hard(problem_.goals[i])) add_goal_rows(problem_.goals[i], errors_[i], jacobian, 1.0, 0.3, program_);
    return;
  }
  const std::span<const Contact> contacts = collision_.contacts();
  const std::size_t hard_rows = program_.rows().size();
  for (std::size_t i = 0; i < contacts.size() && first_contact_row_ + i < hard_rows; ++i)
    if (const double wanted = desired_gap(contacts[i], problem_.clearance); wanted > 0)
      program_.at_least(program_.rows()[first_contact_row_ + i].gradient, wanted - contacts[i].gap,
                        clearance_weight(contacts[i]) * std::sqrt(damping));
}

/// One step x of the body's variables, from the quadratic program
///
///   minimise    d sum_j R_j (x_j - c_j)^2  +  sum_k (w_k v_k(x))^2
///   subject to  low <= x <= high.
///
/// R is `body_regularisation`, less for idle arms. The damping d is `damping_` times `goal_residual`, clamped, or a
/// constant when relaxing. `bounds` holds the scalar joint limits, and fixes inactive channels. Every other constraint
/// is a penalty on v_k, the violation in metres of a linearised row (J is a Jacobian, and n a unit normal):
///
///   hard  planted toes; higher-priority goals, or all if relaxing   J x = error                   w = 100
///         swing, twist, hamstring and pedal limits, h <= 0          h + grad h . x <= 0           w = 300
///         centre of mass inside each edge of the support            n . J x >= distance outside   w = 100
///         each contact                                              gap + n . J x >= -slop        w = 300
///         a hand's morph (unitless) keeps advancing                 x_j >= min(remainder, 0.25)   w = 2
///   soft  lowest-priority goals, unless relaxing                    J x = error                   w = 1
///         clearance, if relaxing                                    gap + n . J x >= desired_gap  w ~ sqrt(d)
///
/// A soft goal on a surface has w = 0.3 along it. The program is solved twice. The hard rows with c = 0 give the
/// correction p. All rows with c = `nominal_step` give p + a, where a is the advance. The trust region, of radius r, is
/// applied afterwards by `take_step`, within the bounds:
///
///   x = min(1, r / |p|) p  +  min(1, r / |a|) a,
///
/// where |.| is the length from `measure_step`. An advance that predicts no gain is dropped. The radius shrinks if the
/// sweep of x collides, and otherwise follows `update_trust_region`, or the cost when relaxing.
ContactSolver::Step ContactSolver::solve_step(Mode mode) {
  const BodyJacobian jacobian(body_, motion_, morph_, state_, pose_, active_);
  const BodyProgram::Bounds room = bounds();
  add_hard_rows(jacobian, mode);
  // Levenberg-Marquardt damping. It vanishes with the residual, so the last steps are nearly Gauss-Newton's.
  const double damping = mode == Mode::relaxing ? 0.05 : std::clamp(damping_ * goal_residual(), 0.0002, 1.0);
  BodyVector stiffness = body_regularisation() * damping;
  for (const Side side : both_sides)
    if ((working_ & only(arm_on(side))) == 0) stiffness.segment<8>(body_variable::root(arm_on(side))) *= idle_arm_share;
  Step step{program_.solve(stiffness, BodyVector::Zero(), room)};

  const BodyVector centre = nominal_step(mode);
  const std::size_t first_soft_row = program_.rows().size();
  add_soft_rows(jacobian, mode, damping);
  std::array<double, BodyProgram::capacity> multipliers;
  const BodyVector whole = program_.solve(stiffness, centre, room, multipliers);
  step.advance = whole - step.correction;
  note_obstacle(multipliers);
  measure_step(jacobian, step);

  const auto cost_after = [&](const BodyVector& taken) {
    double sum = mode == Mode::relaxing ? (taken - centre).cwiseAbs2().dot(stiffness) : 0.0;
    for (const BodyProgram::Row& row : program_.rows().subspan(first_soft_row)) {
      const double left = row.wanted - row.gradient.dot(taken);
      if (mode == Mode::relaxing || row.weight == 1)
        sum += std::pow(row.weight * (row.is_equality ? left : std::max(left, 0.0)), 2);
    }
    return std::sqrt(sum);
  };
  step.cost = cost_after(step.correction);
  step.gain = step.cost - cost_after(whole);
  return step;
}

}  // namespace crewfit
