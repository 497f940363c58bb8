#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numeric>

#include "core/base/parallel.h"
#include "study/keys/read_study.h"
#include "tests/support/files.h"
#include "tests/support/motion_audit.h"
#include "tests/support/trials.h"

namespace crewfit {
namespace {

/// In an upright seat as high as the survey's, those pass whose dimension is under the line, or over it.
void expect_box_to_sort_by(Dimension dimension, double line, bool large_pass, std::string_view objects,
                           std::string_view check) {
  Study study = study_of(fmt::format(R"("objects": [{}{{"name": "seat", "position": [0, 0, 0.42],
      "seat": {{"sit_point": [0, 0, 0], "knee_point": [0.36, 0, 0], "back_angle": 0}}}}],
    "crew": [{{"name": "a", "seat": "seat", "harness": "locked", "sitting": "erect"}}], "checks": [{{{}}}])",
                                     objects, check));
  const FitRun run = fit_of(trial_size(0, 1) == 1 && has_shared_data() ? with_ansur(study) : with_sample(study, 400));
  double furthest = 0.0;
  for (std::size_t i = 0; i < run.roster.people.size(); ++i) {
    const double over = run.roster.people[i].dimensions[dimension] - line;
    if ((run.trial.fittings[i].verdict == Verdict::pass) != ((over > 0) == large_pass))
      furthest = std::max(furthest, std::abs(over));
  }
  fmt::print("{}: {:.0f}% of {} pass; the furthest on the wrong side of the line is {:.1f} mm from it\n",
             dimension_names[dimension.index], 100 * run.findings.passing.all.share, run.roster.people.size(),
             1000 * furthest);
  EXPECT_LT(furthest, 0.010);
  EXPECT_EQ(run.findings.passing.all.unsettled, 0);
  ASSERT_FALSE(run.findings.stumps.empty());
  EXPECT_EQ(run.findings.stumps[0].dimension, dimension.index);
}

TEST(FitInABox, TheWorstHeadClearanceIsTheLeastThoughThatPersonDoesNotFit) {
  const FitRun run = fit_of(with_sample(study_of(R"("objects": [
      {"name": "roof", "box": [2, 2, 0.1], "position": [0, 0, 1.33]},
      {"name": "seat", "position": [0, 0, 0.42], "seat": {"sit_point": [0, 0, 0], "knee_point": [0.36, 0, 0]}}],
    "crew": [{"name": "a", "seat": "seat"}], "checks": [{"clear": "head", "by": 0.05}])"),
                                        40));
  const auto margin = [](const Fitting& one) { return one.summaries[0].margin; };
  const Fitting& worst = run.trial.fittings[*std::ranges::find(run.findings.checks, 0U, &CheckFinding::check)->worst];
  EXPECT_FALSE(worst.fits());
  EXPECT_EQ(margin(worst), margin(std::ranges::min(run.trial.fittings, {}, margin)));
}

TEST(FitInABox, SittingHeightDecidesUnderARoof) {
  expect_box_to_sort_by("sittingheight", 0.9, false,
                        R"({"name": "roof", "box": [2, 2, 0.002], "position": [0, 0, 1.321]},)", R"("clear": "head")");
}

TEST(FitInABox, ButtockKneeLengthDecidesAtAPanel) {
  expect_box_to_sort_by("buttockkneelength", 0.6, false,
                        R"({"name": "panel", "box": [0.002, 2, 0.6], "position": [0.601, 0, 0.6]},)",
                        R"("clear": "knees")");
}

TEST(FitInABox, AKneeThatIsRightThroughAPanelDoesNotSplayToAPass) {
  SKIP_WITHOUT_SHARED_DATA();
  const StudyRun run =
      must(run_keys(R"("objects": [{"name": "panel", "box": [0.002, 2, 0.6], "position": [0.601, 0, 0.6]},
      {"name": "seat", "position": [0, 0, 0.42], "seat": {"sit_point": [0, 0, 0], "knee_point": [0.36, 0, 0], "back_angle": 0}}],
      "crew": [{"name": "a", "seat": "seat", "harness": "locked", "body": {"survey": "ANSUR II FEMALE Public.csv", "subject": "21721"}}],
      "checks": [{"clear": "knees"}])",
                    shared_data() / "anthropometry/study.json"));
  EXPECT_LT(run.assessment.results[0].margin, -0.05);
}

