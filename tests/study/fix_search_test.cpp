#include "study/fit/fix_search.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "report/wording/fix_wording.h"
#include "study/fit/search_sample.h"
#include "study/keys/read_study.h"
#include "study/keys/write_study.h"
#include "tests/support/files.h"
#include "tests/support/trials.h"

namespace crewfit {
namespace {

/// An upright panel whose face is at x = 0.62, with two 20 mm knobs at the far right of it.
Study panel_study(std::string_view changes, std::string_view objects = "", std::string_view checks = "") {
  return study_of(fmt::format(R"("objects": [
    {{"name": "seat", "position": [0, 0, 0.42], "seat": {{"sit_point": [0, 0, 0], "knee_point": [0.4, 0, 0.04], "back_angle": 10}}}},
    {{"name": "panel", "box": [0.04, 1.2, 0.3], "position": [0.64, -0.3, 0.95]}},
    {{"name": "a", "box": [0.02, 0.02, 0.02], "position": [0.61, -0.7, 0.95], "sites": [{{"name": "s", "position": [-0.01, 0, 0]}}]}},
    {{"name": "b", "box": [0.02, 0.02, 0.02], "position": [0.61, -0.8, 0.95], "sites": [{{"name": "s", "position": [-0.01, 0, 0]}}]}}{}],
    "crew": [{{"name": "m", "seat": "seat", "harness": "locked"}}], "checks": [{{"reach": "a.s"}}, {{"reach": "b.s"}}{}],
    "fit": {{"sample": 120, "target": 90, "changes": [{}]}})",
                              objects, checks, changes));
}

constexpr std::string_view both_free = R"({"name": "a", "move": "a", "on": "panel", "by": 0.6, "spacing": 0.04},
                                          {"name": "b", "move": "b", "on": "panel", "by": 0.6, "spacing": 0.04})";

DesignSpace space_of(const Study& study) {
  Assets assets;
  return must(DesignSpace::of(study, must(compile(study, assets)).world, 0, assets));
}

FitRun searched(const Study& study) {
  Assets assets;
  FitRun run = must(run_fit(study, assets));
  must(search_fix(run, assets));
  return run;
}

Box box_of(const ObjectSpec& object) { return {object.position - *object.box / 2, object.position + *object.box / 2}; }

TEST(DesignSpace, ThePlacesOnAPanelAreThoseThatBoxesGive) {
  const Study study =
      panel_study(R"({"name": "a", "move": "a", "on": "panel", "by": 0.3})",
                  R"(, {"name": "gauge", "box": [0.002, 0.1, 0.08], "position": [0.619, -0.55, 0.97]})");
  const std::vector<DesignValue> values = space_of(study).remedies()[0].values;
  const auto room_at = [&](const Vec3& shift) {
    const Box knob = box_of(study.objects[2]).translated(shift);
    const Box panel = box_of(study.objects[1]);
    double room =
        std::min((knob.min() - panel.min()).tail<2>().minCoeff(), (panel.max() - knob.max()).tail<2>().minCoeff());
    for (const std::size_t other : {3, 4}) {
      const Box box = box_of(study.objects[other]);
      room = std::min(room, (box.min() - knob.max()).cwiseMax(knob.min() - box.max()).tail<2>().maxCoeff() - 0.025);
    }
    return room;
  };
  for (const DesignValue& value : values) {
    ASSERT_NEAR(value.shift.x(), 0, 1e-5);
    ASSERT_LE(value.amount, 0.3 + 1e-9);
    ASSERT_GT(room_at(value.shift), -1e-5) << value.shift.transpose();
  }
  Random random(3);
  for (int i = 0; i < 300; ++i) {
    const Vec3 shift(0, random.uniform(-0.2, 0.2), random.uniform(-0.2, 0.2));
    const auto is_near = [&](const DesignValue& value) { return (value.shift - shift).norm() < 0.005; };
    EXPECT_TRUE(room_at(shift) < 0.016 || std::ranges::any_of(values, is_near)) << shift.transpose();
  }
}

TEST(DesignSpace, AControlFollowsATiltedPanelAndPassesNoThinWall) {
  Study study = panel_study(R"({"name": "a", "move": "a", "on": "panel", "by": 0.5})",
                            R"(, {"name": "wall", "box": [0.2, 0.0005, 1.4], "position": [0.6, -0.5013, 0.95]})");
  const Quat tilt = from_fixed_angles({0, radians(25), 0});
  for (ObjectSpec& object : std::span(study.objects).subspan(1))
    std::tie(object.position, object.rotation) = std::pair(Vec3(tilt * object.position), Vec3(0, radians(25), 0));
  const std::vector<DesignValue> values = space_of(study).remedies()[0].values;
  double furthest_left = 0.0;
  for (const DesignValue& value : values) {
    ASSERT_NEAR(value.shift.dot(tilt * Vec3::UnitX()), 0, 1e-4);
    furthest_left = std::max(furthest_left, value.shift.y());
  }
  EXPECT_THAT(furthest_left, testing::AllOf(testing::Gt(0.14), testing::Le(0.164)));
}

