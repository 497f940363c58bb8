#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/random.h"
#include "report/results/results.h"
#include "report/wording/wording.h"
#include "study/keys/read_study.h"
#include "tests/support/files.h"
#include "tests/support/motion_audit.h"
#include "tests/support/trials.h"

namespace crewfit {
namespace {

Study seating_case(std::string_view name) {
  return must(read_study(source_folder() / "tests/cases/seating" / path_from_text(name)));
}

StudyRun run_of_study(const Study& study) {
  Assets assets(study.assets.folders);
  return must(run_study(study, assets));
}

Vec2 position_in(const StudyRun& run) { return run.assessment.frame.figures[0].seat_position; }

TEST(SeatingCases, AHopelessCheckDoesNotDragTheSeat) {
  Study study = seating_case("seat_dragged.json");
  const StudyRun both = run_of_study(study);
  study.checks.pop_back();
  EXPECT_EQ(result_of(both, "F05", "gear").verdict, Verdict::fail);
  EXPECT_EQ(result_of(both, "F05", "nose").verdict, Verdict::pass);
  EXPECT_EQ(result_of(both, "F05", "nose").margin, result_of(run_of_study(study), "F05", "nose").margin);
}

TEST(SeatingCases, NeitherSeatNorSitterEntersABulkhead) {
  Study study = seating_case("seat_slides_through_bulkhead.json");
  const auto expect_to_stay_out = [&] {
    const StudyRun run = run_of_study(study);
    EXPECT_TRUE(run.assessment.fits[0].fits());
    const Layout& layout = *run.world().layout;
    for (const PartId part : layout.objects[0].parts)
      EXPECT_GT(layout.scene.part(part).bounds.min().x() + position_in(run).x(), -0.3105);
    return run;
  };
  const StudyRun stopped = expect_to_stay_out();
  EXPECT_THAT(stopped.compiled.warnings[0].message(), testing::HasSubstr("bulkhead"));
  study.crew[0].seat_position = Vec2(-0.3, 0);
  const StudyRun forced = expect_to_stay_out();
  EXPECT_LT(position_in(forced).x(), -0.1);
  EXPECT_EQ(forced.assessment.results[0].margin, stopped.assessment.results[0].margin);
}

TEST(SeatingCases, AnEyePointBeyondTheTravelFailsByItsDistance) {
  const StudyRun run = run_of_study(seating_case("eye_point_missed.json"));
  const double distance = (point_between_eyes(run.assessment.stances[0].pose) - Vec3(0.05, 0, 1.05)).norm();
  EXPECT_GT(distance, 0.1);
  EXPECT_FALSE(all_succeeded(run));
  EXPECT_THAT(misfit_text(run.world(), run.assessment.fits[0], Units::millimetres),
              testing::HasSubstr(fmt::format("{:.0f} mm from the design eye point", 1000 * distance)));
  EXPECT_THAT(format_results(run), testing::HasSubstr("eye_point_miss"));
}

/// The knees need the seat back, and the two buttons need it forward.
StudyRun torn_between(std::string_view knees, std::string_view position = R"("best")") {
  return must(
      run_keys(fmt::format(R"("objects": [{{"name": "panel", "box": [0.02, 1, 0.2], "position": [0.8, 0, 0.55]}},
    {{"name": "seat", "position": [0, 0, 0.42], "seat": {{"sit_point": [0, 0, 0], "knee_point": [0.4, 0, 0],
      "travel": {{"x": [-0.1, 0.1]}}}}}}],
    "crew": [{{"name": "a", "seat": "seat", "harness": "locked", "sitting": "erect", "seat_position": {}}}],
    "checks": [{{"clear": "knees", "by": 0.2{}}}, {{"reach": [0.88, 0.18, 1], "limb": "left_hand"}},
               {{"reach": [0.87, -0.18, 1]}}, {{"reach": [2, 0, 1]}}])",
                           position, knees)));
}

std::vector<bool> passes_in(const StudyRun& run) {
  std::vector<bool> passes;
  passes.reserve(run.assessment.results.size());
  for (const CheckResult& result : run.assessment.results) passes.push_back(result.verdict == Verdict::pass);
  return passes;
}

TEST(SeatChoice, PrimaryChecksComeFirstAndThenTheMostOfTheRest) {
  const StudyRun most = torn_between("");
  EXPECT_THAT(passes_in(most), testing::ElementsAre(false, true, true, false));
  EXPECT_NEAR(position_in(most).x(), 0.1, 0.001);
  const StudyRun primary = torn_between(R"(, "primary": true)");
  EXPECT_THAT(passes_in(primary), testing::ElementsAre(true, false, false, false));
  EXPECT_NEAR(position_in(primary).x(), -0.1, 0.001);
}

