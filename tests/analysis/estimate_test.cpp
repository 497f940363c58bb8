#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/random.h"
#include "report/results/fit_estimate.h"
#include "tests/support/bodies.h"
#include "tests/support/files.h"
#include "tests/support/trials.h"

namespace crewfit {
namespace {

/// The seat must be back for the knees and forward for the knob, so people trade one against the other.
Study knob_and_panel(std::size_t people) {
  return with_sample(study_of(R"("objects": [
      {"name": "seat", "position": [0, 0, 0.42], "seat": {"sit_point": [0, 0, 0], "knee_point": [0.36, 0, 0], "back_angle": 10,
                                                          "travel": {"x": [-0.05, 0.05]}}},
      {"name": "knob", "sphere": 0.02, "position": [0.9, -0.25, 1.0], "sites": [{"name": "top", "position": [0, 0, 0]}]},
      {"name": "panel", "box": [0.01, 1, 0.6], "position": [0.68, 0, 0.4]},
      {"name": "cover", "box": [0.1, 0.1, 0.1], "position": [0.9, -0.25, 2.0]}],
    "crew": [{"name": "a", "seat": "seat", "harness": "locked"}],
    "checks": [{"reach": "knob.top"}, {"clear": "knees"}])"),
                     people);
}

std::optional<AccommodationEstimate> estimate_in(const Study& moved, const FitRun& before) {
  Assets assets;
  return estimate_for(before, moved, *must(compile(moved, assets)).world.layout);
}

TEST(AccommodationEstimate, FollowsSeededMovesOfAControlAPanelAndTheSeat) {
  const Study study = knob_and_panel(100);
  const FitRun before = fit_of(study);
  Random random(5);
  double most_changed = 0.0;
  for (std::size_t move = 0; move < 6; ++move) {
    Study moved = study;
    moved.objects[move % 3].position += random_vector(random, 0.04);
    const EstimatedShare estimated = *estimate_in(moved, before)->passing(before.sampling());
    const double exact = fit_of(moved).findings.passing.all.share;
    fmt::print("From {:.2f} to {:.2f}: estimated {:.2f} ({:.2f} to {:.2f})\n", before.findings.passing.all.share, exact,
               estimated.share, estimated.interval.low, estimated.interval.high);
    EXPECT_NEAR(estimated.share, exact, 0.0301);
    EXPECT_TRUE(estimated.interval.contains(exact, 1e-9));
    most_changed = std::max(most_changed, std::abs(exact - before.findings.passing.all.share));
  }
  EXPECT_GT(most_changed, 0.08);
}

TEST(AccommodationEstimate, LearnsOfANewObstacleFromThoseWhoAreTriedAndEndsExact) {
  const Study study = knob_and_panel(40);
  const FitRun before = fit_of(study);
  Study covered = study;
  covered.objects[3].position.z() = 1.0;
  AccommodationEstimate estimate = *estimate_in(covered, before);
  EXPECT_GT(estimate.passing(before.sampling())->share, 0.3);

  std::mutex mutex;
  std::vector<std::pair<std::size_t, Verdict>> heard;
  Assets assets;
  const VerdictListener listener = [&](std::size_t person, Verdict verdict) {
    const std::scoped_lock lock(mutex);
    heard.emplace_back(person, verdict);
  };
  const FitRun after = must(run_fit(covered, assets, nullptr, {.listener = listener}));
  ASSERT_EQ(heard.size(), 40);
  ASSERT_EQ(after.findings.passing.all.share, 0);
  for (const auto& [person, verdict] : heard) {
    estimate.settle(person, verdict);
    if (estimate.settled() == 16) {
      EXPECT_TRUE(estimate.passing(before.sampling())->interval.contains(0.0));
    }
  }
  EXPECT_EQ(estimate.passing(before.sampling())->interval, (Range{0, 0}));
  EXPECT_EQ(estimate_text(estimate, before.sampling()),
            "Estimate: 0% of women (0 to 0) and 0% of men (0 to 0) pass every check");
}

TEST(AccommodationEstimate, IsNotOfferedForAnyOtherEdit) {
  const Study study = knob_and_panel(2);
  const FitRun before = fit_of(study);
  const auto is_offered = [&](const std::function<void(Study&)>& edit) {
    Study edited = study;
    edit(edited);
    return estimate_in(edited, before).has_value();
  };
  EXPECT_TRUE(is_offered([](Study& one) { one.objects[1].sites[0].position->x() += 0.01; }));
  EXPECT_FALSE(is_offered([](Study& one) { one.objects[2].rotation.z() = 0.1; }));
  EXPECT_FALSE(is_offered([](Study& one) { one.objects[2].box->x() = 0.2; }));
  EXPECT_FALSE(is_offered([](Study& one) { one.crew[0].harness = Harness::none; }));
  EXPECT_FALSE(is_offered([](Study& one) { one.checks.pop_back(); }));
}

TEST(Progress, TheTimeLeftGoesByThePaceSoFar) {
  EXPECT_EQ(time_left_text({"", 0.25, 60.0}), "about 3 min left");
  EXPECT_EQ(time_left_text({"", 0.5, 12.0}), "about 15 s left");
  EXPECT_EQ(time_left_text({"", 0.0, 12.0}), "");
  EXPECT_EQ(time_left_text({"", -1.0, 12.0}), "");
}

}  // namespace
}  // namespace crewfit
