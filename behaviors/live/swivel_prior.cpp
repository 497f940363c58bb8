#include "behaviors/live/swivel_prior.h"

namespace crewfit {

SwivelPrior swivel_features(const Pose& pose, Side side) {
  const LimbId arm = arm_on(side);
  const Vec3 upper = pose[hinge_joint(arm)].translation - pose[root_joint(arm)].translation;
  const Vec3 lower = pose[end_joint(arm)].translation - pose[hinge_joint(arm)].translation;
  const Vec3 wrist = pose[Joint::vt1].rotation.conjugate() * (upper + lower) / (upper.norm() + lower.norm());
  const Vec3 way =
      pose[end_joint(arm)].rotation.conjugate() * (pose[root_joint(arm)].rotation * Vec3(0, sign_of(side), 0));
  return (SwivelPrior() << 1.0, for_side(wrist, side), for_side(way, side)).finished();
}

const SwivelPrior& shipped_swivel_prior() {
  // The test `Tracking.TheShippedPriorIsThatOfTheRecordings` prints these.
  static const SwivelPrior prior{0.181, 0.158, -0.030, 0.147, 0.018, -0.064, 0.552};
  return prior;
}

}  // namespace crewfit
