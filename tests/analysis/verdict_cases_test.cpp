#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/io/table.h"
#include "report/results/fit_tables.h"
#include "report/results/results.h"
#include "report/wording/wording.h"
#include "study/keys/read_study.h"
#include "tests/support/files.h"
#include "tests/support/trials.h"

namespace crewfit {
namespace {

Path verdict_case(std::string_view name) { return source_folder() / "tests/cases/verdicts" / path_from_text(name); }

Study case_study(std::string_view name) { return must(read_study(verdict_case(name), {{shared_data()}})); }

StudyRun run_case(const Study& study) {
  Assets assets(study.assets.folders);
  return must(run_study(study, assets));
}

void expect_blocked_by(const StudyRun& run, const CheckResult& result, std::string_view part) {
  EXPECT_EQ(result.verdict, Verdict::fail);
  EXPECT_EQ(result.cause, Cause::blocked);
  EXPECT_EQ(run.world().name_of(result.blocking_part), part);
}

Json first_check_written(const StudyRun& run) {
  return must(parse_json(format_results(run), "")).find("checks")->items.at(0);
}

TEST(VerdictCases, AButtonBehindACoverIsBlockedForCheckAndTask) {
  Study study = case_study("button_behind_2mm_cover.json");
  const StudyRun run = run_case(study);
  expect_blocked_by(run, run.assessment.results[0], "cover");
  EXPECT_NEAR(run.assessment.results[0].margin, -0.005, 0.001) << "the cover's face is 5 mm before the button";
  const std::optional<PlanFailure>& failure = run.timeline.rows[0].outcomes[0].failure;
  ASSERT_TRUE(failure);
  EXPECT_EQ(run.world().name_of(failure->part), "cover");

  // Even a film that all but lies on it.
  study.objects[2].box->x() = 0.0002;
  study.objects[2].position.x() = 0.603;
  EXPECT_EQ(run_case(study).assessment.results[0].cause, Cause::blocked);
}

TEST(VerdictCases, ASealedKnobIsBlockedForEveryGrip) {
  const StudyRun run = run_case(case_study("knob_sealed_in_cover/study.json"));
  ASSERT_EQ(run.assessment.results.size(), 4);
  for (const CheckResult& result : run.assessment.results) expect_blocked_by(run, result, "u/Cover");
}

TEST(VerdictCases, AFistDoesNotAppearBeyondAHoleThatIsTooSmallForIt) {
  const StudyRun run = run_case(case_study("fist_85mm_hole.json"));
  const std::vector<CheckResult>& results = run.assessment.results;
  for (std::size_t i = 0; i < 3; ++i) {
    EXPECT_EQ(results[i].cause, Cause::blocked);
    EXPECT_NEAR(results[i].margin, results[0].margin - 0.1 * static_cast<double>(i), 0.02);
  }
}

TEST(VerdictCases, AYokeThatTravelsIntoTheThighsFailsItsReaches) {
  Study study = case_study("yoke_through_body.json");
  for (const std::size_t checks : {4U, 2U}) {
    study.checks.resize(checks);
    const StudyRun run = run_case(study);
    for (const CheckResult& result : std::span(run.assessment.results).first(2)) {
      EXPECT_EQ(result.verdict, Verdict::fail);
      EXPECT_THAT(cause_text(run.world(), result), testing::HasSubstr("thigh"));
    }
  }
}

TEST(VerdictCases, AForceBeyondTheGripFailsCheckAndTask) {
  Study checked = case_study("fingertip_900N.json");
  const Json written = first_check_written(run_case(checked));
  EXPECT_EQ(written.find("cause")->text, "strength");
  EXPECT_EQ(format_json(*written.find("margin")), format_json(Json()));
  checked.objects[1].sites[0].force = 5;
  EXPECT_TRUE(all_succeeded(run_case(checked)));

  Study pressed = case_study("press_task_ignores_site_force.json");
  EXPECT_EQ(run_case(pressed).timeline.rows[0].outcomes[0].failure->cause, FailureCause::strength);
  pressed.objects[0].sites[0].force = 5;
  EXPECT_TRUE(all_succeeded(run_case(pressed)));
}

TEST(VerdictCases, AHeadThroughTheRoofFailsTheRunAndTheTrial) {
  const Study study = case_study("head_through_roof.json");
  const StudyRun run = run_case(study);
  EXPECT_FALSE(all_succeeded(run));
  EXPECT_GT(run.assessment.fits[0].worst->depth, 0.14);
  Study erect = study;
  erect.crew[0].sitting = SittingPosture::erect;
  EXPECT_NEAR(run_case(erect).assessment.fits[0].worst->depth, 0.187, 0.002);
  EXPECT_THAT(verdict_text(run), testing::StartsWith("1 person does not fit"));

  Study tried = with_sample(study, 20);
  tried.fit.who = {"m"};
  const FitRun trial = fit_of(tried);
  EXPECT_EQ(trial.findings.passing.all.count, 0);
  EXPECT_EQ(trial.trial.checks[trial.findings.checks[0].check].name, "fits") << "it is the first of the causes";
  EXPECT_THAT(format_people(trial), testing::AllOf(testing::HasSubstr(",fits\n"), testing::EndsWith(",0\n")));
}

TEST(VerdictCases, SomeoneInsideASolidDoesNotFit) {
  const StudyRun run = run_case(case_study("person_inside_solid_box.json"));
  ASSERT_TRUE(run.assessment.fits[0].worst);
  EXPECT_EQ(run.world().name_of(run.assessment.fits[0].worst->part), "solid");
}

TEST(VerdictCases, SomeoneInMidAirDoesNotFitOrWalk) {
  const StudyRun run = run_case(case_study("standing_in_mid_air.json"));
  EXPECT_FALSE(run.assessment.fits[0].is_supported);
  EXPECT_EQ(run.timeline.rows[0].outcomes[0].failure->cause, FailureCause::no_support);
}

TEST(VerdictCases, BothFeetInTheAirIsNotStanding) {
  const Json written = first_check_written(run_case(case_study("both_feet_off_ground.json")));
  EXPECT_EQ(written.find("status")->text, "fail");
  EXPECT_EQ(written.find("cause")->text, "balance");
}

TEST(VerdictCases, LikeMenGetLikeVerdictsAndMarginsStopAtThePanel) {
  const StudyRun run = run_case(case_study("false_blocked_before_flat_panel.json"));
  for (const int gap : {30, 35, 40}) {
    const std::string check = fmt::format("fist {} mm short of the panel", gap);
    for (const char* const man : {"man 1656", "man 1662", "man 1664"}) {
      EXPECT_EQ(result_of(run, man, check).verdict, result_of(run, "man 1656", check).verdict);
      // The fingers round the grip take up at least 20 mm of the gap.
      EXPECT_THAT(result_of(run, man, check).margin,
                  testing::AllOf(testing::Gt(-0.005), testing::Lt(0.001 * (gap - 20))));
    }
  }
  EXPECT_EQ(result_of(run, "man 1662", "fist 40 mm short of the panel").verdict, Verdict::pass);
}

TEST(VerdictCases, ACoarseVolumeIsNotEmpty) {
  const ProcessOutcome ran = run_crewfit({"reach", text_of(verdict_case("depth1_empty_volume/base.json")), "--who",
                                          "pilot", "--limb", "right_hand", "--depth", "1", "--json", "--points",
                                          text_of(verdict_case("depth1_empty_volume/pts.csv"))});
  const Json written = must(parse_json(ran.output, ""));
  EXPECT_GT(written.find("volume")->number, 0.05);
  EXPECT_EQ(format_json(*written.find("reachable")),
            format_json(Json::array_of(std::array{true, false, true}, std::identity{})));
}

TEST(Fit, TheSeatGoesWhereThePersonFitsBeforeItPleasesAnyCheck) {
  // A high target draws the seat up, and the roof leaves room for only some of its travel.
  for (const char* const checks : {R"({"reach": [0.45, -0.3, 1.25]})", ""}) {
    const StudyRun run = must(run_keys(fmt::format(R"("objects": [
        {{"name": "seat", "position": [0, 0, 0.42], "seat": {{"sit_point": [0, 0, 0], "knee_point": [0.4, 0, 0], "travel": {{"z": [-0.1, 0.1]}}}}}},
        {{"name": "roof", "box": [0.5, 0.4, 0.02], "position": [0, 0, 1.3]}}],
      "crew": [{{"name": "m", "seat": "seat", "harness": "locked", "sitting": "erect"}}], "checks": [{}])",
                                                   checks)));
    EXPECT_TRUE(run.assessment.fits[0].fits()) << checks;
    EXPECT_THAT(run.assessment.frame.figures[0].seat_position.y(),
                testing::AllOf(testing::Gt(-0.07), testing::Lt(-0.01)));
  }
}

TEST(Fit, ARoomThatFacesInwardsIsNoSolid) {
  const Scratch scratch;
  const std::string corners = "v -2 -2 -1\nv 2 -2 -1\nv 2 2 -1\nv -2 2 -1\nv -2 -2 3\nv 2 -2 3\nv 2 2 3\nv -2 2 3\n";
  scratch.write("room.obj", corners + "f 1 2 3 4\nf 8 7 6 5\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n");
  scratch.write("block.obj", corners + "f 4 3 2 1\nf 5 6 7 8\nf 2 6 5 1\nf 3 7 6 2\nf 4 8 7 3\nf 1 5 8 4\n");
  for (const std::string name : {"room", "block"}) {
    const StudyRun run =
        must(run_keys(fmt::format(R"("objects": [{{"name": "o", "mesh": "{}.obj"}}], "crew": [{{"name": "m"}}])", name),
                      scratch / "s.json"));
    EXPECT_EQ(run.assessment.fits[0].fits(), name == "room");
  }
}

}  // namespace
}  // namespace crewfit
