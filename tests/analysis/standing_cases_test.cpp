#include <gmock/gmock.h>

#include "report/wording/wording.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

StudyRun standing_case(std::string_view name) { return run_file(source_folder() / "tests/cases/standing" / name); }

double value_in(const StudyRun& run, std::size_t check = 0) {
  return run.assessment.results.at(check).reading.value().value.value();
}

double seconds_of(const StudyRun& run, std::size_t member) { return run.timeline.rows[member].outcomes.back().end; }

bool has_done_all(const StudyRun& run, std::size_t member) {
  return std::ranges::none_of(run.timeline.rows[member].outcomes,
                              [](const TaskOutcome& one) { return one.failure.has_value(); });
}

TEST(StandingCases, TheLargeManShelvesTheCarton) {
  for (const char* const name : {"pickup_carton.json", "lift_floor_to_shelf.json"}) {
    const StudyRun run = standing_case(name);
    EXPECT_TRUE(has_done_all(run, 1)) << name;
    for (const TaskOutcome& outcome : run.timeline.rows[0].outcomes)
      EXPECT_TRUE(!outcome.failure || outcome.failure->posture) << name;
    for (const CheckResult& result : run.assessment.results)
      EXPECT_EQ(result.has_margin, result.cause != Cause::task_failed) << name;
  }
}

TEST(StandingCases, AShortLiftTakesUnderSevenSeconds) {
  for (const char* const name : {"lift_example_other_bodies.json", "lift_M95_motion.json"}) {
    const StudyRun run = standing_case(name);
    EXPECT_TRUE(run.timeline.all_done()) << name;
    for (std::size_t member = 0; member < run.world().crew.size(); ++member)
      EXPECT_LT(seconds_of(run, member), 7.0) << name;
  }
}

TEST(StandingCases, ALoadIsHeldWithTheHeelsDown) {
  const StudyRun run = standing_case("static_lift.json");
  for (std::size_t check = 0; check < run.compiled.checks.size(); ++check) {
    if (!run.compiled.checks[check].holding) continue;
    const Situation held = situation_checked(run, check);
    for (const Side side : both_sides) EXPECT_LT(held.heel(side).z(), 0.01) << run.compiled.checks[check].name;
  }
}

TEST(StandingCases, ATurnedSceneGivesTheSameAnswers) {
  const double index = value_in(standing_case("rotation_flips_lift/rot0.json"));
  EXPECT_NEAR(value_in(standing_case("rotation_flips_lift/rot37.json")), index, 0.02 * index);
  const double seconds = value_in(standing_case("rotation_changes_walk_time/gap500_rot0.json"));
  EXPECT_NEAR(value_in(standing_case("rotation_changes_walk_time/gap500_rot45.json")), seconds, 0.02 * seconds);
}

TEST(StandingCases, AWiderGapIsNoSlower) {
  EXPECT_LE(value_in(standing_case("rotation_changes_walk_time/gap550_rot0.json")),
            value_in(standing_case("rotation_changes_walk_time/gap500_rot0.json")));
}

TEST(StandingCases, ALiftDoneOnceLosesNothingForItsRate) {
  EXPECT_EQ(standing_case("lift_done_once.json").appraisals[0].lifts.at(0).multipliers[0].frequency, 1.0);
}

TEST(StandingCases, ATagIsNoLift) {
  const StudyRun run = standing_case("tag_counts_as_lift.json");
  ASSERT_EQ(run.appraisals[0].lifts.size(), 1);
  EXPECT_EQ(run.appraisals[0].lifts[0].multipliers[0].frequency, 0.65);
}

TEST(StandingCases, OverheadWorkBendsTheNeckBack) {
  const StudyRun run = standing_case("overhead_M95.json");
  EXPECT_GE(value_in(run), 6);
  EXPECT_LT(angles_of(situation_checked(run, 0)).neck.flexion, radians(-5));
}

TEST(StandingCases, HangingArmsHaveTheirPointOff) {
  const StudyRun run = standing_case("hanging_arms.json");
  const Scores scores = score(situation_checked(run, 0), {});
  for (const Worksheet& sheet : {scores.rula[Side::right], scores.reba[Side::right]})
    EXPECT_EQ(sheet.parts[ScoredPart::upper_arm].score, sheet.parts[ScoredPart::upper_arm].base - 1);
}

TEST(StandingCases, EveryoneCanStandForTenMinutes) {
  EXPECT_TRUE(standing_case("stand_endurance.json").assessment.all_passed());
}

TEST(StandingCases, AGlovedHandTakesTheWrench) {
  EXPECT_TRUE(standing_case("glove_wrench_pickup.json").timeline.all_done());
}

TEST(StandingCases, TheWrenchIsStoppedOnlyByTheOpening) {
  const StudyRun run = standing_case("wrench_through_opening.json");
  ASSERT_FALSE(run.timeline.rows[0].outcomes[0].failure);
  const std::optional<PlanFailure>& failure = run.timeline.rows[0].outcomes[1].failure;
  EXPECT_THAT(failure ? run.world().name_of(failure->part) : "done",
              testing::AnyOf("done", "below", "above", "left", "right"));
}

TEST(StandingCases, ChecksStartFromAStatedKneel) {
  const StudyRun run = standing_case("kneel_ignored.json");
  for (std::size_t check = 0; check < run.compiled.checks.size(); ++check)
    EXPECT_THAT(situation_checked(run, check).footing.items, testing::Each(LegSupport::knee))
        << run.compiled.checks[check].name;
}

}  // namespace
}  // namespace crewfit
