#include "kinematics/skeleton/limb_solver.h"

namespace crewfit {
namespace {

constexpr double limit_tolerance = 1e-10;

/// The limb's frame at zero swivel when it points in its reference direction.
Quat reference_frame(LimbId id) {
  if (!is_arm(id)) return Quat::Identity();
  static const Quat left = about_z(radians(35)) * about_y(-pi / 2);
  return for_side(left, side_of(id));
}

/// The reference frame, turned by the shortest rotation to point along `line`.
Quat carried_frame(LimbId id, const Vec3& line) {
  const Quat reference = reference_frame(id);
  return rotation_between(reference * bone_axis(), line) * reference;
}

/// A joint rotation as a function of the swivel. It is linear in the cosine and sine of half the swivel, so each
/// evaluation costs a few multiplications.
struct SwivelRotation {
  Quat at_zero;
  Quat at_half_turn;

  Quat at(double cosine, double sine) const { return Quat(at_zero.coeffs() * cosine + at_half_turn.coeffs() * sine); }
  Quat at(double swivel) const { return at(std::cos(swivel / 2), std::sin(swivel / 2)); }

  /// The square of a quaternion component is a constant plus the dot product of this and (cos swivel, sin swivel).
  Vec2 square_of(Eigen::Index component) const {
    const double a = at_zero.coeffs()[component];
    const double b = at_half_turn.coeffs()[component];
    return {(a * a - b * b) / 2, a * b};
  }
};

/// The part of the solution that does not depend on the swivel.
struct LimbTriangle {
  double hinge = 0.0;
  double excess = 0.0;
  bool folded = false;  ///< The goal is nearer than the hinge can fold.
  Vec3 line;
  Quat end;  ///< The wrist's or ankle's rotation when the goal has no orientation.
  SwivelRotation root;
  std::optional<SwivelRotation> oriented_end;
};

struct Bend {
  double angle;
  double excess;
  bool folded;
};

/// The flexion that puts `tip`, fixed in the lower bone, at this distance from the root, by the law of cosines.
Bend bend_for(const Limb& limb, const Vec3& tip, double distance, double slack) {
  const double in_plane = std::sqrt(tip.x() * tip.x() + tip.z() * tip.z());
  const double straight = tip.x() == 0 ? 0.0 : bend_sign(limb.id) * std::atan2(tip.x(), -tip.z());
  const Range range = limb.range ? limb.range->hinge : Range{straight, straight + pi};
  const double sum = limb.upper * limb.upper + tip.squaredNorm();
  const double product = 2 * limb.upper * in_plane;
  const double longest =
      std::sqrt(sum + product * (straight >= range.low ? 1 : std::cos(range.low - straight))) - slack;
  const double used = std::min(distance, longest);
  const double angle = straight + std::acos(std::clamp((used * used - sum) / product, -1.0, 1.0));
  return {range.clamp(angle), distance - longest, angle > range.high + limit_tolerance};
}

LimbTriangle triangle_for(const Limb& limb, const LimbGoal& goal) {
  LimbTriangle triangle;
  triangle.line = goal.orientation ? Vec3(goal.position - *goal.orientation * goal.effector) : goal.position;
  triangle.end = goal.end;
  const double distance = triangle.line.norm();
  const Vec3 lower = bone_axis() * limb.lower;
  Vec3 tip = goal.orientation ? lower : Vec3(lower + goal.end * goal.effector);
  Bend bend = bend_for(limb, tip, distance, goal.slack);

  // Screw-home turns the foot, which changes the bend a little. Solve once more, and let the ankle take the residual.
  if (!is_arm(limb.id) && !goal.orientation && screw_home(bend.angle) > 0) {
    const double side = sign_of(side_of(limb.id));
    const double assumed = side * screw_home(bend.angle);
    tip = about_z(assumed) * tip;
    bend = bend_for(limb, tip, distance, goal.slack);
    triangle.end = about_z(assumed - side * screw_home(bend.angle)) * goal.end;
  }
  triangle.hinge = bend.angle;
  triangle.excess = bend.excess;
  triangle.folded = bend.folded;

  const Quat bent = about_y(bend_sign(limb.id) * bend.angle);
  const Quat aim = rotation_between((bone_axis() * limb.upper + bent * tip).normalized(), bone_axis());
  const Quat carried = carried_frame(limb.id, distance > 1e-12 ? Vec3(triangle.line / distance) : bone_axis());
  triangle.root = {carried * aim, carried * Quat(0, 0, 0, -1) * aim};
  if (goal.orientation) {
    const Quat unbend = (is_arm(limb.id) ? bent : hinge_rotation(limb.id, bend.angle)).conjugate();
    triangle.oriented_end = {unbend * triangle.root.at_zero.conjugate() * *goal.orientation,
                             unbend * triangle.root.at_half_turn.conjugate() * *goal.orientation};
  }
  return triangle;
}

/// Weights of (cos swivel, sin swivel) whose sum is how far the elbow or knee points along `direction`.
Vec2 pull_towards(const Limb& limb, const Vec3& line, const Vec3& direction) {
  const Vec3 local = carried_frame(limb.id, line.normalized()).conjugate() * direction;
  return Vec2(local.x(), -local.y()) * bend_sign(limb.id);
}

/// The default swivel: elbows about 35 degrees out from the body and knees about 3 (estimates). The elbow drops when
/// the arm is held out ahead, and rises again as it crosses the body; that is fitted to reaches over a table.
double usual_swivel(const Limb& limb, const LimbTriangle& triangle) {
  const double side = sign_of(side_of(limb.id));
  if (!is_arm(limb.id)) return -side * radians(3);
  const Vec3 line = triangle.line.normalized();
  const double held_out = smooth_step(radians(85), radians(45), triangle.hinge) * smooth_step(0.0, 0.7, line.x());
  // Fade out far across the body, where the shoulder's limit decides.
  const double across = -side * line.y();
  const double change = (30 * smooth_step(0.0, 0.65, across) - 15) * smooth_step(0.7, 0.55, across);
  return side * radians(35 + held_out * change);
}

/// Each discomfort is a sinusoid of the swivel, and so is their sum, whose minimum is therefore one arctangent.
double comfortable_swivel(const Limb& limb, const LimbGoal& goal, const LimbTriangle& triangle) {
  const double usual = usual_swivel(limb, triangle);
  Vec2 pull(std::cos(usual), std::sin(usual));
  if (limb.weight_moment > 0) {
    // A tenth of one's strength can be held all day, so the arm's weight begins to matter at that effort.
    const double elevation = std::acos(std::clamp(-triangle.line.normalized().z(), -1.0, 1.0));
    const double effort = limb.weight_moment / limb.lift.at(elevation);
    pull += limb.comfort.hanging * effort / (effort + 0.1) * pull_towards(limb, triangle.line, goal.down);
  }
  if (limb.range) {
    const SwingTwistLimit& limit = limb.range->root;
    const SwivelRotation centred{limit.centred(triangle.root.at_zero), limit.centred(triangle.root.at_half_turn)};
    pull -= 2 * limb.comfort.twist * centred.square_of(2);
  }
  if (triangle.oriented_end) pull += 2 * limb.comfort.end * triangle.oriented_end->square_of(3);
  return std::atan2(pull.y(), pull.x());
}

struct SwivelSample {
  double swivel;
  double violation;
};

/// Regula falsi for the joint limit between an illegal swivel and a legal one. Returns the legal side.
template <typename Violation>
SwivelSample find_limit_boundary(SwivelSample outside, SwivelSample inside, const Violation& violation) {
  for (int i = 0; i < 12 && inside.violation < -2e-4 && std::abs(inside.swivel - outside.swivel) > 2e-4; ++i) {
    const double share = std::clamp((outside.violation + 1e-4) / (outside.violation - inside.violation), 0.05, 0.95);
    const double swivel = outside.swivel + share * (inside.swivel - outside.swivel);
    const SwivelSample next{swivel, violation(swivel)};
    (next.violation <= limit_tolerance ? inside : outside) = next;
  }
  return inside;
}

/// The legal swivel nearest to `wanted`, or else the one with the least violation.
template <typename Violation>
SwivelSample nearest_legal(double wanted, const Violation& violation) {
  constexpr double shortest_step = radians(1.5);
  SwivelSample best{wanted, violation(wanted)};
  if (best.violation <= limit_tolerance) return best;

  // Search outwards both ways, advancing the nearer front. A violation seldom falls faster than the swivel turns, so a
  // step of nearly its size skips nothing legal.
  std::array<SwivelSample, 2> fronts{best, best};
  // The penalty keeps the swivel near `wanted` when none is legal and it hardly matters, as with a straight arm.
  const auto cost = [&](const SwivelSample& trial) {
    return trial.violation * (1 + 0.5 * (trial.swivel - wanted) * (trial.swivel - wanted));
  };
  double best_step = std::max(shortest_step, best.violation);
  while (fronts[0].swivel - fronts[1].swivel < 2 * pi) {
    const bool upwards = fronts[0].swivel - wanted <= wanted - fronts[1].swivel;
    SwivelSample& front = fronts[upwards ? 0 : 1];
    const double step = shortest_step + 0.7 * front.violation;
    const double swivel = front.swivel + (upwards ? step : -step);
    const SwivelSample next{swivel, violation(swivel)};
    if (next.violation <= limit_tolerance) return find_limit_boundary(front, next, violation);
    if (cost(next) < cost(best)) {
      best = next;
      best_step = step;
    }
    front = next;
  }
  for (int i = 0; i < 12 && best.violation > limit_tolerance; ++i) {
    best_step /= 2;
    const double centre = best.swivel;
    for (const double swivel : {centre - best_step, centre + best_step})
      if (const SwivelSample next{swivel, violation(swivel)}; cost(next) < cost(best)) best = next;
  }
  return best;
}

SwivelSample choose_swivel(const Limb& limb, const LimbTriangle& triangle, double wanted, double max_deviation) {
  if (!limb.range) return {wanted, 0.0};
  const SwingTwistLimit& limit = limb.range->root;
  const SwivelRotation centred{limit.centred(triangle.root.at_zero), limit.centred(triangle.root.at_half_turn)};
  const auto violation = [&](double swivel) {
    const double cosine = std::cos(swivel / 2);
    const double sine = std::sin(swivel / 2);
    const double at_root = limit.centred_violation(centred.at(cosine, sine));
    if (!triangle.oriented_end) return at_root;
    return std::max(at_root, limb.range->end.violation(triangle.oriented_end->at(cosine, sine)));
  };
  const SwivelSample found = nearest_legal(wanted, violation);
  if (std::abs(found.swivel - wanted) <= max_deviation) return found;
  const double held = std::clamp(found.swivel, wanted - max_deviation, wanted + max_deviation);
  return {held, violation(held)};
}

/// Cyclic coordinate descent on root and hinge, to bring the effector nearest its goal with the root at its limit.
void refine_by_ccd(const Limb& limb, const LimbGoal& goal, LimbAngles& angles) {
  for (int pass = 0; pass < 6; ++pass) {
    const Vec3 reached = end_placement(limb, angles) * goal.effector;
    angles.root = limb.range->root.clamp(
        (rotation_between(reached.normalized(), goal.position.normalized()) * angles.root).normalized());
    const Vec3 wanted = angles.root.conjugate() * goal.position - bone_axis() * limb.upper;
    const Vec3 tip = hinge_rotation(limb.id, angles.hinge) * (bone_axis() * limb.lower + angles.end * goal.effector);
    const double turn = std::atan2(tip.cross(wanted).y(), tip.x() * wanted.x() + tip.z() * wanted.z());
    angles.hinge = limb.range->hinge.clamp(angles.hinge + bend_sign(limb.id) * turn);
  }
}

}  // namespace

Limb limb_of(const Skeleton& skeleton, LimbId id) {
  return {id, -skeleton.offsets[hinge_joint(id)].z(), -skeleton.offsets[end_joint(id)].z(), &skeleton.ranges.limbs[id]};
}

Transform end_placement(const Limb& limb, const LimbAngles& angles) {
  const Quat lower = angles.root * hinge_rotation(limb.id, angles.hinge);
  return {lower * angles.end, angles.root * (bone_axis() * limb.upper) + lower * (bone_axis() * limb.lower)};
}

LimbSolution solve_limb(const Limb& limb, const LimbGoal& goal) {
  const LimbTriangle triangle = triangle_for(limb, goal);
  // Bound the swivel's deviation for a nearly straight limb. Otherwise the search would spin the elbow round to gain a
  // millimetre at the edge of the shoulder's range.
  const double max_deviation = goal.swivel || goal.orientation ? pi : 0.05 + 2.5 * triangle.hinge;
  const SwivelSample chosen = choose_swivel(
      limb, triangle, goal.swivel ? *goal.swivel : comfortable_swivel(limb, goal, triangle), max_deviation);
  const double cosine = std::cos(chosen.swivel / 2);
  const double sine = std::sin(chosen.swivel / 2);
  LimbSolution solution{.angles = {triangle.root.at(cosine, sine), triangle.hinge,
                                   triangle.oriented_end ? triangle.oriented_end->at(cosine, sine) : triangle.end},
                        .swivel = chosen.swivel,
                        .excess = triangle.excess,
                        .stretch = triangle.line,
                        .limited = chosen.violation > limit_tolerance || triangle.folded};
  if (!goal.orientation && limb.range && limb.range->end.violation(solution.angles.end) > limit_tolerance) {
    solution.angles.end = limb.range->end.clamp(solution.angles.end);
    solution.limited = true;
  }
  if (!solution.limited) {
    if (triangle.excess > 0) solution.miss = triangle.line.normalized() * triangle.excess;
    return solution;
  }

  if (goal.orientation && limb.range) {
    // Position matters more than orientation: clamp the wrist or ankle, and solve again for the position alone.
    LimbGoal place_only = goal;
    place_only.orientation.reset();
    place_only.end = limb.range->end.clamp(solution.angles.end);
    place_only.swivel = chosen.swivel;
    solution = solve_limb(limb, place_only);
    solution.limited = true;
    solution.turn = rotation_vector(*goal.orientation * end_placement(limb, solution.angles).rotation.conjugate());
    return solution;
  }
  if (chosen.violation > limit_tolerance) refine_by_ccd(limb, goal, solution.angles);
  solution.miss = goal.position - end_placement(limb, solution.angles) * goal.effector;
  return solution;
}

Vec3 estimate_upper_direction(const Limb& limb, const LimbGoal& goal) {
  const LimbTriangle triangle = triangle_for(limb, goal);
  return triangle.root.at(goal.swivel ? *goal.swivel : comfortable_swivel(limb, goal, triangle)) * bone_axis();
}

double swivel_of(const Limb& limb, const LimbAngles& angles, const Vec3& effector) {
  const Vec3 line = (end_placement(limb, angles) * effector).normalized();
  const Quat aim = rotation_between(angles.root.conjugate() * line, bone_axis());
  return -twist_of(carried_frame(limb.id, line).conjugate() * angles.root * aim.conjugate());
}

double swivel_towards(const Limb& limb, const LimbGoal& goal, const Vec3& point) {
  const LimbTriangle triangle = triangle_for(limb, goal);
  const auto nearness = [&](double swivel) { return point.dot(triangle.root.at(swivel) * bone_axis()); };
  return std::atan2(nearness(pi / 2) - nearness(-pi / 2), nearness(0) - nearness(pi));
}

double full_stretch(const Limb& limb, const LimbGoal& goal) {
  return -bend_for(limb, bone_axis() * limb.lower + goal.end * goal.effector, 0.0, goal.slack).excess;
}

}  // namespace crewfit
