#include "kinematics/motion/footstep.h"

#include <gmock/gmock.h>

namespace crewfit {
namespace {

class Footsteps : public testing::Test {
 protected:
  Vec3 ball_in(const Posture& posture) const { return pose_of(body.skeleton, posture)[Joint::l_midtarsal].translation; }

  Body body = make_body(Sex::female, 50.0);
  Posture upright = standing_posture(body);
  Transform flat = foot_in(body, Side::left, upright);
};

TEST_F(Footsteps, AFootMovesAlongOnlyInTheAirAndEndsFlatOnItsMark) {
  const Footstep step{.from = flat,
                      .to = translation({0.6, 0, 0}) * flat,
                      .time = {1.0, 1.4},
                      .clearance = 0.03,
                      .heel_off = radians(28),
                      .heel_strike = radians(-12)};
  const Vec3 ball = inverse(flat) * ball_in(upright);
  for (int i = 0; i <= 400; ++i) {
    const FootGoal goal = foot_at(body, step, i / 200.0);
    const double height = sole_height(body, Side::left, goal.foot, goal.toes);
    const double gone = (goal.foot * ball - flat * ball).x();
    EXPECT_GT(height, -0.002) << i;
    EXPECT_TRUE(height > 0.002 || gone < 0.001 || gone > 0.58) << i;
  }
  EXPECT_NEAR(pitch_of(foot_at(body, step, 1.0).foot.rotation), step.heel_off, 1e-9);
  EXPECT_NEAR(foot_at(body, step, 1.2).ground - foot_at(body, step, 0.0).ground, step.clearance, 1e-9);
  EXPECT_LT((foot_at(body, step, 2.0).foot * ball - step.to * ball).norm(), 1e-9);
}

TEST_F(Footsteps, AShortLegLiftsItsHeelOnlyIfItMayAndKeepsItsBall) {
  Posture raised = upright;
  raised.world_from_root.translation.z() += 0.03;
  EXPECT_NEAR(place_foot(body, Side::left, {flat}, raised, {.swivel = 0.0}), 0.03, 1e-4);
  EXPECT_LT(place_foot(body, Side::left, {flat}, raised, {0.0, planned_heel_lift}), planted_miss);
  EXPECT_LT((ball_in(raised) - ball_in(upright)).norm(), planted_miss);
  EXPECT_LT(raised.limbs[LimbId::left_foot].hinge, radians(3));
  EXPECT_NEAR(raised.toes[Side::left], -pitch_of(foot_in(body, Side::left, raised).rotation), 1e-3);
}

}  // namespace
}  // namespace crewfit
