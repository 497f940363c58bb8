#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numeric>

#include "report/results/fit_people.h"
#include "study/keys/read_study.h"
#include "study/keys/write_study.h"
#include "tests/support/files.h"
#include "tests/support/scores.h"
#include "tests/support/trials.h"

namespace crewfit {
namespace {

/// The manual's own two forms of the equation take an inch as 2.5 cm.
constexpr double inch = 0.025;
constexpr double pound = 0.45359237;

CheckResult rate_lift(std::string_view lift, std::string_view member = R"("heading": 0)") {
  return must(run_keys(fmt::format(R"("crew": [{{"name": "a", {}}}], "checks": [{{"niosh": 1, "lift": {}}}])", member,
                                   lift)))
      .assessment.results[0];
}

std::string lift_in_inches(Vec2 from, Vec2 to, double pounds) {
  from *= inch;
  to *= inch;
  return fmt::format(R"({{"from": [{}, 0, {}], "to": [{}, 0, {}], "load": {}}})", from.x(), from.y(), to.x(), to.y(),
                     pounds * pound);
}

/// The manual reads multipliers of two digits from its tables, and multiplies them by 51 lb.
void expect_as_in_the_manual(const Multipliers& by, const std::array<double, 5>& printed, double pounds) {
  EXPECT_THAT((std::array{by.horizontal, by.vertical, by.distance, by.frequency, by.coupling}),
              testing::Pointwise(testing::DoubleNear(0.006), printed));
  EXPECT_NEAR(std::accumulate(printed.begin(), printed.end(), 51.0, std::multiplies()), pounds, 0.05);
  EXPECT_NEAR(by.limit() / pound, pounds, 0.025 * pounds);
}

TEST(StatedLifts, GiveTheManualsLoadingOfAPunchPress) {
  const Lift reel = rate_lift(lift_in_inches({23, 15}, {23, 63}, 44)).reading->lifts.at(0);
  expect_as_in_the_manual(reel.multipliers[0], {0.44, 0.89, 0.86, 1, 0.95}, 16.3);
  expect_as_in_the_manual(reel.multipliers[1], {0.44, 0.75, 0.86, 1, 1}, 14.5);
  const Lift closer =
      rate_lift(lift_in_inches({10, 15}, {12, 63}, 44), R"("work": {"coupling": "poor"})").reading->lifts.at(0);
  expect_as_in_the_manual(closer.multipliers[0], {1, 0.89, 0.86, 1, 0.9}, 35.1);
  expect_as_in_the_manual(closer.multipliers[1], {0.83, 0.75, 0.86, 1, 0.9}, 24.6);
}

TEST(StatedLifts, GiveTheManualsInspectionOfPackages) {
  const Lift package = rate_lift(lift_in_inches({10, 22}, {20, 59}, 26), R"("work": {"per_minute": 3, "hours": 0.75})")
                           .reading->lifts.at(0);
  expect_as_in_the_manual(package.multipliers[0], {1, 0.94, 0.87, 0.88, 0.95}, 34.9);
  expect_as_in_the_manual(package.multipliers[1], {0.5, 0.78, 0.87, 0.88, 1}, 15.2);
}

TEST(StatedLifts, TheDestinationCountsUnlessTheLoadIsDropped) {
  const std::string lift = R"({"from": [0.25, 0, 0.75], "to": [0.5, 0, 0.75], "load": 23)";
  EXPECT_NEAR(*rate_lift(lift + "}").reading->value, 2.0, 1e-9);
  EXPECT_NEAR(*rate_lift(lift + R"(, "control_at_destination": false})").reading->value, 1.0, 1e-9);
  EXPECT_NEAR(*rate_lift(lift + "}", R"("work": {"control_at_destination": false})").reading->value, 1.0, 1e-9);
}

TEST(StatedLifts, TheRateIsInterpolatedInTheOriginsColumn) {
  EXPECT_NEAR(frequency_multiplier(2.5, 8, 1.0), 0.6, 1e-9);
  const Lift up =
      rate_lift(R"({"from": [0.3, 0, 0.3], "to": [0.3, 0, 1], "load": 5, "per_minute": 9})").reading->lifts.at(0);
  EXPECT_EQ(up.multipliers[1].frequency, 0.0);
}

TEST(StatedLifts, SeveralGetTheCompositeIndex) {
  // Worked by hand: their limits are 23 kg but for the rate, whose multipliers are 0.94, 0.88 and 0.70 at 1, 3 and 7.
  const auto lift = [](double load, double rate) {
    return fmt::format(R"({{"from": [0.25, 0, 0.75], "to": [0.25, 0, 0.75], "load": {}, "per_minute": {}}})", load,
                       rate);
  };
  const CheckResult job =
      rate_lift(fmt::format("[{}, {}, {}]", lift(23, 2), lift(34.5, 1), lift(11.5, 4)), R"("work": {"hours": 1})");
  EXPECT_NEAR(*job.reading->value, 1.5 / 0.94 + (1 / 0.88 - 1 / 0.94) + 0.5 * (1 / 0.7 - 1 / 0.88), 1e-9);
}

TEST(StatedLifts, OutsideTheEquationThereIsNoIndex) {
  const CheckResult kneeling =
      rate_lift(R"({"from": [0.4, 0, 0.3], "to": [0.4, 0, 0.6], "load": 5})", R"("stance": "kneel")");
  EXPECT_EQ(kneeling.verdict, Verdict::unsolved);
  EXPECT_THAT(kneeling.reading->note, testing::HasSubstr("kneeling"));
  for (const char* const to : {"[5, 0, 0.75]", "[0.3, 0, 2.4]"})
    EXPECT_EQ(rate_lift(fmt::format(
                            R"({{"from": [0.3, 0, 0.75], "to": {}, "load": 5, "control_at_destination": false}})", to))
                  .verdict,
              Verdict::unsolved);
}

TEST(StatedLifts, AreSavedAndTriedOnAPopulation) {
  const Study study = study_of(
      R"("crew": [{"name": "a"}], "checks": [{"niosh": 1, "lift": {"from": [0.25, 0, 0.75], "to": [0.25, 0, 0.75], "load": 11.5}}])");
  EXPECT_EQ(must(parse_study(format_study(study), "study.json")).checks.at(0).lifts, study.checks[0].lifts);
  const FitRun run = fit_of(with_sample(study, 5));
  EXPECT_NEAR(run_of(run, 3, 0).assessment.results.at(0).margin, 0.5, 1e-9);
}

// The disc pressures of Wilke et al. (1999, 2001), over that of relaxed standing. The crate is of 20 kg.
TEST(BackCompression, RisesAsMeasuredDiscPressureDoes) {
  const auto ratio = [](const Angles& angles, double kilograms) {
    return scores_with(angles, {.load = {{kilograms / 2, kilograms / 2}}}).statics.compression /
           scores_with({}).statics.compression;
  };
  const std::vector<std::pair<double, double>> ratios{
      {ratio({{"lean", 16}, {"lumbar flexion", 20}, {"thoracic flexion", 10}, {"shoulder flexion", 46}}, 0), 2.2},
      {ratio({{"shoulder flexion", -15}, {"elbow flexion", 110}}, 20), 2.0},
      {ratio({{"shoulder flexion", 55}, {"elbow flexion", 30}}, 20), 3.6},
      {ratio({{"lean", 40}, {"lumbar flexion", 35}, {"thoracic flexion", 15}, {"shoulder flexion", 85}}, 20), 4.6}};
  for (const auto& [found, measured] : ratios) {
    fmt::print("{:.2f} for a measured {}\n", found, measured);
    EXPECT_NEAR(found, measured, 0.25 * measured);
  }
}

}  // namespace
}  // namespace crewfit