TEST(FitInABox, ButtockKneeLengthDecidesAtAWallToTheFloor) {
  expect_box_to_sort_by("buttockkneelength", 0.6, false,
                        R"({"name": "wall", "box": [0.1, 2, 2], "position": [0.7, 0, 1]},)",
                        R"("clear": "knees", "by": 0.05)");
}

// The knob is not at each person's shoulder, so the line is where the passes and the failures balance.
TEST(FitInABox, ThumbTipReachDecidesAtAKnob) {
  expect_box_to_sort_by("thumbtipreach", 0.754, true, "", R"("reach": [0.81, -0.17, 0.96], "grip": "pinch")");
}

Study flight_deck() { return must(read_study(source_folder() / "data/examples/flight_deck/flight_deck.json")); }

void expect_trial_to_agree_with_runs(const Study& design) {
  const FitRun run = fit_of(with_sample(design, trial_size(8, 200)));
  Assets assets(design.assets.folders);
  double worst = 0.0;
  for (std::size_t i = 0; i < run.roster.people.size(); ++i) {
    Study alone = design;
    alone.crew[run.trial.member].body = body_spec_of(run.roster, run.study.fit, i);
    const CompiledStudy compiled = must(compile(alone, assets));
    const Assessment assessment = assess(compiled.world, compiled.checks);
    const std::vector<CheckSummary>& summaries = run.trial.fittings[i].summaries;
    auto summary = summaries.begin();
    for (std::size_t k = 0; k < compiled.checks.size(); ++k) {
      if (compiled.checks[k].member != run.trial.member) continue;
      EXPECT_EQ(assessment.results[k].verdict, summary->verdict);
      worst = std::max(worst, std::abs(assessment.results[k].margin - summary++->margin));
    }
  }
  EXPECT_EQ(worst, 0.0);
}

void expect_search_to_keep_up_with_a_grid(const Study& design, std::size_t people = trial_size(6, 200)) {
  const FitRun run = fit_of(with_sample(design, people));
  std::atomic<int> lost = 0;
  parallel_for(run.roster.people.size(), [&](std::size_t i) {
    if (run.trial.fittings[i].verdict != Verdict::pass && grid_can_fit(run, i)) ++lost;
  });
  const auto fitted = static_cast<double>(run.findings.passing.all.count);
  fmt::print("{}: the search fits {} of {}, and the grid {} more\n", design.title, fitted, run.roster.people.size(),
             lost.load());
  EXPECT_GT(fitted, 0);
  EXPECT_LT(lost, 0.005 * (fitted + lost));
}

TEST(FitAgreesWithRun, OnTheFlightDeck) { expect_trial_to_agree_with_runs(flight_deck()); }

TEST(FitAgreesWithRun, InRealCockpits) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const char* const file : {"f_16.json", "cessna_172.json"}) expect_trial_to_agree_with_runs(cockpit_trial(file));
}

TEST(SeatSearchKeepsUpWithAGrid, OnTheFlightDeck) { expect_search_to_keep_up_with_a_grid(flight_deck()); }

TEST(SeatSearchKeepsUpWithAGrid, InRealCockpits) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const char* const file : {"f_16.json", "cessna_172.json"})
    expect_search_to_keep_up_with_a_grid(cockpit_trial(file));
}

TEST(SeatSearchKeepsUpWithAGrid, ForPeopleThatItWasNotTunedOn) {
  SKIP_WITHOUT_SHARED_DATA();
  for (Study design : {flight_deck(), cockpit_trial("f_16.json"), cockpit_trial("cessna_172.json")}) {
    design.fit.seed = 1230;
    expect_search_to_keep_up_with_a_grid(design, trial_size(6, 1000));
  }
}

// The legs of these three have room at a few positions only, which no slope leads to.
TEST(SeatSearchKeepsUpWithAGrid, WhereLegsAreCramped) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const auto& [file, person] :
       {std::pair{"cessna_172.json", 145U}, {"cessna_172.json", 163U}, {"f_16.json", 152U}}) {
    const Study design = with_sample(cockpit_trial(file), 200);
    Assets assets(design.assets.folders);
    const CompiledStudy compiled = must(compile(design, assets));
    const Roster roster = must(make_roster(design, design.fit, nullptr, assets));
    const FitTrial trial = try_people(compiled.world, 0, compiled.checks, std::span(roster.people).subspan(person, 1));
    const FitRun run{.roster = roster, .trial = trial};
    EXPECT_TRUE(trial.fittings[0].verdict == Verdict::pass || !grid_can_fit(run, person)) << file << ", " << person;
  }
}

}  // namespace
}  // namespace crewfit
