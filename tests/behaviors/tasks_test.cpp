#include <fmt/format.h>
#include <gmock/gmock.h>
#include <numeric>

#include "kinematics/ik/head_aim.h"
#include "kinematics/motion/timing.h"
#include "report/wording/wording.h"
#include "study/run/failure_text.h"
#include "tests/support/files.h"
#include "tests/support/grips.h"
#include "tests/support/motion_audit.h"

namespace crewfit {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view chair = R"({"name": "chair", "use": "armchair.object.json"})";

StudyRun act(std::string_view objects, std::string_view keys, std::string_view tasks, int percentile = 50) {
  return must(run_keys(fmt::format(
      R"("objects": [{}], "crew": [{{"name": "a", "body": {{"sex": "male", "percentile": {}}}, {} "tasks": [{}]}}])",
      objects, percentile, keys, tasks)));
}

Pose pose_at(const StudyRun& run, double time, std::size_t member = 0) {
  return pose_of(run.world().crew[member].body->skeleton, run.timeline.figure_at(run.world(), member, time).posture);
}

Vec3 tip_at(const StudyRun& run, double time, LimbId limb = LimbId::right_hand) {
  return pose_at(run, time)[end_joint(limb)] *
         run.world().crew[0].body->effector(is_arm(limb) ? Grip::fingertip : Grip::foot, side_of(limb));
}

Vec3 sight_at(const StudyRun& run, double time) {
  return line_of_sight(pose_at(run, time), run.timeline.figure_at(run.world(), 0, time).posture);
}

double degrees_off(const StudyRun& run, double time, const Vec3& target) {
  return degrees(std::acos(
      std::min(1.0, sight_at(run, time).dot((target - point_between_eyes(pose_at(run, time))).normalized()))));
}

void expect_sound(const StudyRun& run, std::size_t member = 0) {
  const Audit audit = audit_member(run, member);
  EXPECT_THAT(audit.faults, IsEmpty());
  EXPECT_LT(audit.foot_slide, 0.005) << "at " << audit.slide_time;
  EXPECT_LT(audit.fastest_turn, 3.0);
  EXPECT_LT(audit.longest_step, 0.025);
  EXPECT_LT(audit.worst_limit, 1.0);
}

TEST(Looking, TheEyesGoFirstAndTheHeadDoesNotRoll) {
  const Vec3 target(0.6, 1.2, 2.1);
  const StudyRun run = act("", "", R"({"do": "look", "at": [0.6, 1.2, 2.1]})");
  ASSERT_EQ(failures(run), "");
  EXPECT_LT(degrees_off(run, run.timeline.seconds(), target), 0.5);
  const auto head_turn = [&](double time) {
    return degrees(
        pose_at(run, time)[Joint::skullbase].rotation.angularDistance(pose_at(run, 0)[Joint::skullbase].rotation));
  };
  EXPECT_GT(degrees_off(run, 0, target) - degrees_off(run, 0.1, target), 15);
  EXPECT_LT(head_turn(0.1), 1);
  EXPECT_GT(head_turn(run.timeline.seconds()), 20);
  for (int tenth = 0; tenth <= 10; ++tenth) {
    const Pose pose = pose_at(run, run.timeline.seconds() * tenth / 10);
    EXPECT_NEAR((pose[Joint::vt1].rotation.conjugate() * pose[Joint::skullbase].rotation * Vec3::UnitY()).z(), 0, 0.02);
  }
}

TEST(Looking, ASmallGlanceIsTheEyesAlone) {
  const StudyRun run = act("", "", R"({"do": "look", "at": [2, 0.3, 1.6]})");
  EXPECT_LT(degrees_off(run, 9, {2, 0.3, 1.6}), 0.5);
  EXPECT_LT(pose_at(run, 9)[Joint::skullbase].rotation.angularDistance(pose_at(run, 0)[Joint::skullbase].rotation),
            0.01);
}

TEST(Looking, EyesConvergeOrStayParallel) {
  const auto vergence = [](std::string_view eyes) {
    const StudyRun run = act("", "", fmt::format(R"({{"do": "look", "at": [0.4, 0, 1.6], "eyes": "{}"}})", eyes));
    const Posture last = run.timeline.rows[0].track.last();
    return degrees(std::acos(std::min(1.0, last.gaze[Side::left].dot(last.gaze[Side::right]))));
  };
  EXPECT_NEAR(vergence("converge"), 11.5, 2.5);
  EXPECT_LT(vergence("parallel"), 0.01);
}

TEST(Looking, WhatIsBehindIsFollowedAsFarAsTheNeckAndEyesGo) {
  const StudyRun run = act("", "", R"({"do": "look", "at": [-3, -0.5, 1.6]})");
  ASSERT_TRUE(run.timeline.rows[0].outcomes[0].failure);
  EXPECT_EQ(run.timeline.rows[0].outcomes[0].failure->cause, FailureCause::joint_limit);
  EXPECT_LT(sight_at(run, 9).y(), -0.7);
  EXPECT_LT(sight_at(run, 9).x(), 0);
  expect_sound(run);
}

TEST(Looking, ATargetThatTheSceneHidesIsNotSeen) {
  const auto behind = [](std::string_view screen, std::string_view point) {
    const StudyRun run = act(fmt::format(R"({{"name": "screen", "position": [3, 0, 1.5], {}}})", screen), "",
                             fmt::format(R"({{"do": "look", "at": {}}})", point));
    const std::optional<PlanFailure>& failure = run.timeline.rows[0].outcomes[0].failure;
    return failure ? failure_text(run.world(), *failure, Units{}) : "done";
  };
  EXPECT_EQ(behind(R"("box": [0.02, 1, 1])", "[4, 0, 1.5]"), "the target is hidden by screen");
  EXPECT_EQ(behind(R"("box": [0.02, 1, 1])", "[4, 1, 1.5]"), "done");
  EXPECT_EQ(behind(R"("box": [0.02, 1, 1])", "[2.99, 0, 1.5]"), "done") << "it lies on the screen";
  EXPECT_EQ(behind(R"("box": [0.005, 0.005, 1])", "[9, 0, 1.5]"), "done") << "each eye sees past a wire";
}

TEST(Looking, SomeoneInTheWayHidesTheTargetButNotThemselves) {
  const auto past_b = [](std::string_view point) {
    const StudyRun run = must(run_keys(fmt::format(
        R"("crew": [{{"name": "a", "tasks": [{{"do": "look", "at": {}}}]}}, {{"name": "b", "position": [2, 0, 0]}}])",
        point)));
    const std::optional<PlanFailure>& failure = run.timeline.rows[0].outcomes[0].failure;
    return failure ? failure_text(run.world(), *failure, Units{}) : "done";
  };
  EXPECT_EQ(past_b("[4, 0, 0.9]"), "the target is hidden by b");
  EXPECT_EQ(past_b("[4, 1, 0.9]"), "done");
  EXPECT_EQ(past_b("[2, 0, 1.2]"), "done");
}

TEST(Reaching, ItTakesFittsTimeWithABellShapedSpeedAndTheGazeLeads) {
  const auto timed = [](double width) {
    const StudyRun run = act("", "", fmt::format(R"({{"do": "reach", "to": [0.5, -0.3, 1.3], "width": {}}})", width));
    std::vector<double> speeds;
    for (int i = 0; i / frame_rate < run.timeline.seconds(); ++i)
      if (const double step = (tip_at(run, (i + 1) / frame_rate) - tip_at(run, i / frame_rate)).norm(); step > 1e-7)
        speeds.push_back(step);
    const double way = std::reduce(speeds.begin(), speeds.end());
    const auto count = static_cast<double>(speeds.size());
    EXPECT_NEAR(std::ranges::max(speeds) / (way / count), peak_over_mean_speed, 0.3);
    EXPECT_NEAR(count / frame_rate, reach_seconds(way, width), 0.07);
    EXPECT_LT((tip_at(run, 9) - Vec3(0.5, -0.3, 1.3)).norm(), 0.002);
    EXPECT_LT((tip_at(run, 0.15) - tip_at(run, 0)).norm(), 1e-6);
    EXPECT_GT(degrees_off(run, 0, {0.5, -0.3, 1.3}) - degrees_off(run, 0.15, {0.5, -0.3, 1.3}), 20);
    return count / frame_rate;
  };
  EXPECT_GT(timed(0.01), timed(0.2) + 0.3);
}

TEST(Reaching, TheEyesCanFollowTheHand) {
  const StudyRun run = act(
      "", "", R"({"do": "reach", "to": [0.45, -0.1, 1.4]}, {"do": "reach", "to": [0.4, -0.5, 1.6], "watch": "hand"})");
  const TaskOutcome& second = run.timeline.rows[0].outcomes[1];
  const double middle = std::lerp(second.start, second.end, 0.55);
  EXPECT_LT(degrees_off(run, middle, tip_at(run, middle)), 3);
  EXPECT_GT(degrees_off(run, middle, {0.4, -0.5, 1.6}), 8);
}

TEST(Reaching, TwoHandsGoRoundATableWithTheTrunk) {
  const StudyRun run = act(
      fmt::format(R"({}, {{"name": "table", "box": [0.6, 1.2, 0.03], "position": [0.55, 0, 0.72]}})", chair),
      R"("seat": "chair",)",
      R"({"do": "reach", "to": [0.75, -0.15, 0.8]}, {"do": "reach", "to": [0.75, 0.15, 0.8], "limb": "left_hand", "together": true})");
  ASSERT_EQ(failures(run), "");
  EXPECT_LT((tip_at(run, 9) - Vec3(0.75, -0.15, 0.8)).norm(), 0.002);
  EXPECT_LT((tip_at(run, 9, LimbId::left_hand) - Vec3(0.75, 0.15, 0.8)).norm(), 0.002);
  EXPECT_GT(pose_at(run, 9)[Joint::vt1].translation.x() - pose_at(run, 0)[Joint::vt1].translation.x(), 0.1);
  expect_sound(run);
}

TEST(Reaching, AFootGoesRoundAPost) {
  const StudyRun run =
      act(fmt::format(R"({}, {{"name": "post", "cylinder": [0.03, 0.2], "position": [0.52, -0.21, 0.1]}})", chair),
          R"("seat": "chair",)", R"({"do": "reach", "to": [0.6, -0.34, 0.05], "limb": "right_foot"})");
  ASSERT_EQ(failures(run), "");
  EXPECT_LT((tip_at(run, 9, LimbId::right_foot) - Vec3(0.6, -0.34, 0.05)).norm(), 0.002);
  expect_sound(run);
}

TEST(Reaching, SomeoneWhoCrouchesKeepsBothFeetDownAndGetsUpAgain) {
  const StudyRun run =
      act("", "",
          R"({"do": "reach", "to": [0.4, -0.1, 0.03]}, {"do": "reach", "to": [0.4, 0.2, 1.3], "limb": "left_hand"})");
  ASSERT_EQ(failures(run), "");
  for (int i = 0; i / frame_rate < run.timeline.seconds(); ++i)
    for (const Joint ball : {Joint::l_midtarsal, Joint::r_midtarsal})
      ASSERT_LT((pose_at(run, i / frame_rate)[ball].translation - pose_at(run, 0)[ball].translation).norm(), 0.005);
  EXPECT_GT(pose_at(run, 99)[Joint::humanoid_root].translation.z(), 0.8);
  // The skin of a sole that bends this far creeps 6 mm, so the joint above it is measured instead.
  EXPECT_THAT(audit_member(run, 0).faults, IsEmpty());
}

TEST(Reaching, TheHeadDoesNotSnapWhenTheTargetPassesBehind) {
  expect_sound(act(chair, R"("seat": "chair",)", R"({"do": "reach", "to": [-0.4, -0.4, 0.9]})"));
  expect_sound(act("", "", R"({"do": "reach", "to": [-0.4, -0.3, 1.1]})"));
}

TEST(Reaching, AHandLeavesAPlaceThatTheOtherNeeds) {
  const StudyRun run =
      act("", "", R"({"do": "reach", "to": [0.3, 0, 1.2]}, {"do": "reach", "to": [0.3, 0, 1.2], "limb": "left_hand"})");
  ASSERT_EQ(failures(run), "");
  EXPECT_GT((tip_at(run, 99) - tip_at(run, 99, LimbId::left_hand)).norm(), 0.1);
  expect_sound(run);
}

TEST(Reaching, ATouchUpNeverEndsItOffTarget) {
  for (const double phase : {0.6, 1.0}) {
    const StudyRun run = act(
        "", "",
        fmt::format(
            R"({{"do": "reach", "to": [0.5, -0.2, 1.3], "touch_ups": [{{"phase": {}, "right_elbow": {{"flexion": 20}}}}]}})",
            phase));
    EXPECT_LT((tip_at(run, run.timeline.seconds()) - Vec3(0.5, -0.2, 1.3)).norm(), 0.002);
    EXPECT_EQ(run.compiled.warnings.size(), phase == 1 ? 1 : 0);
  }
}

TEST(Walking, ItBacksAwayFromACounterAndSlipsThroughANarrowDoor) {
  const StudyRun counter = act(R"({"name": "counter", "box": [0.6, 3, 0.9], "position": [0.55, 0, 0.45]})", "",
                               R"({"do": "walk", "to": [-2, 0, 0]})");
  EXPECT_EQ(failures(counter), "");
  const StudyRun door = act(
      R"({"name": "left", "box": [0.1, 8, 2], "position": [1, 4.75, 1]}, {"name": "right", "box": [0.1, 8, 2], "position": [1, -3.75, 1]})",
      "", R"({"do": "walk", "to": [2, 0, 0]})");
  EXPECT_EQ(failures(door), "");
  for (int second = 0; second < door.timeline.seconds(); ++second)
    EXPECT_LT(std::abs(pose_at(door, second)[Joint::humanoid_root].translation.y()), 1);
  expect_sound(door);
}

TEST(Reaching, ItWorksWhileWalking) {
  const StudyRun run = act(
      "", "",
      R"({"do": "walk", "to": [2.5, 0, 0], "heading": 0}, {"do": "reach", "to": [3, -0.2, 1.3], "together": true})");
  ASSERT_EQ(failures(run), "");
  EXPECT_NEAR(run.timeline.rows[0].outcomes[1].end, run.timeline.rows[0].outcomes[0].end, 0.2);
  EXPECT_LT((tip_at(run, 99) - Vec3(3, -0.2, 1.3)).norm(), 0.002);
  expect_sound(run);
}

TEST(Walking, ItGoesRoundAWallOnPlantedFeet) {
  const StudyRun run = act(R"({"name": "wall", "box": [0.1, 2, 2], "position": [1, 0, 1]})", "",
                           R"({"do": "walk", "to": [2, 0, 0], "heading": 90})");
  ASSERT_EQ(failures(run), "");
  const Transform end = pose_at(run, 99)[Joint::humanoid_root];
  EXPECT_LT((end.translation.head<2>() - Vec2(2, 0)).norm(), 0.05);
  EXPECT_GT((end.rotation * Vec3::UnitX()).y(), 0.999);
  EXPECT_LT(run.timeline.seconds(), 9);
  expect_sound(run);
}

TEST(Walking, ItSideStepsIntoASeatBehindAConsoleAndLaysTheHandsOnIt) {
  const StudyRun run = act(
      R"({"name": "chair", "use": "console_chair.object.json"}, {"name": "desk", "box": [0.6, 1.6, 0.03], "position": [0.5, 0, 0.745]})",
      R"("position": [-0.3, 1.4, 0],)", R"({"do": "sit", "on": "chair"})");
  ASSERT_EQ(failures(run), "");
  for (const Joint wrist : {Joint::l_wrist, Joint::r_wrist})
    EXPECT_NEAR(pose_at(run, 99)[wrist].translation.z(), 0.79, 0.03);
  EXPECT_EQ(run.timeline.rolls_at(run.world(), 0), std::vector{1.0});
  EXPECT_EQ(run.timeline.rolls_at(run.world(), 99), std::vector{0.0});
  expect_sound(run);
}

TEST(Tasks, WhatCannotBeDoneFailsWithItsCauseAndNothingMoves) {
  const std::string pen =
      R"({"name": "n", "box": [0.1, 2, 2], "position": [1, 0, 1]}, {"name": "s", "box": [0.1, 2, 2], "position": [-1, 0, 1]},
      {"name": "w", "box": [2, 0.1, 2], "position": [0, 1, 1]}, {"name": "e", "box": [2, 0.1, 2], "position": [0, -1, 1]},
      {"name": "pane", "box": [0.02, 1.8, 2], "position": [0.4, 0, 1]})";
  for (const auto& [task, cause] : {std::pair{R"({"do": "reach", "to": [0, 0, 3.5]})", "too far"},
                                    {R"({"do": "reach", "to": [0.5, 0, 1.3]})", "blocked by pane"},
                                    {R"({"do": "walk", "to": [-3, 0, 0]})", "no path"},
                                    {R"({"do": "walk", "to": [-0.5, 0, 1]})", "no path"}}) {
    const StudyRun run = act(pen, "", task);
    EXPECT_THAT(failures(run), HasSubstr(cause));
    EXPECT_FALSE(all_succeeded(run));
    EXPECT_LT(largest_turn(run.timeline.rows[0].track.last(), run.assessment.posed.figures[0].posture), 1e-6);
  }
}

