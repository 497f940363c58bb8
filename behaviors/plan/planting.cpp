#include "behaviors/plan/planting.h"

#include "kinematics/ik/limb_placing.h"

namespace crewfit {

double plant_foot(const Body& body, Side side, const Foothold& hold, Posture& posture, Pose& pose) {
  const auto miss_at = [&](double lift) {
    posture.toes[side] = body.skeleton.ranges.toes.clamp(hold.toes - lift);
    const double miss =
        hold_end(body, leg_on(side), rolled_foot(body, side, hold.foot, lift), hold.swivel, posture, pose);
    return std::max(miss, hold.lowest_knee - pose[hinge_joint(leg_on(side))].translation.z());
  };
  constexpr double exact = 1e-4;
  const double flat_miss = miss_at(0.0);
  if (flat_miss < exact) return flat_miss;
  Range lift{0.0, radians(5)};
  while (lift.high < radians(40) && miss_at(lift.high) >= exact) lift = {lift.high, lift.high + radians(5)};
  // If lifting the heel does not reduce the error, it stays down.
  if (miss_at(lift.high) >= flat_miss) return miss_at(0.0);
  for (int i = 0; i < 7; ++i) (miss_at(lift.middle()) < exact ? lift.high : lift.low) = lift.middle();
  return miss_at(lift.high);
}

}  // namespace crewfit
