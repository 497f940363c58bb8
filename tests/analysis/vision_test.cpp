#include <fmt/format.h>
#include <gmock/gmock.h>

#include "analysis/vision/outside_view.h"
#include "report/wording/wording.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

/// Someone stands at the origin, and things are placed from the point between their eyes.
class Vision : public testing::Test {
 protected:
  std::string at(const Vec3& offset) const { return fmt::format("[{}]", fmt::join(Vec3(eyes + offset), ", ")); }
  std::string box(std::string_view name, const Vec3& size, const Vec3& offset, std::string_view more = "") const {
    return fmt::format(R"({{{} "name": "{}", "box": [{}], "position": {}}})", more, name, fmt::join(size, ", "),
                       at(offset));
  }
  static StudyRun run(const std::string& objects, const std::string& check, std::string_view others = "") {
    return must(run_keys(fmt::format(R"("objects": [{}], "crew": [{{"name": "a"}}{}], "checks": [{{"who": "a", {}}}])",
                                     objects, others, check)));
  }
  CheckResult see(const Vec3& offset, const std::string& objects = "", std::string_view more = "") const {
    return run(objects, fmt::format(R"({} "see": {})", more, at(offset))).assessment.results[0];
  }

  Vec3 eyes = point_between_eyes(must(run_keys(R"("crew": [{"name": "a"}])")).assessment.stances[0].pose);
};

TEST_F(Vision, TheMarginIsTheAngleToTheEdge) {
  for (const double top : {-0.12, -0.05, -0.004, 0.004, 0.1}) {
    const std::string wall = box("wall", {0.001, 4, 1}, {0.6, 0, top - 0.5});
    const CheckResult result = see({2, 0, 0}, wall);
    EXPECT_NEAR(degrees(result.margin), -degrees(std::atan(top / 0.6)), 0.1);
    EXPECT_EQ(result.verdict, top < 0 ? Verdict::pass : Verdict::fail);
    EXPECT_EQ(result.blocking_part, 0);
    // An eye that rose by this much would just see it.
    EXPECT_NEAR(result.linear_margin.metres, -top * 2 / 1.4, 0.04 * std::abs(top) + 0.001);
    EXPECT_NEAR(degrees(run(wall, R"("over_nose": 3)").assessment.results[0].margin),
                -degrees(std::atan(top / 0.6)) - 3, 0.1);
  }
}

TEST_F(Vision, AnEyeDistanceHasItsMarginToTheNearerEndOfTheRange) {
  for (const auto& [distance, margin, cause] :
       {std::tuple{0.45, -0.05, "too near"}, {0.6, 0.1, ""}, {0.78, -0.03, "too far"}}) {
    const StudyRun done =
        run("", fmt::format(R"("eye_distance": {}, "within": ["500 mm", 0.75])", at(Vec3(0.8, 0, -0.6) * distance)));
    const CheckResult& result = done.assessment.results[0];
    EXPECT_NEAR(result.margin, margin, 1e-9);
    EXPECT_EQ(result.verdict, margin > 0 ? Verdict::pass : Verdict::fail);
    EXPECT_EQ(cause_text(done.world(), result), cause);
    EXPECT_EQ(requirement_text(done.compiled.checks[0], Units::millimetres), "500 mm to 750 mm from the eyes");
  }
  EXPECT_THAT(refusal(run_keys(R"("checks": [{"eye_distance": [0, 0, 0], "within": [500, 750]}])")),
              testing::HasSubstr("millimetres"));
}

TEST_F(Vision, AnEyeDistanceHoldsThroughTheTravelOfAMovingPart) {
  const std::string screen =
      box("screen", {0.02, 0.4, 0.3}, {0.6, 0, 0}, R"("sites": [{"name": "c", "position": [0, 0, 0]}],
    "moving_parts": [{"name": "arm", "slide": [1, 0, 0], "range": [-0.05, 0.4]}],)");
  EXPECT_NEAR(run(screen, R"("eye_distance": "screen.c", "within": [0.5, 0.75])").assessment.results[0].margin, -0.25,
              1e-6);
}

