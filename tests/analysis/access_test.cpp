#include <fmt/format.h>
#include <gmock/gmock.h>

#include "report/wording/wording.h"
#include "study/keys/read_study.h"
#include "tests/support/files.h"
#include "tests/support/trials.h"

namespace crewfit {
namespace {

using testing::HasSubstr;

StudyRun on_the_floor(std::string_view member, std::string_view checks, std::string_view objects = "") {
  return must(run_keys(fmt::format(R"("floor": 0, "objects": [{}], "crew": [{{"name": "a", {}}}], "checks": [{}])",
                                   objects, member, checks)));
}

TEST(Stances, EveryoneFitsInEachAndIsScored) {
  for (const GroundStance stance : ground_stances)
    for (const char* const body : {R"({"sex": "female", "percentile": 1})", R"({"sex": "male", "percentile": 99})"}) {
      const std::string member =
          fmt::format(R"("stance": "{}", "body": {})", ground_stance_names[index_of(stance)], body);
      EXPECT_TRUE(on_the_floor(member, R"({"rula": 7}, {"back": 3400})").assessment.all_passed()) << member;
    }
}

TEST(Stances, AnyTakesTheFirstThatHasRoomAndPasses) {
  const auto chosen = [](double ceiling) {
    const std::string deck =
        fmt::format(R"({{"name": "deck", "box": [4, 4, 0.02], "position": [0, 0, {}]}})", ceiling + 0.01);
    return on_the_floor(R"("stance": "any")", R"({"reach": [0.6, -0.2, 0.3]})", deck).assessment.results[0];
  };
  EXPECT_EQ(chosen(2.5).ground_stance, GroundStance::stand);
  EXPECT_EQ(chosen(1.4).ground_stance, GroundStance::squat);
  EXPECT_GE(chosen(0.6).ground_stance, GroundStance::prone);
  EXPECT_EQ(chosen(0.6).verdict, Verdict::pass);
}

TEST(Stances, OneWithNoRoomDoesNotFit) {
  const StudyRun run =
      on_the_floor(R"("stance": "kneel")", "", R"({"name": "deck", "box": [4, 4, 0.02], "position": [0, 0, 1]})");
  EXPECT_EQ(run.world().name_of(run.assessment.fits[0].worst.value().part), "deck");
}

TEST(Stances, AHandThatBearsLengthensAReach) {
  const StudyRun run = on_the_floor(
      R"("stance": "kneel")",
      R"({"name": "free", "reach": [1.1, -0.1, 0.3]}, {"name": "borne", "reach": [1.1, -0.1, 0.3], "bearing": [0.65, 0.2, 0]})");
  EXPECT_GT(result_of(run, "a", "borne").margin, result_of(run, "a", "free").margin + 0.03);
  const StudyRun on_a_block =
      on_the_floor(R"("stance": "kneel")", R"({"reach": [1.15, -0.1, 0.3], "bearing": [0.6, 0.35, 0.3]})",
                   R"({"name": "block", "box": [0.2, 0.2, 0.3], "position": [0.6, 0.35, 0.15]})");
  EXPECT_GT(on_a_block.assessment.results[0].margin, 0.1);
  const StudyRun in_the_air =
      on_the_floor(R"("stance": "kneel")", R"({"reach": [0.5, -0.1, 0.6], "bearing": [0.5, 0.2, 0.5]})");
  EXPECT_EQ(in_the_air.assessment.results[0].verdict, Verdict::fail);
}

/// A bolt on a stud, 0.2 m behind a square opening.
StudyRun through_opening(double width, std::string_view keys, std::string_view tool = "socket_wrench.object.json",
                         std::string_view tip = "w.socket", std::string_view axis = "[0, 0, 1]",
                         double thickness = 0.005) {
  std::string objects = fmt::format(R"({{"name": "w", "use": "{}", "position": [-1, 0, 0]}},
      {{"name": "bolt", "box": [0.02, 0.02, 0.016], "position": [{}, -0.15, 1.1], "sites": [{{"name": "head", "position": [0, 0, 0.008], "axis": {}}}]}})",
                                    tool, tip == "w.tip" ? 0.8 : 0.6, axis);
  for (const Vec2& side : {Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)})
    objects += fmt::format(R"(, {{"name": "wall {} {}", "box": [{}, 1, 1], "position": [0.4, {}, {}]}})", side.x(),
                           side.y(), thickness, -0.15 + side.x() * (width + 1) / 2, 1.15 + side.y() * (width + 1) / 2);
  return on_the_floor(R"("heading": 0)", fmt::format(R"({{"reach": "bolt.head", "tool": "{}"{}}})", tip, keys),
                      objects);
}

