#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numeric>

#include "core/base/text.h"
#include "report/results/score_results.h"
#include "study/assets/captures.h"
#include "study/keys/read_study.h"
#include "study/keys/write_study.h"
#include "tests/support/markers.h"
#include "tests/support/motion_audit.h"

namespace crewfit {
namespace {

using testing::HasSubstr;

Path motion_case(std::string_view name) { return source_folder() / "tests/cases/motion" / name; }

TEST(MotionCases, AHandOnTheHipRestsThereAndKeepsItsArm) {
  for (const char* const name : {"bvh-hand-on-hip/mild.bvh", "bvh-hand-on-hip/through.bvh"}) {
    const Performance performance = must(read_performance(motion_case(name)));
    const Body body = performance.body();
    const Take take = retarget(performance, body);
    for (std::size_t frame = 0; frame < take.postures.size(); ++frame) {
      const Pose pose = pose_of(body.skeleton, take.postures[frame]);
      const std::vector<Transform> source = performance.pose_at(frame);
      const auto theirs = [&](std::size_t link) {
        return source[performance.map()[role_in(LimbId::left_hand, link)]].translation;
      };
      for (std::size_t link = 0; link < 2; ++link)
        ASSERT_LT(
            angle_between(pose[Joint::l_shoulder + (link + 1)].translation - pose[Joint::l_shoulder + link].translation,
                          theirs(link + 1) - theirs(link)),
            radians(30))
            << name << " " << frame;
      std::vector<BodyCapsule> hand(
          body.capsules.all.begin() + static_cast<std::ptrdiff_t>(body.capsules.ends[LimbId::left_hand].first),
          body.capsules.all.begin() + static_cast<std::ptrdiff_t>(body.capsules.ends[LimbId::left_hand].end));
      for (BodyCapsule& own : hand) own.local.radius += 0.05;
      ASSERT_GT(self_penetration(hand, body.capsules.of(body.capsules.trunk), pose).depth, 0) << name << " " << frame;
    }
    EXPECT_THAT(skin_too_deep(body, make_skin(body), take.postures, take.frame_seconds, 2, 0.01F), testing::IsEmpty())
        << name;
  }
}

TEST(MotionCases, ABvhWithOneRowMoreThanItPromisesPlays) {
  const Performance wave = must(read_performance(motion_case("bvh-one-more-frame/wave.bvh")));
  EXPECT_EQ(wave.bvh().frames.size(), 40);
  EXPECT_FALSE(wave.bvh().shortfall);
}

TEST(MotionCases, ADropOutIsToldAsOne) {
  const StudyRun run = run_file(motion_case("replay_over_3s_dropout/replay.json"));
  EXPECT_THAT(run.compiled.warnings.at(0).message(), HasSubstr("the sensors were silent from 4.45 s to 7.46 s"));
  EXPECT_EQ(run.assessment.results[0].verdict, Verdict::unsolved);
}

class AssessingACapture : public testing::Test {
 protected:
  Result<StudyRun> run_play(std::string_view keys, std::string_view checks = R"({"rula": 7})") {
    scratch.write("trial.c3d", as_c3d(motion.trial));
    return run_keys(fmt::format(R"("crew": [{{"name": "a", "body": {{"sex": "female", "percentile": 30}},
        "tasks": [{{"do": "play", "file": "trial.c3d", "blend": false{}}}]}}], "checks": [{}])",
                                keys, checks),
                    scratch / "study.json");
  }

  Scratch scratch;
  MarkedMotion motion = marked_motion();
};

TEST_F(AssessingACapture, AMarkedLoadGivesALiftAndLoadsTheBack) {
  const StudyRun empty = must(run_play(""));
  const StudyRun run =
      must(run_play(R"(, "from": 0.5, "loads": [{"from": 1, "to": 1.6, "load": 12}])", R"({"niosh": 3})"));
  const Lift& lift = run.appraisals[0].lifts.at(0);
  EXPECT_NEAR(lift.time.low, 0.5, 1e-6);
  EXPECT_NEAR(lift.kilograms, 12, 1e-6);
  const Pose pose = pose_of(motion.body.skeleton,
                            motion.take.postures[static_cast<std::size_t>(std::lround(motion.take.frames_in(1.0)))]);
  const auto grip = [&](Side side) { return pose[end_joint(arm_on(side))] * motion.body.effector(Grip::hand, side); };
  EXPECT_NEAR(lift.ends[0].vertical, (grip(Side::left) + grip(Side::right)).z() / 2, 0.02);
  EXPECT_EQ(run.assessment.results[0].reading->value, lift.index());
  const auto back = [](const StudyRun& of, double time) {
    return *score(Observer(of.world(), of.timeline, 0).at(time), {}).value(ScoreMethod::back);
  };
  EXPECT_GT(back(run, 0.8), back(empty, 1.3) + 100);
  EXPECT_NEAR(back(run, 1.5), back(empty, 2.0), 10);

  EXPECT_EQ(must(run_play(R"(, "loads": [{"from": 1, "to": 2, "load": 5, "hands": "left"}])", R"({"niosh": 3})"))
                .assessment.results[0]
                .verdict,
            Verdict::unsolved);
  EXPECT_THAT(refusal(run_play(R"(, "loads": [{"from": 99, "to": 100, "load": 5}])")), HasSubstr("lasts only"));
  EXPECT_THAT(refusal(run_play(R"(, "loads": [{"from": 1, "to": 2, "load": 5}, {"from": 1.5, "to": 3, "load": 5}])")),
              HasSubstr("same hand"));
}