TEST(EyeDistance, TheSeatSlidesToTheMiddleOfTheRange) {
  const StudyRun run = must(run_keys(R"("objects": [{"name": "s", "position": [0, 0, 0.45],
    "seat": {"sit_point": [0, 0, 0], "knee_point": [0.4, 0, 0.03], "travel": {"x": [-0.3, 0.3]}}}],
    "crew": [{"name": "a", "seat": "s"}], "checks": [{"eye_distance": [0.9, 0, 1.2], "within": [0.6, 0.64]}])"));
  EXPECT_NEAR(run.assessment.results[0].margin, 0.02, 0.004);
}

TEST_F(Vision, GlassIsSeenThroughAndAHiddenWallIsNot) {
  EXPECT_EQ(see({2, 0, 0}, box("pane", {0.01, 2, 2}, {1, 0, 0}, R"("see_through": true,)")).verdict, Verdict::pass);
  EXPECT_EQ(see({2, 0, 0}, box("wall", {0.01, 2, 2}, {1, 0, 0}, R"("invisible": true,)")).cause, Cause::blocked);
  EXPECT_EQ(see({0.9, 0, 0}, box("wall", {0.01, 2, 2}, {1, 0, 0})).verdict, Verdict::pass);
  EXPECT_EQ(see({3, 0, -eyes.z() - 0.2}).blocking_part, floor_part);
  EXPECT_EQ(see({3, 0, -eyes.z()}).verdict, Verdict::pass);
}

TEST_F(Vision, AGapUnderThePanelIsNoViewOverTheNose) {
  EXPECT_EQ(run(box("panel", {0.01, 2, 0.2}, {0.8, 0, 0}), R"("over_nose": 11)").assessment.results[0].verdict,
            Verdict::fail);
}

TEST_F(Vision, AThingHidesItsOwnFarSideAndNotItsMiddle) {
  for (const double x : {-0.03, -0.025, 0.0, 0.025, 0.029, 0.03})
    for (const std::string_view terms : {"", R"("share": 90,)"}) {
      const std::string cube = box("d", Vec3::Constant(0.06), {0.7, 0, 0},
                                   fmt::format(R"("sites": [{{"name": "s", "position": [{}, 0, 0]}}],)", x));
      EXPECT_EQ(run(cube, fmt::format(R"({} "see": "d.s")", terms)).assessment.results[0].verdict,
                x > 0 ? Verdict::fail : Verdict::pass)
          << x << terms;
    }
}

TEST_F(Vision, WhatIsUnderACloseCoverIsMissedByTheCoversWidth) {
  const CheckResult result = see({0.6, 0.15, -0.2}, box("display", {0.01, 0.2, 0.2}, {0.605, 0.15, -0.2}) + "," +
                                                        box("cover", {0.002, 0.3, 0.3}, {0.598, 0.15, -0.2}));
  EXPECT_LT(degrees(result.margin), -8);
  EXPECT_LT(result.linear_margin.metres, -0.1);
}

TEST_F(Vision, EyesBehindAHeaderMustComeDown) {
  const std::string cab =
      box("header", {0.001, 2, 0.25}, {0.5, 0, 0.075}) + "," + box("roof", {2, 2, 0.01}, {0, 0, 0.2});
  const CheckResult result = run(cab, R"("over_nose": 8)").assessment.results[0];
  EXPECT_NEAR(degrees(result.margin), -degrees(std::atan(0.1)), 0.1);
  EXPECT_LT(result.linear_margin.body_gradient.z(), -0.9);
}

TEST_F(Vision, APostHidesFromOneEye) {
  const std::string post = box("post", {0.02, 0.03, 1}, {0.3, 0.03, 0});
  const CheckResult either = see({3, 0, 0}, post);
  EXPECT_EQ(either.verdict, Verdict::pass);
  EXPECT_FALSE(either.sighting->eyes[Side::left]);
  EXPECT_EQ(see({3, 0, 0}, post, R"("eyes": "both",)").verdict, Verdict::fail);
}

