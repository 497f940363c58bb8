#include "kinematics/solver/posture_state.h"

namespace crewfit {
namespace {

/// The weight of obstacles, planted feet and balance. More would only shorten the steps: they are settled last, alone.
constexpr double firm = 1.5;
constexpr double metres_per_radian = 0.1;

}  // namespace

PostureState::PostureState(const Body& body, const Posture& start, const PostureProblem& problem)
    : body_(body), problem_(problem), start_(start), motion_(body, start), posture_(start) {
  for (const Goal& goal : problem.goals) goals_[goal.part] = &goal;
  place_trunk(body.skeleton, start, pose_);
  start_chest_ = pose_[Joint::vt1].rotation;
  for (const LimbId limb : all_limbs) {
    LimbTask& task = tasks_[limb];
    task = {
        .limb = limb, .end = goals_[end_of(limb)], .hinge = goals_[hinge_of(limb)], .is_hurried = problem.is_hurried};
    place_limb(body.skeleton, start, limb, pose_);
    const std::optional<Grip> grip = task.end ? task.end->grip : std::nullopt;
    task.end_was = pose_[end_joint(limb)] * (grip ? body.effector(*grip, side_of(limb)) : Vec3::Zero());
    task.hinge_was = pose_[hinge_joint(limb)].translation;
    if (grip && is_arm(limb)) start_.hands[side_of(limb)] = hand_shape_for(*grip);
  }
  start_ = constrained(start_, body.skeleton.ranges);
  if (problem.freedom.pelvis_tilt || problem.freedom.legs) plant_idle_feet();
}

void PostureState::plant_idle_feet() {
  for (const Side side : both_sides) {
    LimbTask& task = tasks_[leg_on(side)];
    if (task.has_goal()) continue;
    const Transform& ankle = pose_[end_joint(task.limb)];
    planted_[side] = {.part = end_of(task.limb),
                      .place = Locus{ankle * body_.effector(Grip::foot, side)},
                      .orientation = ankle.rotation,
                      .grip = Grip::foot};
    task.end = &planted_[side];
    task.planted = true;
    task.swivel = swivel_of(limb_of(body_.skeleton, task.limb), start_.limbs[task.limb]);
  }
}

/// An idle arm of someone standing goes on hanging as it did, however far the trunk bends.
bool PostureState::hangs(LimbId limb) const {
  return is_arm(limb) && !tasks_[limb].has_goal() && !problem_.freedom.seated &&
         pose_[Joint::vt1].rotation.coeffs() != start_chest_.coeffs();
}

void PostureState::hold_off_body(LimbId arm) {
  const LimbClearance clearance(body_, nullptr, LimbsAvoid::everything, tasks_[arm], pose_);
  const Quat outward = about_x(sign_of(side_of(arm)) * radians(2));
  LimbAngles& angles = posture_.limbs[arm];
  for (int step = 0; step < 20; ++step) {
    place_limb(body_.skeleton, posture_, arm, pose_);
    place_digits(body_.skeleton, posture_, arm, pose_);
    if (clearance.obstruction(pose_, 0.01).total < 0.01) return;
    angles.root = body_.skeleton.ranges.limbs[arm].root.clamp((angles.root * outward).normalized());
  }
}

void PostureState::place(const TrunkVector& parameters, const Scope& scope, bool whole_body) {
  const bool pelvis_is_still = (!problem_.freedom.legs || !scope.legs_and_balance) && parameters.head<6>().isZero(0.0);
  parameters_ = parameters;
  posture_.limbs = start_.limbs;
  posture_.girdles = start_.girdles;
  posture_.toes = start_.toes;
  posture_.hands = start_.hands;
  motion_.apply(parameters, posture_);
  place_trunk(body_.skeleton, posture_, pose_);
  for (const LimbId limb : all_limbs) {
    const LimbTask& task = tasks_[limb];
    if (whole_body && hangs(limb)) {
      LimbAngles angles = start_.limbs[limb];
      angles.root = body_.skeleton.ranges.limbs[limb].root.clamp(
          (pose_[Joint::vt1].rotation.conjugate() * start_chest_ * angles.root).normalized());
      set_limb(posture_, limb, angles);
    }
    const bool is_undisturbed = task.planted && pelvis_is_still;
    if (task.has_goal() && !is_undisturbed)
      fits_[limb] = fit_limb(body_, task, {.slack = task.planted ? 0.0 : scope.slack}, posture_, pose_);
    else if (whole_body)
      place_limb(body_.skeleton, posture_, limb, pose_);
    if (is_undisturbed) fits_[limb] = {};
  }
  if (whole_body || goals_[BodyPart::head] != nullptr || goals_[BodyPart::gaze] != nullptr)
    place_head(body_.skeleton, posture_, pose_);
}

double PostureState::weight_of(const Goal& goal) const {
  // Each priority that comes before this one weighs seven times as much.
  double weight = 1.0;
  for (std::size_t i = 0; i < problem_.goals.size(); ++i) {
    const int other = problem_.goals[i].priority;
    const bool is_first_of_its_priority =
        std::ranges::none_of(problem_.goals.first(i), [&](const Goal& earlier) { return earlier.priority == other; });
    if (other < goal.priority && is_first_of_its_priority) weight /= 7;
  }
  return weight;
}

GoalMiss PostureState::miss_of(const Goal& goal) const {
  if (goal.part < BodyPart::head) {
    const LimbFit& fit = fits_[static_cast<LimbId>(index_of(goal.part) % 4)];
    return goal.part < BodyPart::left_elbow ? GoalMiss{fit.miss, fit.turn, fit.limited} : GoalMiss{fit.hinge_miss};
  }
  const Transform& frame = pose_[goal.part == BodyPart::pelvis ? Joint::humanoid_root : Joint::skullbase];
  const Vec3 point = goal.part == BodyPart::pelvis ? frame.translation : point_between_eyes(pose_);
  GoalMiss miss{.place = goal.place ? Vec3(goal.place->nearest_to(point) - point) : Vec3::Zero()};
  if (goal.part == BodyPart::gaze) {
    if (miss.place.isZero()) return {};
    const Vec3 wanted = frame.rotation.conjugate() * miss.place.normalized();
    const Vec3 seen = within_cone(wanted, body_.skeleton.ranges.eye);
    return {.turn = frame.rotation * rotation_vector(rotation_between(seen, wanted)), .limited = true};
  }
  if (goal.orientation) miss.turn = rotation_vector(*goal.orientation * frame.rotation.conjugate());
  miss.limited = miss.place.norm() < goal_tolerance;
  return miss;
}

void PostureState::demand(Demands& demands, Joint bone, const Vec3& point, const GoalMiss& miss, double weight) const {
  if (const double distance = miss.place.norm(); distance > 1e-7)
    demands.add({motion_.rates(parameters_, pose_, bone, point, miss.place / distance), distance, weight});
  if (const double angle = miss.turn.norm(); angle > 1e-6)
    demands.add({motion_.rates(parameters_, pose_, bone, point, Vec3::Zero(), miss.turn * (metres_per_radian / angle)),
                 angle * metres_per_radian, weight});
}

void PostureState::add_limb_demands(LimbId limb, const Scope& scope, Demands& demands) const {
  const LimbTask& task = tasks_[limb];
  const LimbFit& fit = fits_[limb];
  const Joint root = root_joint(limb);
  if (task.end && (task.planted || task.end->priority <= scope.last_priority)) {
    const double weight = task.planted ? firm : weight_of(*task.end);
    if (fit.limited) demand(demands, root, fit.target - fit.miss, {fit.miss, fit.turn}, weight);
    // Listed while there is still room, so that a step does not use more than there is.
    const bool is_counted = fit.limited && !fit.miss.isZero(1e-7);
    if (fit.excess > -0.15 && !is_counted)
      demands.add({motion_.rates(parameters_, pose_, root, pose_[root].translation, fit.line), fit.excess, weight});
  }
  if (task.hinge && task.hinge->priority <= scope.last_priority)
    demand(demands, root, pose_[hinge_joint(limb)].translation, {fit.hinge_miss}, weight_of(*task.hinge));
}

/// The polygon's edges, then one more behind the balls of the feet, which closes in as the heels leave the ground.
SupportPolygon::Edge PostureState::support_edge(std::size_t index, const Vec2& centre) const {
  if (index < problem_.support->edge_count()) return problem_.support->edge(index, centre);
  SupportPolygon::Edge loosest{.outside = any_depth};
  for (const Side side : both_sides) {
    if (!problem_.freedom.legs || !tasks_[leg_on(side)].planted) continue;
    const Goal& foot = planted_[side];
    const Vec2 ahead = (*foot.orientation * Vec3::UnitY()).cross(Vec3::UnitZ()).head<2>().normalized();
    const double bearing = std::lerp(0.25, 0.04, smooth_step(0.0, radians(8), -posture_.toes[side]));
    const double outside = ahead.dot(foot.place->point.head<2>() - centre) - bearing;
    if (outside < loosest.outside) loosest = {ahead, outside};
  }
  return loosest.outside == any_depth ? SupportPolygon::Edge{.outside = -1.0} : loosest;
}

void PostureState::add_balance_demands(double slack, Demands& demands) const {
  // The pelvis takes the legs along about half as far as it goes, and the chest takes the head and arms.
  constexpr double on_pelvis = 0.32;
  constexpr double on_belly = 0.16;
  constexpr double on_chest = 0.33;
  const Vec2 centre = centre_of_mass(body_.masses, pose_).head<2>();
  for (std::size_t i = 0; i <= problem_.support->edge_count(); ++i) {
    const SupportPolygon::Edge edge = support_edge(i, centre);
    if (edge.outside < -0.06) continue;
    const Vec3 push(edge.inward.x(), edge.inward.y(), 0);
    const auto rates_of = [&](Joint bone, Joint at) {
      return motion_.rates(parameters_, pose_, bone, pose_[at].translation, push);
    };
    demands.add({on_pelvis * rates_of(Joint::sacroiliac, Joint::humanoid_root) +
                     on_belly * rates_of(Joint::vl1, Joint::vt12) + on_chest * rates_of(Joint::vt6, Joint::vt3),
                 edge.outside + std::min(slack, 0.005), firm});
  }
}

template <typename Visitor>
void PostureState::visit_trunk_contacts(double margin, const Visitor& visit) const {
  const BodyCapsules& capsules = body_.capsules;
  const auto check = [&](std::size_t index) {
    const BodyCapsule& own = capsules.all[index];
    const Capsule capsule = own.placed(pose_);
    if (problem_.surroundings) {
      visit(own.bone, problem_.surroundings->against_hard(index, capsule, {}, margin));
      visit(own.bone, problem_.surroundings->against_seat(index, capsule, own.soft, {}, margin));
    }
    if (own.bone < Joint::vt10) return;
    // Leaning ends with the chest on the thighs.
    for (const Side side : both_sides)
      for (std::size_t i = 2; i < 4; ++i) {
        const BodyCapsule& thigh = capsules.all[capsules.bones[leg_on(side)].first + i];
        Penetration found = penetration(capsule, thigh.placed(pose_), own_body_part);
        found.depth -= own.soft + thigh.soft;
        visit(own.bone, found);
      }
  };
  for (std::size_t i = capsules.trunk.first; i < capsules.trunk.end; ++i) check(i);
  for (const Side side : both_sides) check(capsules.shoulders[side].first);
}

void PostureState::evaluate(const TrunkVector& parameters, const Scope& scope, Demands& demands) {
  const bool balances = problem_.support != nullptr && scope.legs_and_balance;
  place(parameters, scope, scope.obstacles || balances);
  demands.clear();
  for (const LimbId limb : all_limbs) add_limb_demands(limb, scope, demands);
  for (const BodyPart part : {BodyPart::head, BodyPart::gaze, BodyPart::pelvis}) {
    const Goal* const goal = goals_[part];
    if (goal == nullptr || goal->priority > scope.last_priority) continue;
    const Joint bone = part == BodyPart::pelvis ? Joint::humanoid_root : Joint::skullbase;
    const Vec3 point = part == BodyPart::pelvis ? pose_[bone].translation : point_between_eyes(pose_);
    GoalMiss miss = miss_of(*goal);
    if (part == BodyPart::gaze && goal->place) {
      const Vec3 wanted = (pose_[bone].rotation.conjugate() * (goal->place->nearest_to(point) - point)).normalized();
      const Vec3 easy = within_cone(wanted, easy_eye_share * body_.skeleton.ranges.eye);
      miss.turn =
          wanted.isZero() ? wanted : Vec3(pose_[bone].rotation * rotation_vector(rotation_between(easy, wanted)));
    }
    demand(demands, bone, point, miss, weight_of(*goal));
  }
  if (balances) add_balance_demands(scope.slack, demands);
  if (!scope.obstacles) return;
  constexpr double margin = 0.03;
  visit_trunk_contacts(margin, [&](Joint bone, const Penetration& found) {
    if (found.part != no_part && found.depth > -margin)
      demands.add({motion_.rates(parameters_, pose_, bone, found.point, found.way_out), found.depth, 3 * firm});
  });
}

void PostureState::finish(const TrunkVector& parameters) {
  place(parameters, {}, true);
  for (const LimbId limb : all_limbs)
    if (tasks_[limb].has_goal() && !tasks_[limb].planted) place_digits(body_.skeleton, posture_, limb, pose_);
  const Goal* const gaze = goals_[BodyPart::gaze];
  if (gaze == nullptr || !gaze->place) return;
  const Vec3 target = gaze->place->nearest_to(point_between_eyes(pose_));
  for (const Side side : both_sides) {
    const Vec3 line = target - pose_[on_side(Joint::l_eyeball_joint, side)].translation;
    if (line.isZero()) continue;
    posture_.gaze[side] =
        within_cone(pose_[Joint::skullbase].rotation.conjugate() * line.normalized(), body_.skeleton.ranges.eye);
  }
}

Obstruction PostureState::trunk_obstruction() const {
  Obstruction obstruction;
  visit_trunk_contacts(0.0, [&](Joint bone, const Penetration& found) { obstruction.add(found, bone); });
  return obstruction;
}

double PostureState::imbalance() const {
  double worst = -any_depth;
  if (problem_.support == nullptr) return worst;
  const Vec2 centre = centre_of_mass(body_.masses, pose_).head<2>();
  for (std::size_t i = 0; i <= problem_.support->edge_count(); ++i)
    worst = std::max(worst, support_edge(i, centre).outside);
  return worst;
}

double PostureState::planted_slip() const {
  double worst = 0.0;
  for (const LimbId limb : all_limbs)
    if (tasks_[limb].planted) worst = std::max(worst, fits_[limb].miss.norm());
  return worst;
}

Obstruction PostureState::clear_limbs() {
  Obstruction worst;
  PerLimb<bool> busy{};
  // Legs first: the arms then go round where the legs really are.
  for (const LimbId limb : {LimbId::left_foot, LimbId::right_foot, LimbId::left_hand, LimbId::right_hand}) {
    const LimbTask& task = tasks_[limb];
    if (hangs(limb) && problem_.limbs_avoid == LimbsAvoid::everything) hold_off_body(limb);
    if (!task.has_goal() || task.planted) continue;
    const LimbClearance clearance(body_, problem_.surroundings, problem_.limbs_avoid, task, pose_, busy);
    const Obstruction found = clearance.search(fits_[limb], posture_, pose_);
    const double total = worst.total + found.total;
    worst.add(found.deepest, found.bone);
    worst.total = total;
    busy[limb] = true;
  }
  return worst;
}

}  // namespace crewfit