TEST_F(AssessingACapture, LiftsInARowHaveAFrequencyThoughNoneIsStated) {
  const auto index_of_lifts = [&](int loops) {
    const std::string keys = R"(, "from": 0.8, "to": 1.8, "loads": [{"from": 1, "to": 1.6, "load": 2}], "loops": )";
    return *must(run_play(keys + std::to_string(loops), R"({"niosh": 3})")).assessment.results[0].reading->value;
  };
  // Thirty lifts in 15 minutes are two a minute. The published multiplier for that, for up to an hour, is 0.91.
  EXPECT_NEAR(index_of_lifts(1) / index_of_lifts(30), 0.91, 0.01);
}

TEST_F(AssessingACapture, ALiftThatIsNotPlayedWholeHasNoIndex) {
  const auto result_with = [&](const std::string& cut) {
    return must(run_play(cut + R"(, "loads": [{"from": 1, "to": 1.6, "load": 0.6}])", R"({"niosh": 3})"))
        .assessment.results[0];
  };
  EXPECT_THAT(result_with(R"(, "from": 1.3)").reading->note, HasSubstr("only a part"));
  EXPECT_EQ(result_with(R"(, "to": 1.3, "loops": 2)").verdict, Verdict::unsolved);
  const CheckResult whole = result_with(R"(, "from": 1, "to": 2)");
  EXPECT_NE(whole.verdict, Verdict::unsolved);
  EXPECT_LT(*whole.reading->time, 0.61);
}

TEST_F(AssessingACapture, TheSharesOfTimeAreThoseOfItsInstants) {
  const StudyRun run = must(run_play(""));
  const Appraisal& appraisal = run.appraisals[0];
  const auto below_three =
      std::ranges::count_if(appraisal.moments, [](const Moment& one) { return one.value(ScoreMethod::rula) < 3; });
  EXPECT_NEAR(appraisal.exposure.share(0, 1),
              static_cast<double>(below_three) / static_cast<double>(appraisal.moments.size()), 0.02);
  for (std::size_t row = 0; row < exposure_rows.size(); ++row) {
    double sum = 0.0;
    for (int band = 1; band <= exposure_rows[row].bands; ++band) sum += appraisal.exposure.share(row, band);
    EXPECT_NEAR(sum, 1, 1e-9);
  }
  const std::string table = format_angle_table(run);
  const std::vector<std::string_view> lines = split(table, '\n');
  ASSERT_EQ(split(lines[0], ',')[14], "left_knee_flexion");
  const Posture& truth = motion.take.postures[static_cast<std::size_t>(std::lround(motion.take.frames_in(1.0)))];
  EXPECT_NEAR(*parse_number(split(lines[31], ',')[14]), degrees(truth.limbs[LimbId::left_foot].hinge), 8);
}

TEST_F(AssessingACapture, ALimbWithTooFewMarkersIsNamedAndNothingPasses) {
  motion.hide("RELB RWRA RWRB RFIN", {2, 3});
  const StudyRun run = must(run_play("", R"({"rula": 7}, {"back": 6000}, {"time": 60})"));
  EXPECT_THAT(run.compiled.warnings.at(0).message(), HasSubstr("the right arm has too few markers"));
  EXPECT_EQ(run.assessment.results[0].verdict, Verdict::unsolved);
  EXPECT_THAT(run.assessment.results[1].reading->note, HasSubstr("right arm"));
  EXPECT_EQ(run.assessment.results[2].verdict, Verdict::pass);
  EXPECT_GT(run.appraisals[0].exposure.share(0, 0), 0.05);
  EXPECT_EQ(must(run_play(R"(, "to": 1.9)")).assessment.results[0].verdict, Verdict::pass);
  motion.hide("RELB RWRA RWRB RFIN");
  EXPECT_EQ(must(run_play("", R"({"rula": 1})")).assessment.results[0].verdict, Verdict::unsolved);
}

TEST_F(AssessingACapture, AMapNamesOtherMarkersAndIsSaved) {
  *std::ranges::find(motion.trial.labels, "LELB") = "Coude G";
  EXPECT_EQ(must(run_play("")).assessment.results[0].verdict, Verdict::unsolved);
  EXPECT_EQ(must(run_play(R"(, "markers": {"Coude G": "left_elbow", "STRN": "none"})")).assessment.results[0].verdict,
            Verdict::pass);
  EXPECT_THAT(refusal(run_play(R"(, "markers": {"Coude G": "left_elbwo"})")),
              HasSubstr(R"(did you mean "left_elbow"?)"));
  EXPECT_THAT(refusal(run_play(R"(, "markers": {"Coude": "left_elbow"})")), HasSubstr(R"(did you mean "Coude G"?)"));
  const Study study =
      must(parse_study(R"({"crewfit": 1, "crew": [{"name": "a", "tasks": [{"do": "play", "file": "a.amc", "rate": 60,
    "markers": {"K": "left_knee"}, "loads": [{"from": 0, "to": 2, "load": 5, "hands": "left"}]}]}]})",
                       "a.json"));
  EXPECT_TRUE(must(parse_study(format_study(study), "a.json")) == study);
}

TEST_F(AssessingACapture, AFormatThatIsNotReadSaysWhatToExport) {
  EXPECT_THAT(refusal(read_performance(scratch.write("a.tak", "x"))),
              HasSubstr("Motive, which Crewfit does not read; give it C3D"));
  EXPECT_THAT(refusal(read_performance(scratch.write("a.csv", "Format Version,1.23,Take Name,a\n"))),
              HasSubstr("give it C3D or BVH"));
  EXPECT_THAT(refusal(read_performance(scratch.write("b_01.amc", "1\nroot 0 0 0 0 0 0\n"))),
              HasSubstr("its skeleton is not found"));
}

}  // namespace
}  // namespace crewfit
