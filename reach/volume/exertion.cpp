#include "reach/volume/exertion.h"

#include "kinematics/body/fatigue.h"

namespace crewfit {

double strength_deficit(const Body& body, const Posture& posture, const Pose& pose, Side side, double seconds) {
  const LimbId arm = arm_on(side);
  const auto excess_at = [&](Joint joint, double capacity) {
    Vec2 moment = Vec2::Zero();
    double weight = 0.0;
    for (const SegmentMass& segment : body.masses) {
      if (segment.bone < joint || segment.bone > end_joint(arm)) continue;
      moment += gravity * segment.kilograms * (pose[segment.bone] * segment.centre - pose[joint].translation).head<2>();
      weight += gravity * segment.kilograms * (segment.bone == end_joint(arm) ? 1.0 : 0.5);
    }
    return (moment.norm() - capacity) / weight;
  };
  const double elevation = angle_between(posture.limbs[arm].root * bone_axis(), bone_axis());
  const double shoulder =
      body.strength[Exertion::shoulder_abduction].at(elevation) * sustainable_effort(MuscleGroup::shoulder, seconds);
  const double elbow = body.strength[Exertion::elbow_flexion].at(posture.limbs[arm].hinge) *
                       sustainable_effort(MuscleGroup::elbow, seconds);
  return std::max(excess_at(root_joint(arm), shoulder), excess_at(hinge_joint(arm), elbow));
}

double effort_of(const Pose& start, const Posture& posture, const Pose& pose, LimbId limb) {
  const auto trunk_of = [](const Pose& one) {
    return Vec3(one[Joint::vc7].translation - one[Joint::humanoid_root].translation);
  };
  const double lean = angle_between(trunk_of(start), trunk_of(pose)) / radians(50);
  const double travel = (pose[Joint::humanoid_root].translation - start[Joint::humanoid_root].translation).norm() / 0.6;
  const Vec3 upper = pose[root_joint(limb)].rotation * bone_axis();
  const Vec3 easiest = is_arm(limb) ? Vec3(-Vec3::UnitZ()) : Vec3(start[root_joint(limb)].rotation * bone_axis());
  const double raised = angle_between(upper, easiest) / radians(is_arm(limb) ? 150 : 60);
  const double bent = std::abs(posture.limbs[limb].hinge - radians(75)) / radians(200);
  return std::min(1.0, Eigen::Vector4d(lean, travel, raised, bent).norm());
}

}  // namespace crewfit
