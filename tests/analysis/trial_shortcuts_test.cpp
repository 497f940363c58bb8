#include <fmt/format.h>
#include <gmock/gmock.h>

#include "analysis/fit/scene_change.h"
#include "tests/support/bodies.h"
#include "tests/support/files.h"
#include "tests/support/motion_audit.h"
#include "tests/support/trials.h"

namespace crewfit {
namespace {

void expect_same_fittings(const FitTrial& one, const FitTrial& other) {
  ASSERT_EQ(one.fittings.size(), other.fittings.size());
  for (std::size_t i = 0; i < one.fittings.size(); ++i) {
    EXPECT_EQ(one.fittings[i].setting, other.fittings[i].setting) << i;
    for (std::size_t k = 0; k < one.checks.size(); ++k) {
      const auto terms = [&](const FitTrial& trial) {
        const CheckSummary& summary = trial.fittings[i].summaries[k];
        return std::tuple(summary.verdict, summary.cause, summary.part, summary.margin, summary.linear_margin.metres,
                          summary.is_marginal);
      };
      EXPECT_EQ(terms(one), terms(other)) << i << ", " << one.checks[k].name;
    }
  }
}

/// Tries the same people again, which must come out as a fresh trial does. Gives the share of marks that were kept.
double retry(FitRun& run, const Study& moved, Assets& assets) {
  FitRun next = must(run_fit(moved, assets, nullptr, {.keeps_memo = true}, &run));
  expect_same_fittings(next.trial, must(run_fit(moved, assets)).trial);
  std::size_t kept = 0;
  if (const std::optional<SceneChange> change = change_between(run.trial, next.trial))
    for (const SeatMemo& memo : run.trial.memo->people) kept += memo.after(*change).summaries.size();
  run = std::move(next);
  return static_cast<double>(kept) / static_cast<double>(run.trial.fittings.size() * run.trial.checks.size());
}

enum Thing : std::uint8_t { seat, left_knob, right_knob, cover, roof };

Study two_knobs() {
  return with_sample(study_of(R"("objects": [
      {"name": "seat", "position": [0, 0, 0.42], "seat": {"sit_point": [0, 0, 0], "knee_point": [0.36, 0, 0], "back_angle": 10,
                                                          "travel": {"x": [-0.05, 0.05]}}},
      {"name": "left", "sphere": 0.02, "position": [0.62, 0.35, 1.0], "sites": [{"name": "top", "position": [0, 0, 0]}]},
      {"name": "right", "sphere": 0.02, "position": [0.7, -0.35, 1.0], "sites": [{"name": "top", "position": [0, 0, 0]}]},
      {"name": "cover", "box": [0.1, 0.1, 0.1], "position": [0.7, -0.35, 1.15]},
      {"name": "roof", "box": [0.4, 0.4, 0.01], "position": [0, 0, 1.42]}],
    "crew": [{"name": "a", "seat": "seat", "harness": "locked"}],
    "checks": [{"reach": "left.top", "limb": "left_hand"}, {"reach": "right.top", "limb": "right_hand"}, {"clear": "head"}])"),
                     6);
}

TEST(OnlyWhatChanged, KeepsTheOtherChecksWhenAControlMoves) {
  Study study = two_knobs();
  Assets assets;
  FitRun run = must(run_fit(study, assets, nullptr, {.keeps_memo = true}));
  study.objects[left_knob].position.z() += 0.02;
  EXPECT_GT(retry(run, study, assets), 0.7);
  study.objects[right_knob].sites[0].position->x() -= 0.01;
  EXPECT_GT(retry(run, study, assets), 0.7);
  study.objects[seat].position.x() += 0.01;
  EXPECT_EQ(retry(run, study, assets), 0.0);
}

TEST(OnlyWhatChanged, SeesWhatIsMovedIntoTheWayAndOutOfIt) {
  const Study open = two_knobs();
  Assets assets;
  FitRun run = must(run_fit(open, assets, nullptr, {.keeps_memo = true}));
  const double share = run.findings.passing.all.share;
  ASSERT_GT(share, 0.5);
  for (const auto& [portable, place] :
       {std::pair{cover, Vec3(0.7, -0.35, 1.0)}, {roof, Vec3(0, 0, 1.15)}, {left_knob, Vec3(-0.02, 0, 1.15)}}) {
    Study moved = open;
    moved.objects[portable].position = place;
    retry(run, moved, assets);
    EXPECT_LT(run.findings.passing.all.share, share) << int{portable};
    retry(run, open, assets);
    EXPECT_EQ(run.findings.passing.all.share, share);
  }
}

TEST(OnlyWhatChanged, FollowsALongDragInSmallSteps) {
  Study study = two_knobs();
  Assets assets;
  FitRun run = must(run_fit(study, assets, nullptr, {.keeps_memo = true}));
  for (int step = 0; step < 14; ++step) {
    study.objects[left_knob].position.y() -= 0.05;
    retry(run, study, assets);
  }
}

TEST(OnlyWhatChanged, IsNotMisledByOtherPeopleOrOtherChecks) {
  Study study = two_knobs();
  Assets assets;
  FitRun run = must(run_fit(study, assets, nullptr, {.keeps_memo = true}));
  study.fit.seed += 1;
  retry(run, study, assets);
  study.crew[0].harness = Harness::none;
  retry(run, study, assets);
}

TEST(OnlyWhatChanged, EqualsAFreshTrialInRealCockpits) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const char* const file : {"f_16.json", "cessna_172.json"}) {
    Study study = with_sample(cockpit_trial(file), trial_size(4, 30));
    Assets assets(study.assets.folders);
    FitRun run = must(run_fit(study, assets, nullptr, {.keeps_memo = true}));
    Random random(2);
    double most_kept = 0.0;
    for (std::size_t move = 0; move < trial_size(5, 30); ++move) {
      study = with_a_control_moved(study, random, 0.02, move % 5 == 4);
      most_kept = std::max(most_kept, retry(run, study, assets));
    }
    EXPECT_GT(most_kept, 0.3) << file;
  }
}

TEST(LazySeatSearch, GivesTheVerdictsOfOneThatSolvesEveryCheckEverywhere) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const char* const file : {"f_16.json", "cessna_172.json"}) {
    const Study study = with_sample(cockpit_trial(file), trial_size(10, 500));
    Assets assets(study.assets.folders);
    const FitTrial lazy = must(run_fit(study, assets)).trial;
    const FitTrial eager = must(run_fit(study, assets, nullptr, {.is_lazy = false})).trial;
    for (std::size_t i = 0; i < lazy.fittings.size(); ++i)
      for (std::size_t k = 0; k < lazy.checks.size(); ++k) {
        const CheckSummary& one = lazy.fittings[i].summaries[k];
        const CheckSummary& other = eager.fittings[i].summaries[k];
        EXPECT_TRUE(one.verdict == other.verdict || std::min(std::abs(one.margin), std::abs(other.margin)) <= 0.001)
            << fmt::format("{}, {}, {}: {:.4f} and {:.4f}; in all {} and {}", file, i, lazy.checks[k].name, one.margin,
                           other.margin, verdict_names[index_of(lazy.fittings[i].verdict)],
                           verdict_names[index_of(eager.fittings[i].verdict)]);
      }
  }
}

}  // namespace
}  // namespace crewfit