TEST(DesignSpace, MovesThatEachHaveRoomMayNotMeet) {
  const DesignSpace space = space_of(panel_study(
      R"({"name": "a", "move": "a", "along": [-1, 0, 0], "by": 0.2}, {"name": "c", "move": "c", "along": [0, 0, -1], "by": 0.2})",
      R"(, {"name": "c", "box": [0.01, 0.1, 0.1], "position": [0.41, -0.7, 1.15]})"));
  EXPECT_TRUE(space.stops().empty());
  EXPECT_TRUE(space.is_buildable({{0.2, {-0.2, 0, 0}}, {0.1, {0, 0, -0.1}}}));
  EXPECT_FALSE(space.is_buildable({{0.2, {-0.2, 0, 0}}, {0.2, {0, 0, -0.2}}}));
}

TEST(DesignSpace, ABossNeedsRoomWhereItsControlEndsUp) {
  const DesignSpace space = space_of(panel_study(
      R"({"name": "a", "move": "a", "on": "panel", "by": 0.3}, {"name": "boss", "move": "a", "off": "panel", "by": 0.2})",
      R"(, {"name": "glass", "box": [0.001, 0.1, 0.3], "position": [0.55, -0.5, 0.95]})"));
  const DesignValue boss = space.remedies()[1].values.back();
  EXPECT_LT((boss.shift - Vec3(-0.2, 0, 0)).norm(), 1e-6);
  EXPECT_TRUE(space.is_buildable({{0.1, {0, 0.1, 0}}, boss}));
  EXPECT_FALSE(space.is_buildable({{0.2, {0, 0.2, 0}}, boss}));
}

TEST(DesignSpace, APanelDoesNotBuryWhatStandsOnItAndNamesWhatItLeaves) {
  const DesignSpace space =
      space_of(panel_study(R"({"name": "p", "move": ["panel", "a", "b"], "along": [1, 0, 0], "by": [-0.1, 0.1]})",
                           R"(, {"name": "gauge", "box": [0.012, 0.1, 0.08], "position": [0.615, -0.3, 0.97]})"));
  ASSERT_EQ(space.stops().size(), 1);
  EXPECT_EQ(space.stops()[0].part, "gauge");
  EXPECT_EQ(std::ranges::min(space.remedies()[0].values, {}, &DesignValue::amount).amount, 0);
  EXPECT_THAT(space.left_behind({{0.05, {0.05, 0, 0}}}), testing::ElementsAre("gauge"));
  EXPECT_THAT(space.left_behind({{}}), testing::IsEmpty());
}

TEST(DesignSpace, ControlsThatMoveAlikeStillNeedTheirSpacing) {
  const DesignSpace space =
      space_of(panel_study(R"({"name": "a", "move": "a", "on": "panel", "by": 0.3, "spacing": 0.1},
                                                    {"name": "b", "move": "b", "on": "panel", "by": 0.3})"));
  const DesignValue left{0.2, {0, 0.2, 0}};
  EXPECT_TRUE(space.is_buildable({{}, {}}));
  EXPECT_TRUE(space.is_buildable({left, {}}));
  EXPECT_FALSE(space.is_buildable({left, left}));
}

TEST(DesignSpace, ALeverTakesItsHingeAlongAndHasRoomForItsThrow) {
  const auto deck_with = [](std::string_view moving_parts) {
    return must(parse_study(fmt::format(R"({{"crewfit": 1, "floor": null, "crew": [{{"name": "m"}}],
      "objects": [{{"name": "deck", "mesh": "flight_deck.obj", "sites": [{{"name": "brake", "part": "ParkingBrake"}}], "moving_parts": [{}]}}],
      "fit": {{"changes": [{{"name": "b", "move": "deck.brake", "on": "deck/Pedestal", "by": 0.1, "spacing": 0.01}}]}}}})",
                                        moving_parts),
                            source_folder() / "data/examples/flight_deck/a.json"));
  };
  const Study study = deck_with(
      R"({"name": "brake", "parts": "ParkingBrake", "hinge": {"point": [0.09, 0, 0.475], "axis": [0, 1, 0]}, "range": [0, 40]})");
  const auto furthest_forward = [](const Study& one) {
    return std::ranges::max(space_of(one).remedies()[0].values, {},
                            [](const DesignValue& value) { return value.shift.x(); });
  };
  // The handle is 45 mm up, so 40 degrees throw it 29 mm forward, towards the radios.
  EXPECT_NEAR(furthest_forward(deck_with("")).shift.x() - furthest_forward(study).shift.x(), 0.029, 0.008);
  Assets assets;
  const World moved = must(compile(changed_by(study, {{0.03, {0, 0.03, 0}}}), assets)).world;
  EXPECT_LT((moved.layout->movers.at(0).part->point - Vec3(0.09, 0.03, 0.475)).norm(), 1e-9);
}