TEST(SeatChoice, NoPositionOfAGridPassesMore) {
  Random random(20);
  for (int trial = 0; trial < 12; ++trial) {
    std::string checks = fmt::format(R"({{"clear": "head", "by": {}}}, {{"clear": "knees", "by": {}}})",
                                     random.uniform(0.05, 0.2), random.uniform(0.1, 0.3));
    for (int i = 0; i < 4; ++i) {
      const Vec3 target = Vec3(0.1, -0.18, 0.95) + about_z(random.uniform(-1.2, 0.2)) *
                                                       about_y(random.uniform(-1.2, 0.1)) *
                                                       Vec3(random.uniform(0.74, 0.88), 0, 0);
      checks += fmt::format(R"(, {{"reach": [{}], "primary": {}}})", fmt::join(target, ", "), i == 0);
    }
    const auto merit_at = [&](const std::string& position) {
      const std::vector<bool> passes = passes_in(must(run_keys(fmt::format(
          R"("objects": [{{"name": "panel", "box": [0.02, 0.5, 0.1], "position": [0.85, 0, 0.5]}},
          {{"name": "roof", "box": [0.3, 0.1, 0.02], "position": [0, 0.03, 1.45]}},
          {{"name": "seat", "position": [0, 0, 0.4], "seat": {{"sit_point": [0, 0, 0], "knee_point": [0.4, 0, 0],
            "travel": {{"x": [-0.08, 0.08], "z": [-0.04, 0.04]}}}}}}],
          "crew": [{{"name": "a", "seat": "seat", "harness": "locked", "seat_position": {}}}], "checks": [{}])",
          position, checks))));
      return std::pair(static_cast<bool>(passes[2]), std::ranges::count(passes, true));
    };
    const auto best = merit_at(R"("best")");
    for (const double x : {-0.08, -0.04, 0.0, 0.04, 0.08})
      for (const double z : {-0.04, 0.0, 0.04})
        EXPECT_LE(merit_at(fmt::format("[{}, {}]", x, z)), best) << trial << ": " << x << ", " << z;
  }
}

TEST(SeatChoice, AnAdjusterStopsAtWhatIsInItsWay) {
  const StudyRun run =
      must(run_keys(R"("objects": [{"name": "stop", "box": [0.01, 0.05, 0.05], "position": [1.05, -0.12, 0.15]},
    {"name": "pedal", "box": [0.01, 0.1, 0.1], "position": [1.15, -0.12, 0.15]},
    {"name": "seat", "position": [0, 0, 0.35], "seat": {"sit_point": [0, 0, 0], "knee_point": [0.4, 0, 0],
      "adjusters": [{"name": "pedals", "parts": "pedal", "travel": [-0.3, 0]}]}}],
    "crew": [{"name": "a", "seat": "seat", "adjustments": [-0.3]}])"));
  EXPECT_NEAR(run.assessment.frame.figures[0].adjustments[0], -0.09, 0.002);
}

TEST(SeatChoice, ABulkheadThatIsOnePartWithTheFloorStopsTheSeat) {
  const Scratch scratch;
  scratch.write(
      "tub.obj",
      "o Tub\nv -0.5 -1 0\nv 2 -1 0\nv 2 1 0\nv -0.5 1 0\nv -0.5 -1 0.2\nv -0.5 1 0.2\nf 1 2 3 4\nf 1 4 6 5\n");
  const StudyRun run =
      must(run_keys(R"("floor": null, "objects": [{"name": "tub", "mesh": {"file": "tub.obj", "units": "m"}},
    {"name": "seat", "box": [0.4, 0.4, 0.4], "position": [0, 0, 0.2],
     "seat": {"sit_point": [-0.2, 0, 0.2], "knee_point": [0.2, 0, 0.2], "travel": {"x": [-0.5, 0.2]}}}])",
                    scratch / "study.json"));
  EXPECT_NEAR(run.world().layout->seats[0].free_x.low, -0.3, 0.002);
  EXPECT_EQ(run.world().layout->seats[0].free_x.high, 0.2);
}

class InEachRealCockpit : public testing::TestWithParam<const char*> {};

TEST_P(InEachRealCockpit, ChecksThatNobodyPassesChangeNothing) {
  SKIP_WITHOUT_SHARED_DATA();
  Study design = with_sample(cockpit_trial(GetParam()), trial_size(3, 200));
  const Vec3 seat = find_named(design.objects, design.crew[0].seat->text)->position;
  const Vec3 sealed = seat + Vec3(0.55, -0.2, 0.6);
  design.objects.push_back({.name = "sealed box", .position = sealed, .box = Vec3::Constant(0.03)});
  const FitRun before = fit_of(design);
  // One is too far, and the other is near enough but blocked.
  Study more = design;
  for (const Vec3& target : {Vec3(seat + Vec3(1.9, -0.3, 0.2)), sealed})
    more.checks.insert(more.checks.begin(), {.target = target, .conditions = {.is_primary = true}});
  const FitRun after = fit_of(more);
  int changed = 0;
  for (std::size_t i = 0; i < before.trial.fittings.size(); ++i) {
    const std::vector<CheckSummary>& summaries = after.trial.fittings[i].summaries;
    EXPECT_EQ(summaries[0].verdict, Verdict::fail);
    EXPECT_EQ(summaries[1].verdict, Verdict::fail);
    const auto outcome = [](const CheckSummary& summary) { return std::pair(summary.verdict, summary.margin); };
    changed +=
        std::ranges::equal(before.trial.fittings[i].summaries, std::span(summaries).subspan(2), {}, outcome, outcome)
            ? 0
            : 1;
  }
  fmt::print("{}: {} of {} people have another verdict or margin\n", design.title, changed,
             before.trial.fittings.size());
  EXPECT_EQ(changed, 0);
}

INSTANTIATE_TEST_SUITE_P(SeatChoice, InEachRealCockpit,
                         testing::Values("f_16.json", "cessna_172.json", "twin_otter.json", "bo_105.json"),
                         [](const auto& file) { return text_of(Path(file.param).stem()); });

}  // namespace
}  // namespace crewfit