TEST_F(Vision, TheHeadTurnsOnlyIfItMustAndOnlySoFar) {
  const auto towards = [](double angle) { return about_z(radians(angle)) * Vec3(3, 0, 0); };
  EXPECT_FALSE(see(towards(20)).sighting->turns_head);
  EXPECT_TRUE(see(towards(80)).sighting->turns_head);
  EXPECT_EQ(see(towards(80)).verdict, Verdict::pass);
  EXPECT_EQ(see(towards(80), "", R"("turn": "eyes",)").cause, Cause::joint_limit);
  EXPECT_EQ(see(towards(178)).cause, Cause::joint_limit);
  EXPECT_NEAR(degrees(see(towards(110)).margin - see(towards(120)).margin), 10, 1);
}

TEST_F(Vision, OnesOwnBodyAndOtherCrewHide) {
  EXPECT_EQ(see({-0.12, 0, -1.2}).verdict, Verdict::fail);
  const StudyRun behind = run("", R"("see": )" + at({3, 0, -0.5}), R"(, {"name": "b", "position": [1.5, 0, 0]})");
  EXPECT_EQ(behind.world().name_of(behind.assessment.results[0].blocking_part), "b");
  EXPECT_EQ(behind.assessment.results[0].verdict, Verdict::fail);
}

TEST_F(Vision, AMirrorShowsWhatIsBehind) {
  const std::string mirror = box("mirror", {0.01, 0.2, 0.1}, {1, 0.5, 0});
  const auto in_mirror = [&](const Vec3& offset, const std::string& more = "") {
    return see(offset, mirror + more, R"("mirror": "mirror",)");
  };
  // Its image is at (4, 2, 0), through the mirror's middle.
  const CheckResult seen = in_mirror({-2, 2, 0});
  EXPECT_NEAR(degrees(seen.margin), degrees(std::atan(0.05 / std::hypot(1, 0.5))), 0.2);
  EXPECT_NEAR(seen.sighting->distance, std::hypot(4, 2), 0.05);
  EXPECT_EQ(in_mirror({-2, 2, 0.5}).sighting->limit, "mirror");
  EXPECT_EQ(in_mirror({-2, 2, 0.5}).verdict, Verdict::fail);
  EXPECT_EQ(in_mirror({-2, 2, 0}, "," + box("pillar", {0.2, 0.4, 1}, {-1, 1.5, 0})).blocking_part, 1);
}

/// A study of one flat part, "d/Screen", with corners at these offsets from `middle`.
CheckResult seeing_screen(const std::string& middle, const Vec3& right, const Vec3& up, std::string_view terms,
                          std::string_view more_objects = "") {
  const Scratch scratch;
  std::string mesh = "o Screen\n";
  for (const Vec3& corner : std::array<Vec3, 4>{-right - up, right - up, right + up, up - right})
    mesh += fmt::format("v {}\n", fmt::join(corner, " "));
  scratch.write("screen.obj", mesh + "f 1 2 3 4\n");
  const std::string keys = fmt::format(
      R"("objects": [{{"name": "d", "mesh": "screen.obj", "position": {}, "sites": [{{"name": "s", "part": "Screen"}}]}}{}],
      "crew": [{{"name": "a"}}], "checks": [{{{} "see": "d.s"}}])",
      middle, more_objects, terms);
  return must(run_keys(keys, scratch / "s.json")).assessment.results[0];
}

TEST_F(Vision, TheShareOfADisplayIsWhatTheHoodLeaves) {
  const auto with = [&](std::string_view terms, double hood_height = 0.12) {
    return seeing_screen(at({1, 0, 0}), {0, 0.1, 0}, {0, 0, 0.1}, terms,
                         "," + box("hood", {0.001, 1, 0.2}, {0.5, 0, hood_height}));
  };
  EXPECT_NEAR(*with("").sighting->share, 0.7, 0.02);
  EXPECT_NEAR(degrees(*with("").sighting->face_angle), 90, 1);
  EXPECT_EQ(with(R"("share": 65,)").verdict, Verdict::pass);
  EXPECT_EQ(with(R"("share": 75,)").verdict, Verdict::fail);
  EXPECT_EQ(with(R"("distance": [0.3, 0.9],)").cause, Cause::too_far);
  // With no share stated, half must show: 60% does, and 40% does not.
  EXPECT_EQ(with("", 0.11).verdict, Verdict::pass);
  EXPECT_EQ(with("", 0.09).verdict, Verdict::fail);
  EXPECT_EQ(with(R"("share": 30,)", 0.09).verdict, Verdict::pass);
}

