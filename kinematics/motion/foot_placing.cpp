#include "kinematics/motion/foot_placing.h"

#include "core/optimise/bisection.h"
#include "kinematics/ik/limb_placing.h"

namespace crewfit {
namespace {

/// Works from the hip, in the pelvis's axes.
struct LegSolver {
  const Body& body;
  Side side;
  Posture& posture;
  const LegOptions& options;
  Limb leg = limb_of(body.skeleton, leg_on(side));
  LimbAngles& angles = posture.limbs[leg.id];
  Transform hip{posture.world_from_root.rotation, hip_of(body, side, posture)};
  Vec3 ball = body.skeleton.rest[end_joint(leg.id) + 2] - body.skeleton.rest[end_joint(leg.id)];

  FootGoal with_heel_lift(FootGoal goal) {
    goal.foot.translation.z() += depth_in_ground(goal, goal.foot, goal.toes);
    const double lift = least_heel_lift(goal.foot);
    return {rolled_foot(body, side, goal.foot, lift), goal.toes - lift, goal.looseness, goal.ground};
  }

  double place(const FootGoal& goal) {
    const Transform wanted = inverse(hip) * goal.foot;
    const double softness = options.swivel ? 0.0 : goal.looseness * std::min(angles.hinge / 2, radians(10));
    double& toes = posture.toes[side];
    Vec3 ankle = wanted.translation;
    Vec3 unturned = Vec3::Zero();
    double miss = 0.0;
    // The ankle's limit turns the foot, which moves the ankle that pins the ball and keeps the sole above the ground.
    for (int pass = 0; pass < 6; ++pass) {
      const Transform got = aim({wanted.rotation, ankle}, softness);
      unturned = rotation_vector(got.rotation.conjugate() * wanted.rotation);
      toes = body.skeleton.ranges.toes.clamp(goal.toes + unturned.y() * (1 - goal.looseness));
      const Transform held{got.rotation, mix(wanted * ball - got.rotation * ball, wanted.translation, goal.looseness)};
      ankle = held.translation + hip.rotation.conjugate() * Vec3(0, 0, depth_in_ground(goal, hip * held, toes));
      miss = (ankle - got.translation).norm();
      if (miss < 2e-5) break;
    }
    return std::max({miss, unturned.norm() * ball.x(), knee_sag()});
  }

  Transform aim(const Transform& foot, double softness) {
    if (!options.swivel || set_limb_by_swivel(body, leg.id, foot.translation, *options.swivel, posture) > 0)
      aim_limb(leg, foot, flexion_for(leg, foot.translation.norm(), softness), angles);
    angles.end = leg.range->end.clamp(
        ((angles.root * hinge_rotation(leg.id, angles.hinge)).conjugate() * foot.rotation).normalized());
    return end_placement(leg, angles);
  }

  double depth_in_ground(const FootGoal& goal, const Transform& foot, double toes) const {
    return std::isinf(goal.ground) ? 0.0 : std::max(0.0, goal.ground - sole_height(body, side, foot, toes));
  }

  double knee_sag() const { return options.lowest_knee - (hip * (angles.root * (bone_axis() * leg.upper))).z(); }