TEST(DesignSpace, BadChangesAreRefused) {
  const auto refusal_of = [](const std::string& change) {
    const Result<Study> study =
        parse_study(R"({"crewfit": 1, "fit": {"changes": [{"name": "a", "move": "a", )" + change + "}]}}", "s.json");
    return refusal(study);
  };
  EXPECT_THAT(refusal_of(R"("by": 0.1)"), testing::HasSubstr(R"(give one of "along", "on" and "off")"));
  EXPECT_THAT(refusal_of(R"("by": 0.1, "on": "p", "along": [1, 0, 0])"), testing::HasSubstr("give one of"));
  EXPECT_THAT(refusal_of(R"("by": [-0.1, 0.1], "on": "p")"), testing::HasSubstr("only the furthest"));
  Assets assets;
  EXPECT_THAT(refusal(can_fix(panel_study(R"({"name": "a", "move": "a", "on": "b", "by": 0.1})"), assets)),
              testing::HasSubstr("a is not on b"));
  EXPECT_THAT(refusal(can_fix(panel_study(R"({"name": "a", "move": "a", "on": "panle", "by": 0.1})"), assets)),
              testing::HasSubstr(R"(did you mean "panel")"));
  EXPECT_THAT(refusal(can_fix(panel_study(R"({"name": "a", "move": "a.s", "on": "panel", "by": 0.1})"), assets)),
              testing::HasSubstr(R"(move "a" instead)"));
  Study of_women = panel_study(both_free);
  of_women.fit.women = 1.0;
  EXPECT_THAT(refusal(can_fix(of_women, assets)), testing::HasSubstr("nobody male is tried"));
  const Study study = panel_study(both_free);
  EXPECT_EQ(must(parse_study(format_study(study), study.file)), study);
}

TEST(FixSearch, KnobsMoveOnTheirPanelAndKeepTheirSpacing) {
  const FitRun run = searched(panel_study(both_free));
  EXPECT_LT(run.findings.passing.of[Sex::female].share, 0.1);
  EXPECT_TRUE(run.fix->best().meets_target);
  for (const TriedDesign& tried : run.fix->designs) {
    const std::vector<ObjectSpec>& objects = tried.study.objects;
    EXPECT_GE(box_of(objects[2]).exteriorDistance(box_of(objects[3])), 0.04 - 1e-6);
    for (const std::size_t knob : {2, 3}) EXPECT_NEAR(objects[knob].position.x(), 0.61, 1e-5);
    EXPECT_TRUE(tried.bosses.empty());
  }
  Study others = with_sample(run.fix->best().study, 400);
  others.fit.seed = 77;
  EXPECT_GT(fit_of(others).findings.passing.of[Sex::female].interval.high, 0.9);
}

TEST(FixSearch, AGroupMovesAsOne) {
  const FitRun run = searched(panel_study(R"({"name": "both", "move": ["a", "b"], "on": "panel", "by": 0.7})"));
  EXPECT_TRUE(run.fix->best().meets_target);
  const std::vector<ObjectSpec>& objects = run.fix->best().study.objects;
  EXPECT_LT((objects[2].position - objects[3].position - Vec3(0, 0.1, 0)).norm(), 1e-9);
}

TEST(FixSearch, AControlThatMustBeSeenEndsUpInSight) {
  // One screen hides the nearest places that are in reach, and one hood hides the knob where it stands.
  for (const std::string_view obstacle :
       {R"(, {"name": "screen", "box": [0.002, 0.26, 0.4], "position": [0.42, -0.2, 1.23]})",
        R"(, {"name": "hood", "box": [0.16, 0.8, 0.01], "position": [0.54, -0.5, 1.0]})"}) {
    Study study =
        panel_study(R"({"name": "a", "move": "a", "on": "panel", "by": 0.7})", obstacle, R"(, {"see": "a.s"})");
    study.checks.erase(study.checks.begin() + 1);
    const FitRun run = searched(with_sample(study, 60));
    EXPECT_TRUE(run.fix->best().meets_target) << obstacle;
    for (const TriedDesign& tried : std::span(run.fix->designs).subspan(1))
      for (const CheckFinding& finding : tried.failures)
        EXPECT_TRUE(finding.check != 1 || finding.failures < 6) << obstacle;
  }
}