TEST_F(Vision, TheWholeShareMustBeWithinTheEyesTurnAndTheViewingAngle) {
  const auto wide = [&](std::string_view terms) {
    return seeing_screen(at({0.4, 0, 0}), {0, 1, 0}, {0, 0, 0.02}, terms);
  };
  EXPECT_EQ(wide(R"("share": 100, "turn": "eyes",)").sighting->limit, "turn");
  EXPECT_EQ(wide(R"("share": 100, "turn": "eyes",)").verdict, Verdict::fail);
  EXPECT_EQ(wide(R"("share": 20, "turn": "eyes",)").verdict, Verdict::pass);
  EXPECT_NEAR(degrees(wide(R"("share": 100, "angle": 60,)").margin), degrees(std::atan(0.4)) - 60, 1);
  EXPECT_NEAR(degrees(wide(R"("share": 50, "angle": 60,)").margin), degrees(std::atan(0.8)) - 60, 1);
}

TEST_F(Vision, AGlimpseOfADisplaysNearestEdgeIsNoPass) {
  const CheckResult result = seeing_screen(at({1, 0, -0.2}), {0, 0.1, 0}, {0, 0, 0.1}, "",
                                           "," + box("yoke", {0.001, 1, 0.2}, {0.5, 0, -0.17}));
  EXPECT_EQ(result.verdict, Verdict::fail);
  EXPECT_EQ(result.blocking_part, 1);
}

TEST_F(Vision, AFlatPartIsNotSeenEdgeOn) {
  const auto below_by = [&](double drop) { return seeing_screen(at({1, 0, -drop}), {0, 0.05, 0}, {0.05, 0, 0}, ""); };
  EXPECT_EQ(below_by(0.02).verdict, Verdict::fail);
  EXPECT_EQ(below_by(0.2).verdict, Verdict::pass);
}

TEST_F(Vision, TheShareInAMirrorIsWhatItsFrameTakesIn) {
  // The image is 4 m from the eyes, where a mirror 0.1 m tall and 1 m away shows 0.4 m.
  const auto of_height = [&](double height) {
    return seeing_screen(at({-2, 2, 0}), {0, 0.1, 0}, {0, 0, height / 2}, R"("mirror": "mirror",)",
                         "," + box("mirror", {0.01, 0.2, 0.1}, {1, 0.5, 0}));
  };
  EXPECT_NEAR(*of_height(0.5).sighting->share, 0.8, 0.04);
  EXPECT_EQ(of_height(0.5).verdict, Verdict::pass);
  EXPECT_EQ(of_height(1.0).verdict, Verdict::fail);
  EXPECT_EQ(of_height(1.0).sighting->limit, "mirror");
}

TEST_F(Vision, TheOutsideViewHasTheWallWhereItIs) {
  const StudyRun walled = run(box("wall", {1, 0.01, 1}, {0, 0.5, 0}), R"("over_nose": 0)");
  const OutsideView view = outside_view(walled.assessment.stances[0], walled.world().layout->scene);
  for (int column = 0; column < OutsideView::columns; ++column) {
    const double azimuth = 180 - (column + 0.5) * OutsideView::step;
    if (std::abs(std::abs(azimuth - 90) - 45) < 4) continue;
    EXPECT_EQ(view.seen_by(OutsideView::rows / 2, column), std::abs(azimuth - 90) < 45 ? 0 : 2) << azimuth;
  }
}

}  // namespace
}  // namespace crewfit
