#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/parallel.h"
#include "reach/query/reach_query.h"
#include "reach/stance/let_go.h"
#include "study/keys/read_study.h"
#include "tests/oracle/skin_oracle.h"
#include "tests/support/files.h"
#include "tests/support/motion_audit.h"

namespace crewfit {
namespace {

StudyRun run_with_shared_data(const Study& study) {
  Assets assets({shared_data()});
  return must(run_study(study, assets));
}

struct Tally {
  std::atomic<int> reaches = 0;
  std::atomic<int> walked = 0;
  std::atomic<int> lost = 0;
  std::atomic<int> passes = 0;
};

/// Most targets are ends of walks. The rest are strewn round such ends, and so often inside or behind things.
void try_against_the_oracle(const StudyRun& run, std::size_t member, std::size_t count, Tally& tally) {
  const SkinOracle oracle(run, member);
  parallel_for(count, [&](std::size_t i) {
    Random random(7000 + 2 * i + member);
    const auto limb = static_cast<LimbId>(i % 5 == 4 ? 2 + i / 5 % 2 : i % 2);
    const Grip grip = is_arm(limb) ? static_cast<Grip>(i / 2 % 3) : Grip::foot;
    Stance stance = run.assessment.stances[member];
    let_go(stance, limb);
    const std::optional<Posture> end = oracle.walk(stance.figure.posture, limb, grip, random);
    Vec3 target = pose_of(stance.body->skeleton, end.value_or(stance.figure.posture))[end_joint(limb)] *
                  stance.body->effector(grip, side_of(limb));
    const bool is_walked = end && i / 15 % 8 != 7;
    for (double& coordinate : target) coordinate += is_walked ? 0.0 : 0.15 * random.normal();

    const ReachQuery query(stance, limb, grip);
    const PostureSolution found = query.solve(query.goal_at(target));
    ++tally.reaches;
    tally.walked += is_walked ? 1 : 0;
    tally.passes += found.met() ? 1 : 0;
    const std::string which = fmt::format("{}, {}, reach {}", run.compiled.title, run.world().crew[member].name, i);
    if (is_walked && !found.met()) {
      ++tally.lost;
      fmt::print("Lost by {:.1f} mm, with the {} at {}: {}\n", 1000 * found.shortfall, region_of(found.blocked_bone),
                 run.world().name_of(found.blocking_part), which);
    }
    // A miss is pressed hard against what stops it, but is not through it.
    EXPECT_THAT(oracle.faults_in(found.posture, limb, {}, found.met() ? 1.0 : 1.5), testing::IsEmpty())
        << which << (found.met() ? ", a pass" : ", a miss") << (found.is_legal ? "" : " with no legal posture");
  });
}

void try_four_cockpits(bool are_holding, std::size_t count) {
  Tally tally;
  for (const char* const file : {"f_16.json", "cessna_172.json", "twin_otter.json", "bo_105.json"}) {
    Study study = must(read_study(source_folder() / "tests/field" / file));
    for (MemberSpec& member : study.crew)
      if (!are_holding) member.holding = {};
    const StudyRun run = run_with_shared_data(study);
    for (std::size_t member = 0; member < 2; ++member) try_against_the_oracle(run, member, count, tally);
  }
  fmt::print("{} reaches, {} passes; of {} ends of walks, {} lost\n", tally.reaches.load(), tally.passes.load(),
             tally.walked.load(), tally.lost.load());
  EXPECT_GE(2 * tally.walked, tally.reaches);
  EXPECT_LE(tally.lost, 0.005 * tally.walked);
}

TEST(ReachOracle, InFourCockpitsNoLimbIsThroughAnythingAndKnownWaysAreFound) {
  SKIP_WITHOUT_SHARED_DATA();
  try_four_cockpits(false, trial_size(250, 1000));
}

TEST(ReachOracle, NorFromTheWorkingPosture) {
  SKIP_WITHOUT_SHARED_DATA();
  try_four_cockpits(true, trial_size(120, 1000));
}

TEST(ReachOracle, TheRealControlsAreReachedOrMissedWithTheSkinClear) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const char* const file : {"f_16.json", "cessna_172.json", "twin_otter.json", "bo_105.json"}) {
    const StudyRun run = run_with_shared_data(must(read_study(source_folder() / "tests/field" / file)));
    const std::array<SkinOracle, 2> oracles{SkinOracle(run, 0), SkinOracle(run, 1)};
    ASSERT_GE(run.compiled.checks.size(), 20);
    for (std::size_t i = 0; i < run.compiled.checks.size(); ++i) {
      const Check& check = run.compiled.checks[i];
      const CheckResult& result = run.assessment.results[i];
      EXPECT_NE(result.verdict, Verdict::unsolved) << file << ", " << check.name;
      EXPECT_THAT(oracles[check.member].faults_in(result.posture, check.limb, result.may_touch), testing::IsEmpty())
          << file << ", " << run.world().crew[check.member].name << ", " << check.name;
    }
  }
}

TEST(ReachOracle, ThreeLikeMenInTheF16AllReachWithTheirSkinClear) {
  SKIP_WITHOUT_SHARED_DATA();
  const StudyRun run =
      run_with_shared_data(must(read_study(source_folder() / "tests/cases/verdicts/false_blocked_f16.json")));
  ASSERT_EQ(run.assessment.results.size(), 3);
  for (std::size_t i = 0; i < 3; ++i) {
    const Check& check = run.compiled.checks[i];
    EXPECT_EQ(run.assessment.results[i].verdict, Verdict::pass);
    EXPECT_THAT(SkinOracle(run, check.member).faults_in(run.assessment.results[i].posture, check.limb),
                testing::IsEmpty());
  }
}

TEST(ReachOracle, FindsAnArmThatIsThroughAPanel) {
  const StudyRun run = must(run_keys(R"("objects": [{"name": "panel", "box": [0.002, 2, 1], "position": [0.4, 0, 1.4]}],
    "crew": [{"name": "a"}])"));
  Posture posture = run.assessment.frame.figures[0].posture;
  const SkinOracle oracle(run, 0);
  EXPECT_THAT(oracle.faults_in(posture, LimbId::right_hand), testing::IsEmpty());
  set_limb(posture, LimbId::right_hand, {.root = about_y(-pi / 2)});
  EXPECT_THAT(oracle.faults_in(posture, LimbId::right_hand), testing::ElementsAre("right_forearm in panel"));
}

}  // namespace
}  // namespace crewfit
