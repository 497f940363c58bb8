#include "kinematics/body/mass.h"

namespace crewfit {
namespace {

/// Mass in per cent of the body's, and centre in per cent of the way along the segment; women, then men.
struct Share {
  std::array<double, 2> mass;
  std::array<double, 2> centre;
};

// de Leva 1996 (J Biomech 29:1223), table 4, from two public transcriptions that agree.
constexpr Share head_share{{6.68, 6.94}, {48.41, 50.02}};
constexpr Share upper_trunk_share{{15.45, 15.96}, {50.50, 50.66}};
constexpr Share middle_trunk_share{{14.65, 16.33}, {45.12, 45.02}};
constexpr Share lower_trunk_share{{12.47, 11.17}, {49.20, 61.15}};
constexpr Share upper_arm_share{{2.55, 2.71}, {57.54, 57.72}};
constexpr Share forearm_share{{1.38, 1.62}, {45.59, 45.74}};
constexpr Share hand_share{{0.56, 0.61}, {34.27, 36.24}};
constexpr Share thigh_share{{14.78, 14.16}, {36.12, 40.95}};
constexpr Share shank_share{{4.81, 4.33}, {43.52, 43.95}};
constexpr Share foot_share{{1.29, 1.37}, {40.14, 44.15}};

}  // namespace

Masses masses_from(Sex sex, const Dimensions& d, const Build& build, const Skeleton& skeleton) {
  const PerJoint<Vec3>& rest = skeleton.rest;
  Masses masses;
  std::size_t count = 0;
  const auto add = [&](Joint bone, const Share& share, const Vec3& from, const Vec3& to) {
    masses[count++] = {bone, d["weightkg"] * share.mass[index_of(sex)] / 100,
                       mix(from, to, share.centre[index_of(sex)] / 100) - rest[bone]};
  };

  // The navel and the bottom of the sternum are put at their usual shares of the trunk.
  const Vec3& hips = rest[Joint::humanoid_root];
  const Vec3 neck(rest[Joint::vt1].x() + 0.025, 0, build.crown - d["stature"] + d["cervicaleheight"]);
  const Vec3 navel = mix(hips, neck, 0.26);
  const Vec3 sternum = mix(hips, neck, 0.61);
  add(Joint::sacroiliac, lower_trunk_share, navel, hips);
  add(Joint::vl1, middle_trunk_share, sternum, navel);
  add(Joint::vt6, upper_trunk_share, neck, sternum);
  add(Joint::skullbase, head_share, Vec3(rest[Joint::skullbase].x(), 0, build.crown), neck);
  for (const LimbId limb : all_limbs) {
    const Vec3& end = rest[end_joint(limb)];
    add(root_joint(limb), is_arm(limb) ? upper_arm_share : thigh_share, rest[root_joint(limb)],
        rest[hinge_joint(limb)]);
    add(hinge_joint(limb), is_arm(limb) ? forearm_share : shank_share, rest[hinge_joint(limb)], end);
    const Vec3 heel = end + Vec3(-build.heel_back, 0, -0.6 * build.ankle_height);
    if (is_arm(limb))
      add(end_joint(limb), hand_share, end, end + bone_axis() * d["handlength"]);
    else
      add(end_joint(limb), foot_share, heel, heel + Vec3(d["footlength"], 0, 0));
  }
  return masses;
}

Vec3 centre_of_mass(const Masses& masses, const Pose& pose) {
  Vec3 moment = Vec3::Zero();
  double total = 0.0;
  for (const SegmentMass& segment : masses) {
    moment += (pose[segment.bone] * segment.centre) * segment.kilograms;
    total += segment.kilograms;
  }
  return moment / total;
}

}  // namespace crewfit
