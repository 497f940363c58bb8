#include "kinematics/ik/contact_solver.h"

#include <utility>

#include "kinematics/ik/head_aim.h"

namespace crewfit {
namespace {

/// Radii of the trust region, as the displacement of any part of the body in metres.
constexpr double first_radius = 0.08;
constexpr double widest_radius = 0.14;
constexpr double least_radius = 0.0003;
/// How far a step may penetrate, in metres. The next step corrects it.
constexpr double step_tolerance = 0.003;

PerLimb<LimbUse> uses_in(const PostureProblem& problem) {
  PerLimb<LimbUse> uses;
  for (const Side side : both_sides) {
    uses[leg_on(side)].is_stood_on = !problem.dofs.seated;
    uses[arm_on(side)].is_carried = problem.dofs.spine;
  }
  for (const Goal& goal : problem.goals)
    if (goal.part < BodyPart::left_elbow)
      uses[static_cast<LimbId>(goal.part)] = {true, goal.grip, goal.contacts, goal.part >= BodyPart::left_foot,
                                              problem.may_press};
  return uses;
}

}  // namespace

ContactSolver::ContactSolver(const Body& body, const Posture& start, const PostureProblem& problem,
                             const PostureSolution& preferred)
    : body_(body),
      problem_(problem),
      preferred_(preferred),
      motion_(body, start),
      trunk_bounds_(motion_.full_bounds(problem.dofs)),
      start_{start, motion_.start()},
      start_pose_(pose_of(body.skeleton, start)),
      balance_(problem.support),
      collision_(body, problem.surroundings, start_pose_, uses_in(problem)) {
  for (const Goal& goal : problem.goals) {
    last_priority_ = std::max(last_priority_, goal.priority);
    working_ |= only(channel_for(goal));
  }
  for (const Side side : both_sides) {
    is_planted_[side] = !problem.dofs.seated && (working_ & only(leg_on(side))) == 0;
    if (is_planted_[side] && problem.dofs.legs) balance_.stand_on(side, start_pose_);
  }
}

Channels ContactSolver::changed_channels(const Posture& posture) const {
  const BodyVector apart = step_between(motion_, start_, posture);
  Channels channels = 0;
  for (Eigen::Index j = 0; j + 1 < body_variable_count; ++j)
    if (std::abs(apart[j]) > 1e-7) channels |= only(body_variable::channel(j));
  for (const Side side : both_sides)
    if (posture.hands[side] != start_.posture.hands[side]) channels |= only(arm_on(side));
  return channels;
}

Channels ContactSolver::with_descendants(Channels channels) const {
  if ((channels & only(Channel::trunk)) == 0) return channels;
  const bool pelvis_moves = problem_.dofs.pelvis_tilt || problem_.dofs.legs;
  return channels | both_arms | only(Channel::head) | (pelvis_moves ? both_legs : 0);
}

void ContactSolver::begin(const Posture& from) {
  morph_ = {from.hands, preferred_.posture.hands};
  state_ = {from, motion_.parameters_of(from)};
  pose_ = pose_of(body_.skeleton, from);
  active_ = changed_channels(from) | changed_channels(preferred_.posture);
  for (const Side side : both_sides) {
    state_.morphed[side] = morph_.from[side] == morph_.to[side] ? 1.0 : 0.0;
    if (state_.morphed[side] < 1) active_ |= only(arm_on(side));
  }
  for (std::size_t i = 0; i < problem_.goals.size(); ++i) {
    const Goal& goal = problem_.goals[i];
    errors_[i] = error_of(body_, goal, pose_);
    if (!is_hard(goal) || errors_[i].size() > goal_tolerance) active_ |= only(channel_for(goal));
  }
  if (balance_.excess(body_, from, pose_) > 0) active_ |= only(Channel::trunk);
  active_ = with_descendants(active_);
  // Heels may lift no further than in either posture. Standing on tiptoe is a different stance.
  lowest_toes_ = std::min(std::ranges::min(from.toes), std::ranges::min(preferred_.posture.toes));
  obstacle_.reset();
  pushed_ = 0;
  is_tipping_ = false;
  damping_ = 1.0;
  collision_.place(pose_, active_);
}

bool ContactSolver::activate_more() {
  const ActiveDofs& dofs = problem_.dofs;
  const bool trunk_can_move = dofs.spine || dofs.pelvis_tilt || dofs.legs;
  return activate((pushed_ & (dofs.limbs | only(Channel::head))) | (trunk_can_move ? only(Channel::trunk) : 0));
}

bool ContactSolver::activate(Channels channels) {
  if ((channels & ~active_) == 0) return false;
  active_ = with_descendants(active_ | channels);
  collision_.test(active_);
  return true;
}

/// The norm of the lowest-priority goals' errors, in metres.
double ContactSolver::goal_residual() const {
  double sum = 0.0;
  for (std::size_t i = 0; i < problem_.goals.size(); ++i)
    if (!is_hard(problem_.goals[i]))
      sum += errors_[i].place.squaredNorm() + (metres_per_radian * errors_[i].turn).squaredNorm();
  return std::sqrt(sum);
}

bool ContactSolver::are_goals_met(double tolerance) const {
  return std::ranges::all_of(std::span(errors_).first(problem_.goals.size()),
                             [&](const GoalError& error) { return error.size() <= tolerance; });
}

bool ContactSolver::is_legal() const {
  for (std::size_t i = 0; i < problem_.goals.size(); ++i) {
    const Goal& goal = problem_.goals[i];
    if (is_hard(goal) && errors_[i].size() > goal_tolerance) return false;
    if (goal.grip != Grip::foot) continue;
    const LimbAngles& leg = state_.posture.limbs[static_cast<LimbId>(goal.part)];
    if (metres_per_radian * body_.skeleton.ranges.hamstrings.excess(leg.root, leg.hinge) > goal_tolerance) return false;
  }
  for (const Side side : both_sides) {
    const Joint toes = end_joint(leg_on(side)) + 2;
    const double slip = (pose_[toes].translation - start_pose_[toes].translation).norm();
    if (state_.morphed[side] < 1 || (is_planted_[side] && slip > goal_tolerance)) return false;
  }
  return collision_.is_clear() && balance_.excess(body_, state_.posture, pose_) <= balance_tolerance;
}

bool ContactSolver::go_to(const BodyState& next) {
  Pose pose = pose_;
  if ((active_ & only(Channel::trunk)) != 0) place_trunk(body_.skeleton, next.posture, pose);
  if ((active_ & only(Channel::head)) != 0) place_head(body_.skeleton, next.posture, pose);
  for (const LimbId limb : all_limbs) {
    if ((active_ & only(limb)) == 0) continue;
    place_limb(body_.skeleton, next.posture, limb, pose);
    place_digits(body_.skeleton, next.posture, limb, pose);
  }
  if (!collision_.move_to(pose, step_tolerance)) return false;
  state_ = next;
  pose_ = pose;
  for (std::size_t i = 0; i < problem_.goals.size(); ++i) errors_[i] = error_of(body_, problem_.goals[i], pose_);
  return true;
}

bool ContactSolver::take_step(const Step& step, double share, double radius) {
  const double corrected = radius / std::max(step.correction_length, radius);
  // The correction and the whole step each satisfy the bounds, but this mix of them need not.
  const BodyProgram::Bounds room = bounds();
  const BodyVector taken = (step.correction * corrected + step.advance * share).cwiseMax(room.low).cwiseMin(room.high);
  return go_to(stepped(body_, motion_, morph_, state_, taken, active_));
}

/// Takes corrections alone, to remove the constraint violation that linearisation has left.
void ContactSolver::restore_feasibility(Mode mode) {
  double radius = first_radius / 2;
  const auto is_done = [&] { return is_legal() && (mode != Mode::relaxing || are_goals_met(goal_tolerance / 2)); };
  for (int pass = 0; pass < 12 && !is_done(); ++pass) {
    const Step step = solve_step(mode);
    if (step.correction_length < 2e-5) return;
    if (!take_step(step, 0.0, radius)) radius = std::min(radius, step.correction_length) / 2;
  }
}

PostureSolution ContactSolver::solution() const {
  PostureSolution found{.posture = state_.posture, .is_legal = is_legal()};
  found.posture.gaze = preferred_.posture.gaze;
  std::optional<std::size_t> unmet;
  for (std::size_t i = 0; i < problem_.goals.size(); ++i) {
    const auto rank = [&](std::size_t k) { return std::pair(problem_.goals[k].priority, -errors_[k].size()); };
    if (errors_[i].size() > goal_tolerance && (!unmet || rank(i) < rank(*unmet))) unmet = i;
    if (problem_.goals[i].part == BodyPart::gaze) aim_eyes(body_, problem_.goals[i], pose_, found.posture);
  }
  if (!unmet && found.is_legal) return found;

  if (unmet) {
    found.shortfall = errors_[*unmet].size();
    found.miss = errors_[*unmet].place;
  }
  // If it falls no shorter than it does with no obstacles, a contact at full stretch is not the cause.
  const bool is_as_in_the_open = !preferred_.met() && found.shortfall < preferred_.shortfall + 0.005;
  const std::optional<Contact> blocking = collision_.is_clear() ? obstacle_ : *collision_.deepest();
  if (blocking && !(is_as_in_the_open && found.is_legal)) {
    found.cause = Cause::blocked;
    found.blocking_part = blocking->part;
    found.blocked_bone = blocking->bone;
    found.blocked_at = blocking->point;
    found.shortfall = std::max(found.shortfall, -blocking->gap);
  } else if (is_as_in_the_open) {
    found.cause = preferred_.cause == Cause::gave_up ? Cause::too_far : preferred_.cause;
  } else {
    found.cause = is_tipping_ || !unmet ? Cause::balance : Cause::joint_limit;
  }
  return found;
}

bool ContactSolver::is_preferred_free(double clearance) {
  begin(preferred_.posture);
  return std::ranges::all_of(collision_.contacts(),
                             [&](const Contact& contact) { return contact.gap >= desired_gap(contact, clearance); });
}

BodyState ContactSolver::preferred_state() const {
  return {preferred_.posture, motion_.parameters_of(preferred_.posture), {{1.0, 1.0}}};
}

bool ContactSolver::is_straight_path_free(const Posture& from) {
  begin(from);
  if (state_.morphed[Side::left] < 1 || state_.morphed[Side::right] < 1) return false;
  // Up to this many radians, the chord that a capsule is swept along is close enough to its arc.
  constexpr double longest_turn = 0.3;
  const double turn = step_between(motion_, state_, preferred_.posture).cwiseAbs().maxCoeff();
  for (int left = static_cast<int>(turn / longest_turn) + 1; left > 1; --left)
    if (!go_to(
            stepped(body_, motion_, morph_, state_, step_between(motion_, state_, preferred_.posture) / left, active_)))
      return false;
  return go_to(preferred_state()) && is_legal();
}

/// The state of one call of `approach`.
struct ContactSolver::Search {
  /// What the last step was predicted to do.
  struct Prediction {
    double cost;
    double gain;
    double length;
  };

