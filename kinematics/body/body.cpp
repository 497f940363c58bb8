#include "kinematics/body/body.h"

#include "kinematics/anthropometry/population.h"

namespace crewfit {
namespace {

/// Sets `value`, within its range, to bring `excess()` nearest to zero. The excess must rise with the value.
template <typename Excess>
void fit_by_bisection(double& value, Range range, const Excess& excess) {
  for (int i = 0; i < 16; ++i) {
    value = range.middle();
    (excess() > 0 ? range.high : range.low) = value;
  }
}

void lengthen_arms(Skeleton& skeleton, double length) {
  for (std::size_t i = index_of(Joint::l_elbow); i < index_of(Joint::r_sternoclavicular); ++i)
    skeleton.rest[joint_at(i)].z() -= joint_at(i) == Joint::l_elbow ? length / 2 : length;
  skeleton.finish();
}

/// Matches the measured reaches, of which bone lengths leave about 25 mm unexplained. Most of that is how the person
/// carries the shoulder, so the girdle's rhythm is fitted first. Only the remainder changes the arm's length.
void fit_reaches(Body& body) {
  Skeleton& skeleton = body.skeleton;
  const Dimensions& d = body.dimensions;
  const auto shoulder = [&](const Vec3& arm) {
    return Vec3(skeleton.rest[Joint::vt1] + shoulder_in_chest(skeleton, {.following = arm}, Side::left));
  };

  const double to_thumb =
      full_stretch(limb_of(skeleton, LimbId::left_hand),
                   {.effector = body.effectors[Grip::pinch], .end = stretched_end(Grip::pinch, Side::left)});
  const auto forward_excess = [&] {
    return body.build.hip_to_back + shoulder(Vec3::UnitX()).x() + to_thumb - d["thumbtipreach"];
  };
  const double arm = (skeleton.rest[Joint::l_shoulder] - skeleton.rest[Joint::l_wrist]).z() + d["handlength"];
  const double seat = body.build.crown - d["sittingheight"];
  const Vec3 up = overhead_direction(Side::left);
  const auto fit_lift = [&](double length) {
    fit_by_bisection(skeleton.rhythm.lift, {0.35, 1.0},
                     [&] { return shoulder(up).z() + length * up.z() - seat - d["overheadfingertipreachsitting"]; });
  };
  fit_lift(arm);
  fit_by_bisection(skeleton.rhythm.forward, {radians(-10), radians(24)}, forward_excess);
  const double shortfall = -forward_excess();
  lengthen_arms(skeleton, shortfall);
  fit_lift(arm + shortfall);
  fit_by_bisection(skeleton.rhythm.back, {0.0, radians(38)},
                   [&] { return d["span"] / 2 - shoulder(Vec3::UnitY()).y() - (arm + shortfall); });
}

}  // namespace

Limb Body::limb(LimbId id) const {
  Limb limb = limb_of(skeleton, id);
  if (!is_arm(id)) return limb;
  limb.lift = strength[Exertion::shoulder_abduction];
  for (const SegmentMass& segment : masses)
    if (segment.bone >= root_joint(id) && segment.bone <= end_joint(id))
      limb.weight_moment += gravity * segment.kilograms *
                            (skeleton.rest[root_joint(id)] - skeleton.rest[segment.bone] - segment.centre).z();
  return limb;
}

Vec3 overhead_direction(Side side) { return swing_direction(sign_of(side) * radians(50), radians(174)); }

Body make_body(Sex sex, const Dimensions& known, const Kit& kit, const Mobility& mobility, double age) {
  Body body{.sex = sex, .dimensions = shipped_population().of(sex).complete(known), .kit = kit, .age = age};
  body.build = build_from(body.dimensions, kit);
  body.skeleton = skeleton_from(sex, body.dimensions, body.build);
  body.effectors = effectors_of(body.skeleton, body.dimensions);
  fit_reaches(body);
  body.skeleton.ranges = restricted(body.skeleton.ranges, mobility);
  body.strength = strength_of(sex, age, body.dimensions);
  body.shape = shape_from(sex, body.dimensions, kit, body.build, body.skeleton);
  body.capsules = capsules_from(body.shape, body.skeleton, kit);
  body.masses = masses_from(sex, body.dimensions, body.build, body.skeleton);
  return body;
}

Body make_body(Sex sex, double percentile, const Kit& kit) {
  Dimensions known;
  known["stature"] = shipped_population().of(sex).value_at(Dimension("stature").index, percentile);
  return make_body(sex, known, kit);
}

Posture standing_posture(const Body& body, const Vec3& position, double heading) {
  const PerJoint<Vec3>& rest = body.skeleton.rest;
  const Vec3& shoulder = rest[Joint::l_shoulder];
  // The arms hang just far enough out for the elbows to clear the waist, and the hands the hips.
  const auto angle_to_clear = [&](Joint joint, double half_breadth) {
    return std::asin(std::clamp((half_breadth - shoulder.y()) / (shoulder - rest[joint]).z(), 0.0, 0.5));
  };
  const double abduction =
      std::max(angle_to_clear(Joint::l_elbow, body.shape.trunk[3].to_side.y() + body.shape.upper_arm[4].to_side.y()),
               angle_to_clear(Joint::l_wrist, body.shape.trunk[0].to_side.y() + 0.055));
  Posture posture;
  posture.world_from_root = {about_z(heading), position + rest[Joint::humanoid_root]};
  for (const Side side : both_sides) {
    set_limb(posture, arm_on(side), {.root = about_x(sign_of(side) * abduction), .hinge = radians(6)});
    // A locked knee has turned the shin out; the ankle keeps the foot pointing ahead.
    posture.limbs[leg_on(side)].end = hinge_rotation(leg_on(side), 0.0).conjugate();
    posture.hands[side] = relaxed_hand();
  }
  return constrained(posture, body.skeleton.ranges);
}

}  // namespace crewfit
