#include <gmock/gmock.h>

#include <atomic>

#include "core/base/parallel.h"
#include "kinematics/anthropometry/sampling.h"
#include "kinematics/ik/posture_solver.h"
#include "tests/support/allocations.h"
#include "tests/support/bodies.h"
#include "tests/support/files.h"
#include "tests/support/motion_audit.h"

namespace crewfit {
namespace {

class SolvePosture : public testing::Test {
 protected:
  PostureSolution solve(const std::vector<Goal>& goals, const ActiveDofs& dofs = {}) {
    PostureSolution solution = must(
        solve_posture(body, start, {.goals = goals, .dofs = dofs, .surroundings = &surroundings, .support = &support}));
    pose = pose_of(body.skeleton, solution.posture);
    return solution;
  }
  PostureSolution touch(const Vec3& point) { return solve({{.place = Locus{point}, .grip = Grip::fingertip}}); }
  const Vec3& at(Joint joint) const { return pose[joint].translation; }
  double moved(Joint joint) const { return (at(joint) - upright[joint].translation).norm(); }

  Body body = make_body(Sex::male, 50.0);
  Posture start = standing_posture(body);
  Pose upright = pose_of(body.skeleton, start);
  SupportPolygon support = support_of_both_feet(body, upright);
  Surroundings surroundings;
  Pose pose;
};

TEST_F(SolvePosture, BringsInTheShoulderThenTheTrunkOnlyAsNeeded) {
  EXPECT_EQ(touch({0.5, -0.2, 1.4}).posture.girdles[Side::right].protraction, 0.0);
  EXPECT_EQ(moved(Joint::vt1), 0.0);
  EXPECT_GT(touch({0.73, -0.2, 1.4}).posture.girdles[Side::right].protraction, 0.02);
  EXPECT_EQ(moved(Joint::vt1), 0.0);
  EXPECT_TRUE(touch({1.0, -0.2, 1.3}).met());
  EXPECT_GT(moved(Joint::vt1), 0.1);
  EXPECT_LT((fingertip(body.skeleton, pose, Side::right, 1) - Vec3(1.0, -0.2, 1.3)).norm(), goal_tolerance);
}

TEST_F(SolvePosture, TouchesTheFloorWithFeetPlantedAndWeightOverThem) {
  ASSERT_TRUE(touch({0.45, -0.2, 0.02}).met());
  EXPECT_LT(at(Joint::humanoid_root).z(), 0.7) << "the knees bend";
  for (const Side side : both_sides) {
    EXPECT_LT(moved(on_side(Joint::l_midtarsal, side)), 0.001) << "the toes stay where they are";
  }
  const Vec3 centre = centre_of_mass(body.masses, pose);
  EXPECT_THAT(centre.x(),
              testing::AllOf(testing::Gt(-body.build.heel_back), testing::Lt(body.effectors[Grip::foot].x() + 0.002)));
}

TEST_F(SolvePosture, AnUnreachableGoalGivesTheNearestPostureTheShortfallAndTheCause) {
  const Vec3 far(2.5, 0, 1.2);
  const PostureSolution solution = touch(far);
  EXPECT_EQ(solution.cause, Cause::balance);
  EXPECT_NEAR(solution.shortfall, (fingertip(body.skeleton, pose, Side::right, 1) - far).norm(), 1e-6);
  EXPECT_LT(solution.shortfall, 1.4);
  EXPECT_EQ(touch({0.1, -0.1, 3.0}).cause, Cause::too_far);
}

TEST_F(SolvePosture, MeetsLinesPlanesAndOrientations) {
  const Quat palm_down = about_y(-pi / 2) * about_z(-pi / 2);
  ASSERT_TRUE(solve({{.part = BodyPart::left_hand, .place = Locus{{0.35, 0.2, 1.15}}, .orientation = palm_down},
                     {.part = BodyPart::right_hand, .place = Locus{{0.65, -0.2, 9}, Locus::Kind::line, Vec3::UnitZ()}},
                     {.part = BodyPart::pelvis, .place = Locus{{5, 5, 0.8}, Locus::Kind::plane, Vec3::UnitZ()}}})
                  .met());
  EXPECT_LT((at(Joint::l_wrist) - Vec3(0.35, 0.2, 1.15)).norm(), goal_tolerance);
  EXPECT_LT(pose[Joint::l_wrist].rotation.angularDistance(palm_down), 0.005);
  EXPECT_LT((at(Joint::r_wrist).head<2>() - Vec2(0.65, -0.2)).norm(), goal_tolerance);
  EXPECT_NEAR(at(Joint::humanoid_root).z(), 0.8, goal_tolerance);
}

TEST_F(SolvePosture, PlacesElbowsKneesFeetAndHead) {
  ASSERT_TRUE(solve({{.part = BodyPart::right_elbow, .place = Locus{{0.3, -0.3, 1.3}}},
                     {.part = BodyPart::head, .place = Locus{{0.15, 0.05, 1.58}}, .orientation = about_z(0.5)}})
                  .met());
  EXPECT_LT((at(Joint::r_elbow) - Vec3(0.3, -0.3, 1.3)).norm(), goal_tolerance);
  EXPECT_LT(((at(Joint::l_eyeball_joint) + at(Joint::r_eyeball_joint)) / 2 - Vec3(0.15, 0.05, 1.58)).norm(),
            goal_tolerance);
  EXPECT_LT(pose[Joint::skullbase].rotation.angularDistance(about_z(0.5)), 0.005);

  support = SupportPolygon(footprint(body, upright, Side::left));
  ASSERT_TRUE(solve({{.part = BodyPart::right_foot, .place = Locus{{0.3, -0.1, 0.35}}},
                     {.part = BodyPart::right_knee, .place = Locus{{0, -0.15, 0}, Locus::Kind::plane, Vec3::UnitY()}}})
                  .met());
  EXPECT_LT((at(Joint::r_ankle) - Vec3(0.3, -0.1, 0.35)).norm(), goal_tolerance);
  EXPECT_NEAR(at(Joint::r_knee).y(), -0.15, goal_tolerance);
  EXPECT_GT(centre_of_mass(body.masses, pose).y(), 0.05) << "over the left foot";
}

TEST_F(SolvePosture, TheEyesTurnFirstAndTheHeadJoinsIn) {
  for (const Vec3& target : {Vec3(2, 0.4, 1.5), Vec3(0.2, 2, 1.2), Vec3(-1, -1.5, 1.8)}) {
    ASSERT_TRUE(solve({{.part = BodyPart::gaze, .place = Locus{target}}}).met());
    for (const Joint eye : {Joint::l_eyeball_joint, Joint::r_eyeball_joint})
      EXPECT_GT((pose[eye].rotation * Vec3::UnitX()).dot((target - at(eye)).normalized()), std::cos(0.002));
    EXPECT_EQ(pose[Joint::skullbase].rotation.angularDistance(Quat::Identity()) > 0.01, target.x() < 1);
  }
}

TEST_F(SolvePosture, WhereGoalsConflictTheFirstPriorityIsMetExactly) {
  const Vec3 left(0.2, 1.1, 1.3);
  const Vec3 right(0.2, -1.1, 1.3);
  for (const int left_priority : {0, 2}) {
    EXPECT_FALSE(
        solve({{.part = BodyPart::left_hand, .place = Locus{left}, .grip = Grip::fingertip, .priority = left_priority},
               {.part = BodyPart::right_hand, .place = Locus{right}, .grip = Grip::fingertip, .priority = 1}})
            .met());
    const Side first = left_priority == 0 ? Side::left : Side::right;
    EXPECT_LT((fingertip(body.skeleton, pose, first, 1) - (first == Side::left ? left : right)).norm(), goal_tolerance);
  }
}

TEST_F(SolvePosture, ARestraintHoldsWhatItRestrains) {
  EXPECT_EQ(solve({{.place = Locus{{1.1, -0.2, 1.3}}}}, {.spine = false, .pelvis_tilt = false, .legs = false}).cause,
            Cause::too_far);
  EXPECT_EQ(moved(Joint::skullbase), 0.0);
}

TEST_F(SolvePosture, AHandDoesNotEnterTheBody) {
  // With the trunk held, or it would make way.
  const PostureSolution solution = solve({{.place = Locus{{0.02, 0.05, 1.2}}, .grip = Grip::fingertip}},
                                         {.spine = false, .pelvis_tilt = false, .legs = false});
  EXPECT_EQ(solution.cause, Cause::blocked);
  EXPECT_EQ(solution.blocking_part, own_body_part);
}

TEST_F(SolvePosture, GoalsThatAreNotFiniteAreErrors) {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  for (const Goal& goal :
       {Goal{.place = Locus{{nan, 0, 1}}}, Goal{.place = Locus{{0, any_depth, 1}}},
        Goal{.orientation = Quat(nan, 0, 0, 0)}, Goal{.place = Locus{{0, 0, 1}, Locus::Kind::plane, Vec3::Zero()}}})
    EXPECT_FALSE(solve_posture(body, start, {.goals = {&goal, 1}}));
}

TEST_F(SolvePosture, ChangesSmoothlyWithItsGoal) {
  Random random(9);
  const auto somewhere = [&] {
    return Vec3(random.uniform(0.35, 0.9), random.uniform(-0.6, 0.1), random.uniform(0.8, 1.7));
  };
  for (int path = 0; path < 12; ++path) {
    const Segment line{somewhere(), somewhere()};
    const int steps = static_cast<int>((line.to - line.from).norm() / 0.001);
    touch(line.from);
    for (int step = 1; step <= steps; ++step) {
      const Pose before = pose;
      const Vec3 target = line.at(static_cast<double>(step) / steps);
      ASSERT_TRUE(touch(target).met()) << target.transpose();
      for (const Joint joint :
           {Joint::skullbase, Joint::humanoid_root, Joint::r_shoulder, Joint::r_elbow, Joint::l_knee})
        ASSERT_LT((at(joint) - before[joint].translation).norm(), 0.012)
            << joint_names[joint] << " at " << target.transpose();
    }
  }
}

TEST_F(SolvePosture, AllocatesNothingAndRepeatsItself) {
  const Mesh slab = box_mesh({0.3, 1, 0.3}, {});
  const TriangleTree tree(std::array{PartMesh{0, &slab}});
  surroundings = Surroundings({.trees = {{&tree, translation({0.4, 0, 1.25})}}, .floor = 0.0}, {});
  const std::array<Goal, 2> goals{{{.place = Locus{{0.9, -0.2, 1.0}}, .grip = Grip::hand},
                                   {.part = BodyPart::gaze, .place = Locus{{1, 1, 1}}, .priority = 1}}};
  const PostureProblem problem{.goals = goals, .surroundings = &surroundings, .support = &support};
  const std::size_t before = allocation_count();
  const Result<PostureSolution> first = solve_posture(body, start, problem);
  const Result<PostureSolution> second = solve_posture(body, start, problem);
  EXPECT_EQ(allocation_count(), before);
  EXPECT_EQ(first->posture.limbs[LimbId::right_hand].root.coeffs(),
            second->posture.limbs[LimbId::right_hand].root.coeffs());
  EXPECT_EQ(first->shortfall, second->shortfall);
  EXPECT_GT(std::vector<int>(allocation_count() + 1).size() + allocation_count(), 2 * before + 1)
      << "the counter counts";
}

std::vector<Goal> random_goals(Random& random, const Pose& pose) {
  const auto one_in = [&](double count) { return random.uniform(0, count) < 1; };
  std::vector<Goal> goals;
  for (std::size_t part = 0; part < body_part_count; ++part) {
    if (!one_in(part < 2 ? 2 : 9)) continue;
    Goal& goal = goals.emplace_back();
    goal.part = static_cast<BodyPart>(part);
    // Goals right on a joint are where a direction is undefined.
    const Vec3 point = one_in(30) ? pose[joint_at(static_cast<std::size_t>(random.uniform(0, joint_count)))].translation
                                  : Vec3(Vec3(0.2, 0, 1) + random_vector(random, one_in(20) ? 50 : 1));
    if (!one_in(10))
      goal.place = {point, static_cast<Locus::Kind>(random.uniform(0, one_in(2) ? 1 : 3)), random_vector(random)};
    if (one_in(4)) goal.orientation = random_rotation(random);
    if (part < 4 && one_in(2)) goal.grip = part < 2 ? static_cast<Grip>(random.uniform(0, 3)) : Grip::foot;
    goal.priority = static_cast<int>(random.uniform(0, 3));
  }
  return goals;
}

/// Random people, goals and restraints, half of them starting from the last answer.
void expect_only_legal_postures(std::size_t people, int solves_each) {
  std::atomic<int> faults = 0;
  parallel_for(people, [&](std::size_t person) {
    Random random(person);
    const Sex sex = both_sexes[person % 2];
    const Body body = make_body(sex, PersonSampler(shipped_population(), sex).draw(1, person), {},
                                {.all = person % 5 == 0 ? random.uniform(0.3, 1) : 1});
    const Posture upright = standing_posture(body);
    const Pose pose = pose_of(body.skeleton, upright);
    const SupportPolygon support = support_of_both_feet(body, pose);
    Posture posture = upright;
    for (int i = 0; i < solves_each; ++i) {
      const std::vector<Goal> goals = random_goals(random, pose);
      const ActiveDofs dofs{.spine = i % 7 != 0, .pelvis_tilt = i % 3 != 0, .legs = i % 3 == 1};
      const PostureSolution solution =
          *solve_posture(body, i % 2 == 0 ? upright : posture,
                         {.goals = goals, .dofs = dofs, .support = i % 5 < 2 ? &support : nullptr});
      posture = solution.posture;
      const bool is_finite = std::ranges::all_of(pose_of(body.skeleton, posture), [](const Transform& joint) {
        return joint.translation.allFinite() && std::abs(joint.rotation.norm() - 1) < 1e-6;
      });
      const double violation = worst_violation(posture, body.skeleton.ranges);
      if ((is_finite && std::isfinite(solution.shortfall) && violation < 1e-7) || faults++ > 5) continue;
      ADD_FAILURE() << "person " << person << ", solve " << i << ": violation " << violation << ", finite "
                    << is_finite;
    }
  });
  EXPECT_EQ(faults, 0);
}

TEST(SolvePostureAtRandom, EverySolveIsLegalAndFinite) {
  expect_only_legal_postures(trial_size(50, 2000), static_cast<int>(trial_size(60, 500)));
}

}  // namespace
}  // namespace crewfit