  Mode mode;
  Termination termination;
  double radius = first_radius;
  std::optional<Prediction> last;
  double least_cost = any_depth;

  bool is_rough() const { return mode == Mode::guided || termination != Termination::nearest; }

  double least_gain(const Step& step) const {
    // Small gains are worth pursuing only near the goals. From further off, another start is more likely to succeed.
    const double direct = termination == Termination::near || step.cost < 0.02 ? 0.04 : 0.1;
    const double share = mode == Mode::guided ? 0.15 : direct;
    return std::max(5e-5, is_rough() ? share * step.cost : 0.0);
  }

  bool has_stalled(const Step& step) const {
    const double smallest = is_rough() ? std::clamp(0.03 * step.cost, least_radius, 0.003) : least_radius;
    const bool is_correcting =
        step.correction_length > 0.004 || (step.cost < goal_tolerance && step.correction_length > 2e-5);
    return (step.gain < least_gain(step) && !is_correcting) || radius < smallest;
  }
};

/// Adapts the trust region and the damping to the last step's ratio of actual to predicted reduction.
void ContactSolver::update_trust_region(const Step& step, Search& search) {
  const std::optional<Search::Prediction> last = std::exchange(search.last, std::nullopt);
  if (!last) return;
  search.least_cost = std::min(search.least_cost, last->cost);
  const double gain_ratio = (last->cost - step.cost) / last->gain;
  if (gain_ratio < 0.2) search.radius = last->length / 2;
  // Grow only on a new best cost. Otherwise a bad step and its recovery would alternate for ever.
  if (gain_ratio > 0.6 && step.cost < search.least_cost - 0.2 * last->gain)
    search.radius = std::min(widest_radius, 2 * search.radius);
  if (search.mode != Mode::direct) return;
  if (gain_ratio > 0.75) damping_ = std::max(damping_ / 4, 0.03);
  if (gain_ratio < 0.3) damping_ = std::min(damping_ * 2.5, 2.0);
}

void ContactSolver::advance(const Step& step, Search& search) {
  const double share = step.gain > 0 ? search.radius / std::max(step.advance_length, search.radius) : 0.0;
  const double length = std::min(std::max(step.advance_length, step.correction_length), search.radius);
  if (!take_step(step, share, search.radius))
    search.radius = 0.6 * length;
  else if (step.gain >= search.least_gain(step))
    search.last = {step.cost, step.gain * share, length};
  else
    search.radius *= 0.8;
}

void ContactSolver::fall_back_to(const Posture& legal) {
  const std::optional<Contact> met = collision_.is_clear() ? obstacle_ : *collision_.deepest();
  begin(legal);
  obstacle_ = met;
}

PostureSolution ContactSolver::approach(const Posture& from, bool is_guided, Termination termination) {
  begin(from);
  Search search{is_guided ? Mode::guided : Mode::direct, termination};
  const double near_enough = termination == Termination::near ? 0.04 : goal_tolerance / 2;
  std::optional<Posture> last_legal;
  const int most_steps = termination == Termination::nearest ? 240 : 120;
  int pass = 0;
  for (; pass < most_steps; ++pass) {
    if (is_legal()) {
      if (are_goals_met(near_enough)) break;
      last_legal = state_.posture;
    }
    const Step step = solve_step(search.mode);
    // An idle arm is activated as soon as it is pushed. Legs and trunk wait until the search stalls.
    if (activate(pushed_ & both_arms & problem_.dofs.limbs)) continue;
    update_trust_region(step, search);
    if (!search.has_stalled(step))
      advance(step, search);
    else if (std::exchange(search.mode, Mode::direct) == Mode::guided ||
             (termination != Termination::near && activate_more()))
      search.radius = std::max(search.radius, first_radius / 2);
    else
      break;
  }
  restore_feasibility(Mode::direct);
  if (!is_legal() && last_legal) fall_back_to(*last_legal);
  PostureSolution found = solution();
  if (pass == most_steps && !found.met() && found.shortfall < 0.02 && search.radius > 0.002)
    found.cause = Cause::gave_up;
  return found;
}

Posture ContactSolver::relax(const Posture& from) {
  const bool may_be_preferred = preferred_.met() && is_preferred_free(problem_.clearance);
  const Pose preferred_pose = pose_;
  const auto is_near_preferred = [&] {
    for (std::size_t i = 0; i < joint_count; ++i)
      if ((pose_[joint_at(i)].translation - preferred_pose[joint_at(i)].translation).norm() > 0.05) return false;
    return true;
  };

  begin(from);
  const double before = discomfort();
  double radius = first_radius;
  std::optional<double> last_cost;
  for (int pass = 0; pass < 24 && radius > 0.002; ++pass) {
    if (may_be_preferred && is_near_preferred() && go_to(preferred_state())) return preferred_.posture;
    const Step step = solve_step(Mode::relaxing);
    if (step.gain < 3e-4) break;
    if (last_cost && step.cost > *last_cost) radius /= 2;
    const bool is_taken = take_step(step, radius / std::max(step.advance_length, radius), radius);
    if (!is_taken) radius = 0.6 * std::min(radius, step.advance_length);
    last_cost = is_taken ? std::optional(step.cost) : std::nullopt;
  }
  restore_feasibility(Mode::relaxing);
  return is_legal() && are_goals_met(goal_tolerance) && discomfort() < before ? solution().posture : from;
}

}  // namespace crewfit