TEST(Tools, TheTipArrivesAlongTheFastener) {
  const StudyRun run = through_opening(0.35, R"(, "swing": 30)");
  const CheckResult& result = run.assessment.results[0];
  ASSERT_EQ(result.verdict, Verdict::pass) << cause_text(run.world(), result);
  const Control& tip = run.compiled.checks[0].tool->tip;
  EXPECT_LT((result.tool_place->second * *tip.position - Vec3(0.6, -0.15, 1.108)).norm(), 0.002);
  EXPECT_LT((result.tool_place->second.rotation * *tip.axis).z(), -0.999);
}

TEST(Tools, TheHandAndTheSwingNeedRoom) {
  const StudyRun narrow = through_opening(0.06, "");
  EXPECT_EQ(narrow.assessment.results[0].verdict, Verdict::fail);
  EXPECT_THAT(cause_text(narrow.world(), narrow.assessment.results[0]), HasSubstr("wall"));
  EXPECT_EQ(through_opening(0.22, "").assessment.results[0].verdict, Verdict::pass);
  EXPECT_EQ(through_opening(0.22, R"(, "swing": 200)").assessment.results[0].verdict, Verdict::fail);
}

TEST(Tools, TheLeastOpeningIsWhereTheVerdictTurns) {
  const Vec2 least = through_opening(0.35, R"(, "opening": {"at": [0.4, -0.15, 1.15], "width": 0.35, "height": 0.35})")
                         .assessment.results[0]
                         .least_opening.value();
  EXPECT_EQ(through_opening(least.x() + 0.02, "").assessment.results[0].verdict, Verdict::pass);
  EXPECT_EQ(through_opening(least.x() - 0.02, "").assessment.results[0].verdict, Verdict::fail);
  EXPECT_EQ(through_opening(0.35, R"(, "opening": {"at": [0.4, -0.15, 1.15], "width": 0.2, "height": 0.2})")
                .assessment.results[0]
                .verdict,
            Verdict::unsolved);
}

TEST(Tools, TheLeastOpeningInAThickWallHoldsThroughItsDepth) {
  const auto through = [](double width, std::string_view keys, double thickness) {
    return through_opening(width, keys, "socket_wrench.object.json", "w.socket", "[0, 0, 1]", thickness)
        .assessment.results[0];
  };
  const std::string_view opening = R"(, "opening": {"at": [0.4, -0.15, 1.15], "width": 0.35, "height": 0.35})";
  const double least = through(0.35, opening, 0.2).least_opening.value().x();
  EXPECT_EQ(through(least + 0.01, "", 0.2).verdict, Verdict::pass);
  EXPECT_EQ(through(through(0.35, opening, 0.005).least_opening.value().x(), "", 0.2).verdict, Verdict::fail);
}

TEST(Tools, AnOpeningThatIsNotAsStatedOrNotUsedGivesNoPass) {
  for (const char* const keys :
       {R"("width": 1, "height": 1)", R"("width": 0.35, "height": 0.35, "through": [0, 1, 0])"})
    EXPECT_EQ(through_opening(0.35, fmt::format(R"(, "opening": {{"at": [0.4, -0.15, 1.15], {}}})", keys))
                  .assessment.results[0]
                  .verdict,
              Verdict::unsolved)
        << keys;
  Study study = must(read_study(source_folder() / "data/examples/access/access.json"));
  study.checks[0].target = Vec3(0.3, -0.2, 0.7);
  study.checks[0].swing = 0.0;
  Assets assets;
  const StudyRun run = must(run_study(study, assets));
  EXPECT_THAT(cause_text(run.world(), run.assessment.results[0]), HasSubstr("does not go through"));
}

TEST(Tools, AScrewdriverGoesStraightThroughAHatch) {
  EXPECT_EQ(through_opening(0.2, "", "screwdriver.object.json", "w.tip", "[1, 0, 0]").assessment.results[0].verdict,
            Verdict::pass);
}

TEST(Tools, ATrialGivesTheOpeningThatItsShareNeeds) {
  Study study = with_sample(must(read_study(source_folder() / "data/examples/access/access.json")), 8);
  study.fit.who = {"at the hatch"};
  const FitRun run = fit_of(study);
  double least_margin = 1.0;
  for (const Fitting& fitting : run.trial.fittings) least_margin = std::min(least_margin, fitting.summaries[0].margin);
  // Of so few, 95% is everyone.
  EXPECT_NEAR(least_opening(run, 0).value().x(), 0.4 - least_margin, 0.001);
}

TEST(Tools, WhatIsNoToolIsRefused) {
  EXPECT_THAT(refusal(run_keys(R"("crew": [{"name": "a"}], "checks": [{"reach": [0.5, 0, 1], "tool": [0, 0, 0]}])")),
              HasSubstr("names a site"));
  EXPECT_THAT(refusal(run_keys(R"("crew": [{"name": "a"}], "checks": [{"reach": [0.5, 0, 1], "swing": 30}])")),
              HasSubstr("needs a \"tool\""));
}

TEST(Tools, TheExamplesFittersDoBothJobs) {
  EXPECT_TRUE(run_file(source_folder() / "data/examples/access/access.json").assessment.all_passed());
}

}  // namespace
}  // namespace crewfit