TEST(FixSearch, WithTwoFreeValuesItComesWithinAPointOfAnExhaustiveSweep) {
  // The knob is far for the small, and its box is in the way of the knees of the large. So no place suits everyone.
  const Study study = study_of(R"("objects": [
    {"name": "seat", "position": [0, 0, 0.42], "seat": {"sit_point": [0, 0, 0], "knee_point": [0.4, 0, 0.04], "back_angle": 10}},
    {"name": "roof", "box": [2, 2, 0.02], "position": [0, 0, 1.36], "sites": [{"name": "s", "position": [0.42, -0.2, -0.01]}]},
    {"name": "box", "box": [0.1, 1, 0.6], "position": [0.76, 0, 0.6], "sites": [{"name": "s", "position": [-0.05, -0.2, 0.25]}]}],
    "crew": [{"name": "m", "seat": "seat", "harness": "locked"}],
    "checks": [{"reach": "roof.s"}, {"clear": "head", "by": 0.08}, {"reach": "box.s"}, {"clear": "knees", "by": 0.06}],
    "fit": {"sample": 600, "target": 99.9, "changes": [{"name": "roof", "move": "roof", "along": [0, 0, 1], "by": 0.16},
                                                     {"name": "box", "move": "box", "along": [-1, 0, 0], "by": [-0.06, 0.06]}]})");
  const FitRun run = searched(study);
  const auto least_share = [](const Shares& shares) {
    return std::min(shares.of[Sex::female].at_least, shares.of[Sex::male].at_least);
  };
  // The two do not interact, so each person's verdicts along each axis give the whole grid.
  std::array<std::vector<FitTrial>, 2> axes;
  for (int step = 0; step <= 24; ++step) {
    const double up = step * 0.16 / 24;
    const double back = step * 0.005 - 0.06;
    const FitTrial trial = fit_of(changed_by(study, {{up, {0, 0, up}}, {back, {-back, 0, 0}}})).trial;
    for (auto& axis : axes) axis.push_back(trial);
  }
  double best = 0.0;
  for (const FitTrial& roof : axes[0])
    for (const FitTrial& box : axes[1])
      best = std::max(best, least_share(shares_of(run.sampling(), [&](std::size_t i) {
                        const auto passes = [&](const FitTrial& trial, std::size_t check) {
                          return trial.fittings[i].summaries[check].verdict == Verdict::pass;
                        };
                        return passes(roof, 0) && passes(roof, 1) && passes(box, 2) && passes(box, 3) ? Verdict::pass
                                                                                                      : Verdict::fail;
                      })));
  EXPECT_THAT(best, testing::AllOf(testing::Gt(least_share(run.findings.passing) + 0.2), testing::Lt(0.999)));
  EXPECT_GE(least_share(run.fix->best().held_out), best - 0.01);
  EXPECT_FALSE(run.fix->best().meets_target);
  EXPECT_THAT(fix_lines(run, Units::millimetres), testing::Contains(testing::HasSubstr("still fail")));
}

TEST(SearchSample, ItHasNobodyWhoConfirmsAndItsWeightsGiveThePopulation) {
  Assets assets;
  const FitRun drawn = must(prepare_fit(with_sample(panel_study(""), 1000), assets));
  const SearchSample sample = must(search_sample(drawn, assets));
  for (const Participant& person : sample.people)
    ASSERT_EQ(std::ranges::count(drawn.roster.people, person.dimensions, &Participant::dimensions), 0);
  // ANSUR II's women have a 5th percentile of 1,525 mm.
  const Share short_women = shares_of({sample.people}, [&](std::size_t i) {
                              return sample.people[i].dimensions["stature"] < 1.525 ? Verdict::pass : Verdict::fail;
                            }).of[Sex::female];
  EXPECT_NEAR(short_women.share, 0.05, 0.012);
  EXPECT_GT(short_women.count, short_women.people / 8);

  const Scratch scratch;
  std::string rows = "subject,sex,stature\n";
  for (int i = 0; i < 300; ++i) rows += fmt::format("{},{},{}\n", i, i % 3 == 0 ? "F" : "M", 1550 + i * 7 % 300);
  Study study = panel_study("");
  study.fit.sample = 0;
  study.fit.surveys = {{text_of(scratch.write("crew.csv", rows))}};
  const SearchSample half = must(search_sample(must(prepare_fit(study, assets)), assets));
  EXPECT_EQ(std::ranges::count(half.is_held_out, true), 150);
  for (const Participant& person : half.people) EXPECT_FALSE(half.is_held_out[std::stoul(person.id)]);
}

}  // namespace
}  // namespace crewfit
