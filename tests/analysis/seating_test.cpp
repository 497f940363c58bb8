#include <fmt/format.h>
#include <gmock/gmock.h>

#include "analysis/seating/setting.h"
#include "core/io/table.h"
#include "study/keys/read_study.h"
#include "study/keys/write_study.h"
#include "tests/support/files.h"
#include "tests/support/trials.h"

namespace crewfit {
namespace {

constexpr std::string_view travelling =
    R"("sit_point": [0, 0, 0], "knee_point": [0.4, 0, 0.04], "travel": {"x": [-0.15, 0.15], "z": [-0.08, 0.08]})";

std::string keys_for(std::string_view seat, std::string_view member, std::string_view checks = "",
                     std::string_view objects = "") {
  return fmt::format(R"("objects": [{}{{"name": "seat", "position": [0, 0, 0.35], "seat": {{{}}}}}],
    "crew": [{{{} "name": "a", "seat": "seat", "harness": "locked"}}], "checks": [{}])",
                     objects, seat, member, checks);
}

std::string seat_with(std::string_view seat, std::string_view more) { return fmt::format("{}, {}", seat, more); }

Vec3 place_of(const StudyRun& run, Joint joint) { return run.assessment.stances[0].pose[joint].translation; }

TEST(Seats, TheHipsOfAnAverageManAreNearTheHPointAndHeavierPeopleSinkFurther) {
  const std::string_view seat = R"("h_point": [0.1, 0, 0.1], "back_angle": 22, "pan_angle": 12, "compression": 0.04)";
  const StudyRun average = must(run_keys(keys_for(seat, "")));
  const StudyRun erect = must(run_keys(keys_for(seat, R"("sitting": "erect",)")));
  EXPECT_LT((place_of(erect, Joint::humanoid_root) - Vec3(0.119, 0, 0.45)).norm(), 0.008);
  const auto pan_under = [&](int kilograms) {
    return must(run_keys(keys_for(seat, fmt::format(R"("body": {{"sex": "male", "weightkg": {}}},)", kilograms))))
        .assessment.frame.figures[0]
        .seat->corner.z();
  };
  EXPECT_NEAR(pan_under(60) - pan_under(120), 0.04 * (std::cbrt(120 / 77.0) - std::cbrt(60 / 77.0)), 0.001);
  const StudyRun reclined = must(run_keys(keys_for(seat_with(seat, R"("recline": 15)"), "")));
  EXPECT_LT(place_of(reclined, Joint::vt1).x(), place_of(average, Joint::vt1).x() - 0.1);
}

TEST(Seats, InclinedRailsLiftTheSeatAsItGoesForward) {
  const auto hips_at = [](std::string_view position) {
    return place_of(must(run_keys(keys_for(seat_with(travelling, R"("rail_angle": 30)"),
                                           fmt::format(R"("seat_position": {},)", position)))),
                    Joint::humanoid_root);
  };
  EXPECT_TRUE((hips_at("[0.1, 0]") - hips_at("[0, 0]")).isApprox(Vec3(0.1 * std::sqrt(0.75), 0, 0.05), 1e-6));
}

TEST(SeatMethods, TheLowestSeatJustGivesTheViewOverTheNose) {
  const auto with = [](const std::string& position) {
    return must(run_keys(keys_for(travelling, fmt::format(R"("seat_position": {},)", position),
                                  R"({"over_nose": 11}, {"reach": [0.7, -0.2, 0.9]})",
                                  R"({"name": "cowl", "box": [0.5, 1, 0.1], "position": [1.2, 0, 0.85]},)")));
  };
  const StudyRun lowest = with(R"("lowest")");
  const Vec2 position = lowest.assessment.frame.figures[0].seat_position;
  EXPECT_TRUE(lowest.assessment.all_passed());
  EXPECT_GT(position.y(), -0.079);
  EXPECT_EQ(with(fmt::format("[{}, {}]", position.x(), position.y() - 0.002)).assessment.results[0].verdict,
            Verdict::fail);
  EXPECT_THAT(refusal(run_keys(keys_for(travelling, R"("seat_position": "lowest",)"))),
              testing::HasSubstr("over_nose"));
}

TEST(SeatMethods, TheLowestSeatIsNotRaisedFurtherBehindAHeader) {
  const StudyRun run = must(run_keys(keys_for(travelling, R"("seat_position": "lowest",)", R"({"over_nose": 8})",
                                              R"({"name": "header", "box": [0.01, 2, 0.6], "position": [0.5, 0, 1.25]},
      {"name": "roof", "box": [2, 2, 0.01], "position": [0, 0, 1.55]},)")));
  EXPECT_EQ(run.assessment.results[0].verdict, Verdict::fail);
  EXPECT_DOUBLE_EQ(run.assessment.frame.figures[0].seat_position.y(), -0.08);
}

TEST(SeatMethods, AnyonesEyesComeToTheDesignEyePoint) {
  for (const int percentile : {10, 90}) {
    const StudyRun run = must(run_keys(keys_for(
        seat_with(travelling, R"("rail_angle": 8)"),
        fmt::format(
            R"("body": {{"sex": "male", "percentile": {}}}, "seat_position": "eye_point", "eye_point": [0.1, 0, 1.15],)",
            percentile))));
    EXPECT_LT((point_between_eyes(run.assessment.stances[0].pose) - Vec3(0.1, 0, 1.15)).norm(), 0.0002);
  }
}

TEST(SeatMethods, PedalsAreAdjustedWithTheSeatAndTasksFindThemThere) {
  const std::string pedal =
      R"({"name": "pedal", "box": [0.01, 0.1, 0.1], "position": [1.15, -0.12, 0.15], "sites": [{"name": "pad", "position": [-0.005, 0, 0], "grip": "foot"}]},)";
  const std::string_view checks = R"({"reach": "pedal.pad"})";
  const std::string_view member =
      R"("body": {"sex": "female", "percentile": 5}, "tasks": [{"do": "reach", "to": "pedal.pad", "limb": "right_foot"}],)";
  EXPECT_FALSE(must(run_keys(keys_for(travelling, member, checks, pedal))).assessment.all_passed());
  const StudyRun run = must(run_keys(
      keys_for(seat_with(travelling, R"("adjusters": [{"name": "pedals", "parts": "pedal", "travel": [-0.35, 0]}])"),
               member, checks, pedal)));
  EXPECT_TRUE(all_succeeded(run));
  const double set = run.assessment.frame.figures[0].adjustments[0];
  EXPECT_LT(set, -0.1);
  EXPECT_NEAR(run.assessment.results[0].target.x(), 1.145 + set, 1e-9);
}

TEST(SeatMethods, ThePreferredPositionIsSetAgainstMeasuredDrivers) {
  // Reed's own regression gives this for a man of that stature and a usual build.
  EXPECT_NEAR(preferred_hip_distance(1.75, 0.27, 0.55, radians(14.5)), 0.861, 0.006);
  SKIP_WITHOUT_SHARED_DATA();
  const Table table = must(parse_table(must(read_file(shared_data() / "anthropometry/seatpos.csv", megabyte)), "",
                                       [](std::string_view name) { return name == "Ht"; }));
  Eigen::ArrayXd stature(std::ssize(table.rows));
  Eigen::ArrayXd measured = stature;
  Eigen::ArrayXd predicted = stature;
  for (Eigen::Index i = 0; i < stature.size(); ++i) {
    const std::vector<std::string>& cells = table.rows[static_cast<std::size_t>(i)].cells;
    stature[i] = 10 * *table.number(cells[3]);
    measured[i] = *table.number(cells[8]);
    const StudyRun run = must(run_keys(keys_for(
        R"("h_point": [0, 0, 0], "back_angle": 22, "pan_angle": 14.5, "travel": {"x": [-0.3, 0.3]})",
        fmt::format(
            R"("body": {{"sex": "{}", "stature": "{} mm", "sittingheight": "{} cm"}}, "seat_position": "preferred",
          "driver": {{"ball_of_foot": [0.86, 0, 0.23], "heel": [0.75, 0, 0.08], "wheel": [0.31, 0, 0.7]}},)",
            stature[i] < 1690 ? "female" : "male", stature[i], cells[4]))));
    predicted[i] = 1000 * place_of(run, Joint::humanoid_root).x();
  }
  for (Eigen::ArrayXd* const values : {&stature, &measured, &predicted}) *values -= values->mean();
  const auto slope_of = [&](const Eigen::ArrayXd& values) { return (values * stature).sum() / stature.square().sum(); };
  const double scatter = std::sqrt((predicted - measured).square().sum() / 37);
  fmt::print(
      "{} drivers move {:.3f} mm for each mm; predicted {:.3f}; the errors scatter by {:.1f} mm, at worst {:.0f}\n",
      stature.size(), slope_of(measured), slope_of(predicted), scatter, (predicted - measured).abs().maxCoeff());
  EXPECT_NEAR(slope_of(predicted), slope_of(measured), 0.1 * std::abs(slope_of(measured)));
  EXPECT_LT(scatter, 40);
}

TEST(FitKeys, EveryOneIsSavedAndReadBack) {
  const Study study = study_of(
      R"("objects": [{"name": "p", "mesh": {"file": "p.obj", "moved": [{"parts": "Knob", "by": [0, 0.01, 0]}]}},
      {"name": "s", "seat": {"h_point": [0.1, 0, 0.3], "pan_angle": 12, "back_angle": 20, "recline": 5, "compression": 0.03, "rail_angle": 4,
        "adjusters": [{"name": "pedals", "parts": "p", "travel": [-0.1, 0.1]}]}}],
    "crew": [{"name": "a", "seat": "s", "seat_position": "eye_point", "eye_point": [0, 0, 1], "adjustments": [0.02]}],
    "checks": [{"see": "p.k", "eyes": "both", "turn": "eyes", "share": 80, "angle": 45, "distance": [0.3, 1], "mirror": "p"}, {"over_nose": 11},
      {"clear": "knees", "by": "1 in", "from": "p", "except": "p/Knob", "sweep": [0, 0, 1], "travel": false, "holding": {"left_foot": [1, 0, 0]}}],
    "fit": {"who": "a", "sample": 10, "seed": 4, "sex": "male", "women": 20, "filters": {"stature": [1.6, 1.9]}, "target": {"men": 95},
      "changes": [{"name": "m", "move": "p", "along": [0, 0, 1], "by": -0.1, "cost": 2}, {"name": "t", "travel": "s", "end": "up", "by": 0.05}]})");
  const std::string text = format_study(study);
  const Study again = must(parse_study(text, study.file));
  EXPECT_EQ(format_study(again), text);
  EXPECT_TRUE(again.checks == study.checks && again.fit == study.fit && again.crew == study.crew &&
              again.objects[0] == study.objects[0]);
  EXPECT_LT((again.objects[1].seat->seat.knee_point - study.objects[1].seat->seat.knee_point).norm(), 1e-6);
}

}  // namespace
}  // namespace crewfit