  double least_heel_lift(const Transform& foot) {
    constexpr double exact = 1e-4;
    // Only the errors that lifting the heel can mend.
    const auto error_at = [&](double lift) {
      const Transform wanted = inverse(hip) * rolled_foot(body, side, foot, lift);
      const Transform got = aim(wanted, 0.0);
      return std::max({(got.translation - wanted.translation).norm(),
                       rotation_vector(wanted.rotation.conjugate() * got.rotation).y() * ball.x(), knee_sag()});
    };
    // An ankle that is out of reach needs no solve to rule it out.
    const auto overstretch_at = [&](double lift) {
      return (rolled_foot(body, side, foot, lift).translation - hip.translation).norm() - leg.upper - leg.lower;
    };
    const auto falls_short = [&](double lift) { return overstretch_at(lift) >= exact || !(error_at(lift) < exact); };
    if (!falls_short(0.0)) return 0.0;
    // Too much lift can put the ankle out of reach again, so scan before bisecting.
    const auto next = [&](double from) { return Range{from, std::min(from + radians(5), options.heel_lift)}; };
    Range lift = next(0.0);
    while (falls_short(lift.high)) {
      if (lift.high >= options.heel_lift) return error_at(lift.high) < error_at(0.0) ? lift.high : 0.0;
      lift = next(lift.high);
    }
    // Usually reach alone sets the lift.
    const Range reaching = bisect(lift, 7, [&](double angle) { return overstretch_at(angle) >= exact; });
    return falls_short(reaching.high) ? bisect(lift, 7, falls_short).high : reaching.high;
  }
};

}  // namespace

Vec3 hip_of(const Body& body, Side side, const Posture& posture) {
  return posture.world_from_root *
         (body.skeleton.rest[root_joint(leg_on(side))] - body.skeleton.rest[Joint::humanoid_root]);
}

Transform foot_in(const Body& body, Side side, const Posture& posture) {
  return Transform{posture.world_from_root.rotation, hip_of(body, side, posture)} *
         end_placement(limb_of(body.skeleton, leg_on(side)), posture.limbs[leg_on(side)]);
}

double pitch_of(const Quat& foot) {
  const Vec3 ahead = about_z(-yaw_of(foot)) * (foot * Vec3::UnitX());
  return std::atan2(-ahead.z(), ahead.x());
}

double sole_height(const Body& body, Side side, const Transform& foot, double toes) {
  const Joint ankle = end_joint(leg_on(side));
  const Transform forefoot = foot * Transform{about_y(toes), body.skeleton.rest[ankle + 2] - body.skeleton.rest[ankle]};
  double lowest = std::numeric_limits<double>::infinity();
  for (const BodyCapsule& own : body.capsules.of(body.capsules.ends[leg_on(side)])) {
    const Segment axis = (own.bone == ankle ? foot : forefoot) * own.local.axis;
    // Where the foot bends, the toes' own capsules stand for the sole.
    lowest =
        std::min(lowest, (own.bone == ankle ? axis.from.z() : std::min(axis.from.z(), axis.to.z())) - own.local.radius);
  }
  // The edge of the sole is squarer than its capsules.
  return lowest - 0.012 * std::abs((foot.rotation * Vec3::UnitY()).z());
}

double flexion_for(const Limb& limb, double distance, double softness) {
  const double cosine =
      (distance * distance - limb.upper * limb.upper - limb.lower * limb.lower) / (2 * limb.upper * limb.lower);
  const double excess = 2 * (1 - cosine) - softness * softness;
  const double rounding = (std::hypot(excess, softness * softness) - excess) / 2;
  return std::acos(std::clamp(cosine - rounding / 2, -1.0, 1.0));
}

Quat aim_limb(const Limb& limb, const Transform& goal, double flexion, LimbAngles& angles) {
  angles.hinge = limb.range->hinge.clamp(flexion);
  // Alternate aiming and clamping, which converges on the nearest swivel that the root's limits allow.
  for (int pass = 0; pass < 5; ++pass) {
    const Quat aim =
        rotation_between(end_placement(limb, angles).translation.normalized(), goal.translation.normalized());
    angles.root = (aim * angles.root).normalized();
    if (limb.range->root.violation(angles.root) <= 0) break;
    angles.root = limb.range->root.clamp(angles.root);
  }
  return ((angles.root * hinge_rotation(limb.id, angles.hinge)).conjugate() * goal.rotation).normalized();
}

double place_foot(const Body& body, Side side, const FootGoal& goal, Posture& posture, const LegOptions& options) {
  LegSolver solver{body, side, posture, options};
  return solver.place(options.heel_lift > 0 ? solver.with_heel_lift(goal) : goal);
}

}  // namespace crewfit
