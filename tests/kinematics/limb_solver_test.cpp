#include <gmock/gmock.h>

#include "tests/support/bodies.h"

namespace crewfit {
namespace {

const Body& someone() {
  static const Body body = make_body(Sex::female, 30.0);
  return body;
}

/// Through the skeleton's own forward kinematics, which shares no placing code with the solver.
std::array<Transform, 2> hinge_and_end(LimbId id, const LimbAngles& angles) {
  Posture posture;
  posture.limbs[id] = angles;
  Pose pose;
  place_limb(someone().skeleton, posture, id, pose);
  const Transform from_root = translation(-pose[root_joint(id)].translation);
  return {from_root * pose[hinge_joint(id)], from_root * pose[end_joint(id)]};
}

bool is_legal(const Limb& limb, const LimbAngles& angles) {
  return limb.range->root.violation(angles.root) < 1e-8 && limb.range->hinge.contains(angles.hinge) &&
         limb.range->end.violation(angles.end) < 1e-8;
}

class EachLimb : public testing::TestWithParam<LimbId> {
 protected:
  Limb limb = someone().limb(GetParam());
  Random random{index_of(GetParam())};
};

TEST_P(EachLimb, RecoversLegalPosesToAMicrometreGivenTheirSwivel) {
  for (int trial = 0; trial < 100'000; ++trial) {
    const LimbAngles angles = random_legal_angles(limb, random);
    const auto [hinge, end] = hinge_and_end(limb.id, angles);
    const LimbSolution found =
        solve_limb(limb, {.position = end.translation, .orientation = end.rotation, .swivel = swivel_of(limb, angles)});
    const auto [found_hinge, found_end] = hinge_and_end(limb.id, found.angles);
    ASSERT_LT((found_hinge.translation - hinge.translation).norm(), 1e-6) << "trial " << trial;
    ASSERT_LT((found_end.translation - end.translation).norm(), 1e-6) << "trial " << trial;
    ASSERT_LT(found_end.rotation.angularDistance(end.rotation), 1e-6) << "trial " << trial;
    ASSERT_LT(found.angles.root.angularDistance(angles.root), 1e-5) << "trial " << trial;
  }
}

TEST_P(EachLimb, FindsALegalSwivelByItself) {
  constexpr int trials = 20'000;
  int solved = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const Transform end = hinge_and_end(limb.id, random_legal_angles(limb, random))[1];
    const LimbSolution found = solve_limb(limb, {.position = end.translation, .orientation = end.rotation});
    ASSERT_TRUE(is_legal(limb, found.angles)) << "trial " << trial;
    const Transform reached = hinge_and_end(limb.id, found.angles)[1];
    solved +=
        (reached.translation - end.translation).norm() < 1e-6 && reached.rotation.angularDistance(end.rotation) < 1e-6
            ? 1
            : 0;
  }
  EXPECT_GE(solved, 0.999 * trials);
}

TEST_P(EachLimb, PutsAGripOnAPointOrSaysTrulyHowFarOffItIs) {
  const Grip grip = is_arm(limb.id) ? Grip::pinch : Grip::foot;
  const Vec3 effector = someone().effector(grip, side_of(limb.id));
  int met = 0;
  for (int trial = 0; trial < 20'000; ++trial) {
    const Vec3 wanted = random_vector(random, 0.8);
    const LimbSolution found =
        solve_limb(limb, {.position = wanted, .effector = effector, .end = stretched_end(grip, side_of(limb.id))});
    ASSERT_TRUE(is_legal(limb, found.angles)) << "trial " << trial;
    ASSERT_LT((hinge_and_end(limb.id, found.angles)[1] * effector + found.miss - wanted).norm(), 1e-6)
        << "trial " << trial;
    met += found.miss.isZero() ? 1 : 0;
  }
  EXPECT_GT(met, 1000);
}

INSTANTIATE_TEST_SUITE_P(LimbSolver, EachLimb, testing::ValuesIn(all_limbs),
                         [](const auto& limb) { return std::string(limb_names[index_of(limb.param)]); });

TEST(LimbSolver, ElbowDoesNotFlipAlongAnyPathInFrontOfTheBody) {
  Random random(5);
  const auto point_in_front = [&] {
    return Vec3(random.uniform(0.15, 0.6), random.uniform(-0.6, 0.6), random.uniform(-0.6, 0.6));
  };
  for (int path = 0; path < 600; ++path) {
    const Limb arm = someone().limb(arm_on(both_sides[static_cast<std::size_t>(path % 2)]));
    const Segment line{point_in_front(), point_in_front()};
    const auto upper_arm = [&](double share) { return solve_limb(arm, {.position = line.at(share)}).angles.root; };
    const auto is_comfortable = [&](double share) {
      return (upper_arm(share) * bone_axis())
          .isApprox(estimate_upper_direction(arm, {.position = line.at(share)}), 1e-9);
    };
    constexpr int steps = 1000;
    for (int step = 0; step < steps; ++step) {
      // An elbow moves fast as it straightens. A flip is what remains when a big step is halved down to nothing.
      Range gap{step / double{steps}, (step + 1) / double{steps}};
      const auto turn_across = [&](double from, double to) {
        return degrees(upper_arm(from).angularDistance(upper_arm(to)));
      };
      ASSERT_LT(turn_across(gap.low, gap.high), 20.0) << "path " << path << " at " << line.at(gap.low).transpose();
      // Where the shoulder's limit holds the arm off its comfortable swivel, the nearest legal one can step a little.
      const bool is_within_range = is_comfortable(gap.low) && is_comfortable(gap.high);
      while (turn_across(gap.low, gap.high) > (is_within_range ? 1.0 : 10.0)) {
        ASSERT_GT(gap.width(), 1e-8) << "path " << path << " at " << line.at(gap.low).transpose();
        (turn_across(gap.low, gap.middle()) > turn_across(gap.middle(), gap.high) ? gap.high : gap.low) = gap.middle();
      }
    }
  }
}

TEST(LimbSolver, SwivelHasNoSingularityOverheadOrHanging) {
  Limb arm = someone().limb(LimbId::left_hand);
  arm.range = nullptr;
  for (const double height : {0.4, -0.4}) {
    const Quat at_pole = solve_limb(arm, {.position = {0, 0, height}, .swivel = 0.0}).angles.root;
    for (int turn = 0; turn < 12; ++turn) {
      const Vec3 beside = about_z(turn * pi / 6) * Vec3(0.001, 0, height);
      EXPECT_LT(solve_limb(arm, {.position = beside, .swivel = 0.0}).angles.root.angularDistance(at_pole), 0.01);
    }
  }
}

}  // namespace
}  // namespace crewfit