TEST(Tasks, NobodySitsDownUnderAShelfThatIsTooLow) {
  const StudyRun run =
      act(fmt::format(R"({}, {{"name": "shelf", "box": [0.2, 1, 0.03], "position": [-0.25, 0, 1.28]}})", chair),
          R"("position": [1, 0, 0],)", R"({"do": "sit", "on": "chair"})");
  EXPECT_THAT(failures(run), HasSubstr("head blocked by shelf"));
}

StudyRun two_people(std::string_view first, std::string_view second) {
  return must(run_keys(fmt::format(R"("objects": [{}], "crew": [
      {{"name": "a", "body": {{"sex": "male"}}, "position": [1.2, 1, 0], "tasks": [{}]}},
      {{"name": "b", "body": {{"sex": "female"}}, "position": [1.2, -1, 0], "tasks": [{}]}}])",
                                   chair, first, second)));
}

TEST(Tasks, ASeatIsTakenUntilItsSitterHasLeft) {
  const std::string sit = R"({"do": "sit", "on": "chair"})";
  EXPECT_THAT(failures(two_people(sit, sit)), HasSubstr("taken by a"));
  const StudyRun turns = two_people(sit + R"(, {"do": "walk", "to": [2, 1, 0], "name": "leave"})",
                                    R"({"do": "wait", "for": "a", "task": "leave", "seconds": 1}, )" + sit);
  ASSERT_EQ(failures(turns), "");
  EXPECT_NEAR(turns.timeline.rows[1].outcomes[1].start, turns.timeline.rows[0].outcomes[1].end + 1, 1e-6);
}

