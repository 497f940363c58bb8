#include <fmt/format.h>
#include <gmock/gmock.h>

#include "analysis/vision/obscuration.h"
#include "study/keys/read_study.h"
#include "study/keys/write_study.h"
#include "study/run/run_study.h"
#include "tests/support/files.h"
#include "tests/support/trials.h"

namespace crewfit {
namespace {

/// Two seats side by side, and a wall 5 m ahead that covers all that is left of y = 1.
Study before_a_wall(std::string_view check) {
  return study_of(fmt::format(R"("objects": [{{"name": "wall", "box": [0.01, 40, 40], "position": [5, 21, 0]}},
    {{"name": "l", "position": [0, 1, 0.42], "seat": {{"sit_point": [0, 0, 0], "knee_point": [0.4, 0, 0]}}}},
    {{"name": "r", "position": [0, 0, 0.42], "seat": {{"sit_point": [0, 0, 0], "knee_point": [0.4, 0, 0]}}}}],
    "crew": [{{"name": "left", "seat": "l"}}, {{"name": "right", "seat": "r"}}], "checks": [{}])",
                              check));
}

std::vector<CheckResult> view_results(const Study& study) {
  Assets assets;
  return must(run_study(study, assets)).assessment.results;
}

TEST(ClearView, TheShareIsThatOfTheOutlineWhichAWallLeaves) {
  const std::string outline = R"("clear_view": [[-30, 0], [10, 0], [10, 20], [-30, 20]])";
  const std::vector<CheckResult> results = view_results(before_a_wall("{" + outline + R"(, "share": 50})"));
  // From the right seat, the wall begins 11.4 degrees to the left.
  EXPECT_NEAR(*results[0].sighting->share, 10.0 / 40, 0.005);
  EXPECT_NEAR(*results[1].sighting->share, 21.4 / 40, 0.01);
  EXPECT_EQ(results[0].verdict, Verdict::fail);
  EXPECT_EQ(results[0].blocking_part, 0);
  EXPECT_NEAR(degrees(results[0].margin), -0.25 * 800 / 120, 0.2);
  EXPECT_EQ(results[1].verdict, Verdict::pass);

  const Study mirrored = before_a_wall("{" + outline + R"(, "mirrors": true})");
  EXPECT_EQ(view_results(mirrored)[0].sighting->share, results[0].sighting->share);
  EXPECT_EQ(view_results(mirrored)[1].verdict, Verdict::pass);
  EXPECT_EQ(must(parse_study(format_study(mirrored), mirrored.file)), mirrored);
}

/// Someone who stands at the origin, and a box whose centre is given from between their eyes.
CheckResult view_past_a_box(const Vec3& size, const Vec3& centre) {
  const auto with = [&](const Vec3& at) {
    return view_results(study_of(fmt::format(
        R"("objects": [{{"name": "post", "box": [{}, {}, {}], "position": [{}, {}, {}]}}], "crew": [{{"name": "a"}}],
           "checks": [{{"clear_view": [[-15, -5], [15, -5], [15, 7], [-15, 7]]}}])",
        size.x(), size.y(), size.z(), at.x(), at.y(), at.z())))[0];
  };
  return with(with({-9, 0, 0}).target + centre);
}

TEST(ClearView, NoPostOrWireIsTooThinToBeFound) {
  for (const double width : {0.033, 0.0005})
    for (const double aside : {0.0, 0.0011, 0.0174, -0.21}) {
      const CheckResult post = view_past_a_box({0.0001, width, 1}, {1, aside, 0});
      EXPECT_EQ(post.verdict, Verdict::fail) << width << " at " << aside;
      // Each edge is rounded to a column.
      EXPECT_NEAR(30 * (1 - *post.sighting->share), degrees(width), 2 * 0.2);
      EXPECT_EQ(view_past_a_box({0.0001, 1, width}, {1, 0, aside / 4}).verdict, Verdict::fail);
    }
}

TEST(ClearView, APassHasTheAngleToTheNearestObstructionAndTheEyesFreeTravel) {
  const CheckResult header = view_past_a_box({0.001, 0.02, 0.2}, {1, 0, std::tan(radians(10)) + 0.1});
  EXPECT_EQ(header.verdict, Verdict::pass);
  EXPECT_NEAR(degrees(header.margin), 3, 0.02);
  EXPECT_NEAR(header.linear_margin.metres, std::sin(radians(3)) / std::cos(radians(10)), 0.002);
  EXPECT_LT(header.linear_margin.body_gradient.z(), -0.95);
  const CheckResult wall = view_past_a_box({0.01, 4, 2}, {1, 0, 0});
  EXPECT_NEAR(*wall.sighting->share, 0, 1e-9);
  EXPECT_NEAR(degrees(wall.margin), -360.0 / 84, 0.05);
}

TEST(ClearView, TheHiddenShareOfAFlightDeckIsThatOfManyRays) {
  Study study = must(read_study(source_folder() / "data/examples/flight_deck/flight_deck.json"));
  study.crew.resize(1);
  study.checks.clear();
  study.measures.clear();
  Assets assets;
  const StudyRun run = must(run_study(study, assets));
  const Stance& stance = run.assessment.stances[0];
  const Sightlines lines(stance, run.world().layout->scene);
  const Transform world_from_eye{heading_of(stance.figure.posture), point_between_eyes(stance.pose)};
  for (const auto& [low, high] : {std::pair{Vec2(-20, -25), Vec2(120, 35)}, {Vec2(-180, 5), Vec2(180, 88)}}) {
    const Obscuration seen =
        OutlineProjection(lines, world_from_eye, {low, {high.x(), low.y()}, high, {low.x(), high.y()}}).obscuration();
    constexpr int rays = 40'000;
    int hidden = 0;
    for (int i = 0; i < rays; ++i) {
      const Vec2 at = low + (high - low).cwiseProduct(Vec2((i + 0.5) / rays, std::fmod(i * std::numbers::phi, 1.0)));
      const Vec3 way = world_from_eye.rotation * about_z(radians(at.x())) * about_y(-radians(at.y())) * Vec3::UnitX();
      hidden += lines.sees_out(world_from_eye.translation, way) ? 0 : 1;
    }
    EXPECT_GT(hidden, rays / 10);
    EXPECT_NEAR(seen.hidden / seen.area, static_cast<double>(hidden) / rays, 0.003);
  }
}

TEST(ClearView, SomeoneInFrontHidesTheView) {
  const CheckResult result = view_results(study_of(R"("crew": [{"name": "a"}, {"name": "b", "position": [1, 0, 0]}],
    "checks": [{"who": "a", "clear_view": [[-3, -3], [3, -3], [3, 2], [-3, 2]]}])"))[0];
  EXPECT_EQ(result.blocking_part, part_for_member(1));
  EXPECT_LT(*result.sighting->share, 0.05);
}

TEST(ClearView, AnOutlineThatEnclosesNothingIsRefused) {
  for (const std::string outline : {"[[0, 0], [1, 1]]", "[[0, 0], [1], [2, 3]]", "[[0, 0], [9, 9], [400, 3]]", "3",
                                    "[[0, 0], [10, 0], [20, 0]]", "[[0, 0], [30, 20], [30, 0], [0, 9]]"})
    EXPECT_THAT(refusal(parse_study(R"({"crewfit": 1, "checks": [{"clear_view": )" + outline + "}]}", "a.json")),
                testing::HasSubstr("/checks/0/clear_view"));
}

}  // namespace
}  // namespace crewfit
