#include "kinematics/motion/foot_placing.h"

#include "kinematics/ik/limb_placing.h"

namespace crewfit {
namespace {

/// Works from the hip, in the pelvis's axes.
class LegSolver {
 public:
  LegSolver(const Body& body, Side side, Posture& posture, const LegOptions& options)
      : body_(body),
        side_(side),
        posture_(posture),
        options_(options),
        leg_(limb_of(body.skeleton, leg_on(side))),
        angles_(posture.limbs[leg_.id]),
        hip_{posture.world_from_root.rotation, hip_of(body, side, posture)},
        ball_(body.skeleton.rest[end_joint(leg_.id) + 2] - body.skeleton.rest[end_joint(leg_.id)]) {}

  FootGoal with_heel_lift(FootGoal goal) {
    goal.foot.translation.z() += depth_in_ground(goal, goal.foot, goal.toes);
    const double lift = least_heel_lift(goal.foot);
    return {rolled_foot(body_, side_, goal.foot, lift), goal.toes - lift, goal.looseness, goal.ground};
  }

  double place(const FootGoal& goal) {
    const Transform wanted = inverse(hip_) * goal.foot;
    const double softness = options_.swivel ? 0.0 : goal.looseness * std::min(angles_.hinge / 2, radians(10));
    double& toes = posture_.toes[side_];
    Vec3 ankle = wanted.translation;
    Vec3 unturned = Vec3::Zero();
    double miss = 0.0;
    // The ankle's limit turns the foot, which moves the ankle that pins the ball and keeps the sole above the ground.
    for (int pass = 0; pass < 6; ++pass) {
      const Transform got = aim({wanted.rotation, ankle}, softness);
      unturned = rotation_vector(got.rotation.conjugate() * wanted.rotation);
      toes = body_.skeleton.ranges.toes.clamp(goal.toes + unturned.y() * (1 - goal.looseness));
      const Transform held{got.rotation,
                           mix(wanted * ball_ - got.rotation * ball_, wanted.translation, goal.looseness)};
      ankle = held.translation + hip_.rotation.conjugate() * Vec3(0, 0, depth_in_ground(goal, hip_ * held, toes));
      miss = (ankle - got.translation).norm();
      if (miss < 2e-5) break;
    }
    return std::max({miss, unturned.norm() * ball_.x(), knee_sag()});
  }

 private:
  Transform aim(const Transform& foot, double softness) {
    if (options_.swivel) set_limb_by_swivel(body_, leg_.id, foot.translation, *options_.swivel, posture_);
    angles_.end =
        leg_.range->end.clamp(aim_limb(leg_, foot, flexion_for(leg_, foot.translation.norm(), softness), angles_));
    return end_placement(leg_, angles_);
  }

  double depth_in_ground(const FootGoal& goal, const Transform& foot, double toes) const {
    return std::max(0.0, goal.ground - sole_height(body_, side_, foot, toes));
  }

  double knee_sag() const { return options_.lowest_knee - (hip_ * (angles_.root * (bone_axis() * leg_.upper))).z(); }

  double least_heel_lift(const Transform& foot) {
    constexpr double exact = 1e-4;
    // Only the errors that lifting the heel can mend.
    const auto error_at = [&](double lift) {
      const Transform wanted = inverse(hip_) * rolled_foot(body_, side_, foot, lift);
      const Transform got = aim(wanted, 0.0);
      return std::max({(got.translation - wanted.translation).norm(),
                       rotation_vector(wanted.rotation.conjugate() * got.rotation).y() * ball_.x(), knee_sag()});
    };
    const double flat_error = error_at(0.0);
    if (flat_error < exact) return 0.0;
    // Too much lift can put the ankle out of reach again, so scan before bisecting.
    const auto next = [&](double from) { return Range{from, std::min(from + radians(5), options_.heel_lift)}; };
    Range lift = next(0.0);
    while (lift.high < options_.heel_lift && error_at(lift.high) >= exact) lift = next(lift.high);
    if (error_at(lift.high) >= flat_error) return 0.0;
    for (int i = 0; i < 7; ++i) (error_at(lift.middle()) < exact ? lift.high : lift.low) = lift.middle();
    return lift.high;
  }

  const Body& body_;
  Side side_;
  Posture& posture_;
  const LegOptions& options_;
  Limb leg_;
  LimbAngles& angles_;
  Transform hip_;
  Vec3 ball_;  ///< The toe joint, from the ankle.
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

double yaw_of(const Quat& rotation) {
  const Vec3 left = rotation * Vec3::UnitY();
  return std::atan2(-left.x(), left.y());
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
  LegSolver solver(body, side, posture, options);
  return solver.place(options.heel_lift > 0 ? solver.with_heel_lift(goal) : goal);
}

}  // namespace crewfit