TEST(Tasks, PeopleWhoseWaysCrossDoNotMeet) {
  const StudyRun run = two_people(R"({"do": "walk", "to": [3, -1, 0]})", R"({"do": "walk", "to": [3, 1, 0]})");
  ASSERT_EQ(failures(run), "");
  EXPECT_EQ(first_meeting(run), std::nullopt);
}

TEST(Tasks, WaitsThatCanNeverEndAreReported) {
  const StudyRun run = two_people(R"({"do": "wait", "for": "b"})", R"({"do": "wait", "for": "a"})");
  for (const Timeline::Row& row : run.timeline.rows)
    EXPECT_EQ(row.outcomes[0].failure.value_or(PlanFailure{}).cause, FailureCause::endless_wait);
}

TEST(Tasks, ATouchUpSuitsAnyBodyAndIsRefusedIfItWouldCollide) {
  const std::string task =
      R"({"do": "wait", "seconds": 2, "touch_ups": [{"phase": 0.5, "right_elbow": {"flexion": 60}}]})";
  for (const int percentile : {1, 99}) {
    const StudyRun run = act("", "", task, percentile);
    const auto elbow = [&](double time) {
      return degrees(run.timeline.figure_at(run.world(), 0, time).posture.limbs[LimbId::right_hand].hinge);
    };
    EXPECT_NEAR(elbow(1) - elbow(0), 60, 0.5);
    EXPECT_NEAR(elbow(2), elbow(0), 1e-6);
  }
  const StudyRun cramped = act(R"({"name": "wall", "box": [0.02, 2, 2], "position": [0.3, 0, 1]})", "", task);
  ASSERT_EQ(cramped.compiled.warnings.size(), 1);
  EXPECT_THAT(cramped.compiled.warnings[0].what, HasSubstr("blocked by wall"));
}

TEST(Tasks, TheAuditFindsAnArmInAWall) {
  const StudyRun free = act("", "", R"({"do": "reach", "to": [0.5, -0.2, 1.3]})");
  const StudyRun walled = act(R"({"name": "wall", "box": [0.02, 2, 2], "position": [0.49, 0, 1]})", "", "");
  const Audit audit = audit_motion(
      *free.world().crew[0].body, *free.assessment.skins[0], {0, free.timeline.seconds()},
      [&](double time) { return free.timeline.figure_at(free.world(), 0, time); },
      [&](double) { return Solids{scene_around(walled.world(), walled.assessment.frame, 0).hard()}; });
  EXPECT_THAT(audit.faults, testing::ElementsAre(HasSubstr("right_hand")));
}

TEST(Tasks, InTheOperationsRoomEveryoneGetsToWork) {
  const StudyRun run = run_file(source_folder() / "data/examples/operations_room/operations_room.json");
  ASSERT_EQ(run.world().crew.size(), 20);
  EXPECT_EQ(failures(run), "");
  EXPECT_EQ(first_meeting(run), std::nullopt);
  for (std::size_t member = 0; member < trial_size(1, 20); ++member) expect_sound(run, member);
}

}  // namespace
}  // namespace crewfit
