#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "core/base/parallel.h"
#include "core/io/json_reader.h"
#include "core/io/point_table.h"
#include "report/results/results.h"
#include "report/results/volume_output.h"
#include "study/edit/element.h"
#include "study/keys/read_study.h"
#include "study/keys/write_study.h"
#include "tests/support/files.h"
#include "tests/support/grips.h"
#include "tests/support/handling.h"
#include "tests/support/motion_audit.h"
#include "tests/support/volumes.h"

namespace crewfit {
namespace {

using testing::HasSubstr;

constexpr std::string_view desk = R"("objects": [{"name": "s", "use": "pilot_seat.object.json"},
    {"name": "t", "use": "pilot_seat.object.json", "position": [0, -0.9, 0]},
    {"name": "panel", "box": [0.01, 2.4, 0.8], "position": [0.42, -0.4, 1.05]}],
    "crew": [{"name": "a", "seat": "s", "harness": "locked"}, {"name": "b", "seat": "t", "harness": "locked"}])";

Volumes made_from(const StudyRun& run) {
  return VolumeMaker(run.world(), run.assessment.frame, run.compiled.volumes).make_all();
}

StudyRun at_the_desk(std::string_view volumes) {
  return must(run_keys(fmt::format(R"({}, "volumes": [{}])", desk, volumes)));
}

TEST(Strategies, TheCheapestThatGetsThereIsChosen) {
  const StudyRun run = run_standing(false);
  std::vector<Strategy> standing = shipped_strategies();
  std::erase_if(standing, [](const Strategy& one) { return one.is_seated == true; });
  const ReachSampler sampler(run.assessment.stances[0], standing, {});
  const auto strategy_at = [&](const Vec3& point) {
    const Probe probe = sampler.cheapest_at(point);
    return probe.sample.is_inside ? probe.strategy->name : "none";
  };
  double top = 1.8;
  while (strategy_at({0.08, -0.17, top}) != "tiptoe" && top < 2.5) top += 0.01;
  EXPECT_NEAR(top, run.world().crew[0].body->dimensions["stature"] * 1.28, 0.08);
  EXPECT_EQ(strategy_at({0.5, -0.2, 1.2}), "upper_body");
  EXPECT_EQ(strategy_at({0.4, -0.2, 0.2}), "whole_body");
  EXPECT_EQ(strategy_at({1.5, -0.2, 1.1}), "step");
  EXPECT_EQ(strategy_at({2.5, -0.2, 1.1}), "none");
}

TEST(Strategies, AReachTaskRisesOnItsToesOrStepsByItself) {
  const std::string_view woman = R"("body": {"sex": "female"})";
  const StudyRun run = handle(
      {},
      R"({"do": "reach", "to": [0.1, -0.17, 2.17]}, {"do": "reach", "to": [0.6, -0.2, 0.05]}, {"do": "reach", "to": [1.5, -0.2, 1.1]})",
      woman);
  ASSERT_EQ(failures(run), "");
  EXPECT_THAT(run.timeline.rows[0].strategies,
              testing::ElementsAre(std::pair(0, "tiptoe"), std::pair(1, "crouch"), std::pair(2, "step")));
  const Audit audit = audit_member(run, 0);
  EXPECT_THAT(audit.faults, testing::IsEmpty());
  // A sole's skin creeps as it bends in a deep crouch, so there it is the ball's joint that must stay.
  const auto ball_at = [&](double time) {
    return Vec3(pose_of(run.world().crew[0].body->skeleton,
                        run.timeline.figure_at(run.world(), 0, time).posture)[Joint::l_midtarsal]
                    .translation);
  };
  const auto clips = run.timeline.rows[0].track.clips();
  const double walks = std::ranges::find(clips, below_the_head, &Clip::channels)->start;
  ASSERT_GT(walks, run.timeline.rows[0].outcomes[1].end);
  for (int tick = 0; tick < 240 * walks; ++tick) ASSERT_LT((ball_at(tick / 240.0) - ball_at(0)).norm(), 0.003) << tick;
  EXPECT_LT(audit_member(run, 0, walks).foot_slide, 0.005);
  EXPECT_LT(audit.longest_step, 0.02);
  EXPECT_NE(failure_cause_of(handle({}, R"({"do": "reach", "to": [1.5, -0.2, 1.1], "walk": false})", woman)),
            FailureCause::none);
}

TEST(Strategies, OneMayStartFromLyingDown) {
  const Volumes made = made_from(must(run_keys(R"("crew": [{"name": "a"}],
      "postures": [{"name": "supine", "pelvis": {"lean_forward": -90}, "left_knee": {"flexion": 0}, "right_knee": {"flexion": 0}}],
      "strategies": [{"name": "lying", "posture": "supine", "moves": ["shoulders"]}],
      "volumes": [{"name": "v", "who": "a", "strategy": "lying", "depth": 4}])")));
  EXPECT_TRUE(made[0]->tree.contains({-0.45, -0.2, 0.7}));
  EXPECT_FALSE(made[0]->tree.contains({-0.45, -0.2, 1.1}));
}

TEST(Volumes, APanelCastsAShadowAndTermsShrinkIt) {
  const Volumes made = made_from(at_the_desk(
      R"({"name": "plain", "who": "a", "depth": 4}, {"name": "open", "who": "a", "depth": 4, "obstacles": false},
      {"name": "laden", "who": "a", "depth": 4, "load": 6}, {"name": "long", "who": "a", "depth": 4, "load": 6, "seconds": 60},
      {"name": "up", "who": "a", "depth": 3, "direction": [0, 0, 1]}, {"name": "both", "who": "a", "depth": 3, "limb": "both_hands"},
      {"name": "fist", "who": "a", "depth": 4, "grip": "hand"},
      {"name": "foot", "who": "a", "depth": 4, "limb": "left_foot"}, {"name": "knee", "who": "a", "depth": 4, "limb": "left_knee"})"));
  EXPECT_FALSE(made[0]->tree.contains({0.5, -0.2, 1.0}));
  EXPECT_TRUE(made[1]->tree.contains({0.5, -0.2, 1.0}));
  for (const auto& [less, more] : {std::pair{0U, 1U}, {3U, 2U}, {4U, 0U}, {5U, 0U}, {6U, 0U}, {8U, 7U}}) {
    EXPECT_GT(made[less]->tree.volume(), 0.002) << made[less]->request.name;
    EXPECT_LT(made[less]->tree.volume(), 0.95 * made[more]->tree.volume()) << made[less]->request.name;
  }
  EXPECT_LT(made[0]->tree.effort({0.15, -0.25, 0.7}), made[0]->tree.effort({0, -0.3, 1.5}) - 0.3);
}

TEST(Volumes, CombineAsSetsDo) {
  const Volumes made = made_from(
      at_the_desk(R"({"name": "a", "who": "a", "depth": 4}, {"name": "b", "who": "b", "limb": "left_hand", "depth": 4},
      {"name": "either", "union": ["a", "b"]}, {"name": "both", "intersection": ["a", "b"], "on": ["panel"]}, {"name": "only", "difference": ["a", "b"]})"));
  const auto size = [&](std::size_t i) { return made[i]->tree.volume(); };
  EXPECT_NEAR(size(2) + size(3), size(0) + size(1), 0.02 * size(2));
  EXPECT_NEAR(size(4) + size(3), size(0), 0.02 * size(0));
  const SurfaceMap::Place best = best_places(made[3]->map).at(0);
  EXPECT_NEAR(best.point.y(), -0.45, 0.06);
  const StudyRun checked =
      must(run_keys(fmt::format(R"({}, "checks": [{{"name": "c", "who": "a", "reach": [0.412, {}, {}]}}])", desk,
                                best.point.y(), best.point.z())));
  EXPECT_TRUE(checked.assessment.all_passed());
}

TEST(Volumes, APaintedShareIsThatOfPeopleCheckedOneByOne) {
  const StudyRun run = at_the_desk(
      R"({"name": "v", "who": "a", "depth": 0, "people": {"sample": 20, "sex": "female"}, "on": ["panel"], "spacing": 0.1})");
  const std::vector<SurfaceMap::Place> places = made_from(run)[0]->map.places;
  const SurfaceMap::Place& middling =
      *std::ranges::min_element(places, {}, [](const SurfaceMap::Place& place) { return std::abs(place.share - 0.5); });
  std::string crew;
  for (int i = 1; i <= 20; ++i)
    crew += fmt::format(
        R"({}{{"name": "p{}", "seat": "s", "seat_position": [0, 0], "harness": "locked", "body": {{"sex": "female", "synthetic": {}}}}})",
        i > 1 ? "," : "", i, i);
  const StudyRun each = must(run_keys(fmt::format(R"({}"crew": [{}], "checks": [{{"reach": [{}, {}, {}]}}])",
                                                  desk.substr(0, desk.find("\"crew")), crew, middling.point.x() - 0.003,
                                                  middling.point.y(), middling.point.z())));

  EXPECT_NEAR(middling.share, 0.5, 0.3);
  EXPECT_NEAR(
      static_cast<double>(std::ranges::count(each.assessment.results, Verdict::pass, &CheckResult::verdict)) / 20,
      middling.share, 0.101);
}

TEST(Volumes, FewerPlacesAreReachedByMorePeopleOnAnyNumberOfThreads) {
  const StudyRun run = at_the_desk(
      R"({"name": "most", "who": "a", "depth": 3, "quick": true, "people": {"sample": 6, "share": 90}, "on": ["panel"]},
      {"name": "few", "who": "a", "depth": 3, "quick": true, "people": {"sample": 6, "share": 10}}, {"name": "one", "who": "a", "depth": 3})");
  const Volumes made = made_from(run);
  EXPECT_LT(made[0]->tree.volume(), 0.8 * made[1]->tree.volume());
  with_threads(1, [&] { EXPECT_EQ(format_results(run, made_from(run)), format_results(run, made)); });
}

TEST(Volumes, AnEmptyOneSaysWhy) {
  const StudyRun run = at_the_desk(R"({"name": "far", "who": "a", "box": {"from": [5, 5, 5], "to": [6, 6, 6]}},
      {"name": "heavy", "who": "a", "depth": 3, "load": 200, "seconds": 3600}, {"name": "behind", "who": "a", "depth": 3, "box": {"from": [0.45, -0.3, 0.9], "to": [0.5, -0.1, 1.1]}})");
  const Volumes made = made_from(run);
  EXPECT_EQ(size_text(run.world(), *made[0]), "empty: the box is out of reach");
  EXPECT_THAT(size_text(run.world(), *made[1]), HasSubstr("cannot be held"));
  EXPECT_EQ(size_text(run.world(), *made[2]), "empty: blocked by panel");
}

TEST(Volumes, FaultsAreRefusedBeforeWorkStarts) {
  for (const auto& [keys, cause] :
       std::vector<std::pair<std::string, std::string>>{{R"("who": "a", "depth": 10)", "GB of memory"},
                                                        {R"("who": "a", "people": {"sample": 50000})", "50000 people"},
                                                        {R"("who": "a", "strategy": "crouch")", "seated_upright"},
                                                        {R"("who": "a", "strategy": "seated_leen")", "seated_lean"},
                                                        {R"("union": ["v", "v"])", "no earlier volume"},
                                                        {R"("who": "a", "limb": "left_foot", "load": 1)", "for hands"},
                                                        {R"("who": "a", "on": ["pannel"])", "panel"}})
    EXPECT_THAT(refusal(run_keys(fmt::format(R"({}, "volumes": [{{"name": "v", {}}}])", desk, keys))),
                HasSubstr(cause));
  EXPECT_THAT(refusal(run_keys(R"("strategies": [{"name": "x", "extends": "x"}])")), HasSubstr("no earlier strategy"));
}

TEST(Volumes, AreSavedWholeAndFollowTheirPeople) {
  Study study = must(parse_study(
      fmt::format(
          R"({{"crewfit": 1, {}, "strategies": [{{"name": "x", "extends": "tiptoe", "crouch": 0.1}}], "volumes": [
      {{"name": "v", "who": "a", "limb": "both_hands", "grip": "hand", "apart": 0.3, "direction": [1, 0, 0], "load": 2, "seconds": 5, "obstacles": false,
        "people": {{"sample": 9, "share": 50, "seed": 3, "sex": "male"}}, "depth": 3, "box": {{"from": [0, 0, 0], "to": [1, 1, 1]}}, "colour": "#102030", "on": ["panel"], "spacing": 0.1}},
      {{"name": "w", "who": "b"}}, {{"name": "u", "difference": ["v", "w"]}}]}})",
          desk),
      "study.json"));
  EXPECT_EQ(must(parse_study(format_study(study), "study.json")), study);
  must(rename(study, {Element::Kind::member, "a"}, "c"));
  EXPECT_EQ(study.volumes[0].who.text, "c");
  must(remove(study, {Element::Kind::member, "b"}));
  EXPECT_THAT(names_of(study.volumes), testing::ElementsAre("v"));
}

TEST(ReachCommand, NoCrowdOrCombinationReachesIntoABlockSmallerThanACell) {
  const Scratch scratch;
  const Path study = scratch.write("study.json", R"({"crewfit": 1, "objects": [
    {"name": "s", "position": [0, 0, 0.42], "seat": {"sit_point": [0, 0, 0], "knee_point": [0.4, 0, 0]}},
    {"name": "block", "box": [0.06, 0.06, 0.06], "position": [0.35, 0, 1.15]}],
    "crew": [{"name": "a", "seat": "s", "harness": "locked"}], "volumes": [
    {"name": "right", "who": "a", "depth": 3, "quick": true},
    {"name": "left", "who": "a", "limb": "left_hand", "depth": 3, "quick": true},
    {"name": "crowd", "who": "a", "people": {"sample": 2}, "depth": 3, "quick": true},
    {"name": "both", "intersection": ["right", "left"], "depth": 3}, {"name": "either", "union": ["right", "left"], "depth": 3},
    {"name": "only", "difference": ["right", "left"], "depth": 3}]})");
  const Path points = scratch.write("points.csv", "x,y,z\n0.35,0,1.15\n0.3,0,0.9\n0.1,-0.75,0.95\n");
  const auto reached = [&](const std::string& volume) {
    const Json json = must(parse_json(
        run_crewfit({"reach", text_of(study), "--volume", volume, "--points", text_of(points), "--json"}).output,
        "output"));
    std::optional<Error> error;
    const JsonReader in(json, error);
    std::string marks;
    for (const JsonReader& point : in["reachable"].elements()) marks += point.boolean() ? '+' : '-';
    return marks;
  };
  EXPECT_EQ(reached("crowd"), "-++");
  EXPECT_EQ(reached("both"), "-+-");
  EXPECT_EQ(reached("either"), "-++");
  EXPECT_EQ(reached("only"), "--+");
}

TEST(ReachCommand, AnswersForPointsAndWritesMeshes) {
  const Scratch scratch;
  const std::string study = text_of(scratch.write("study.json", fmt::format(R"({{"crewfit": 1, {}}})", desk)));
  const std::string points =
      text_of(scratch.write("points.csv", "label;Z;Y;X\r\nnear;0,9;-0,2;0,3\r\nbehind;1;-0,2;0,5\r\n"));
  for (const std::string_view name : {"v.stl", "v.obj", "v.glb"}) {
    const ProcessOutcome outcome =
        run_crewfit({"reach", study, "--who", "a", "--limb", "right_hand", "--depth", "4", "--quick", "--points",
                     points, "--out", text_of(scratch / name), "--json"});
    const Json json = must(parse_json(outcome.output, "output"));
    std::optional<Error> error;
    const JsonReader in(json, error);
    EXPECT_NEAR(in["volume"].number(), 1.2, 0.2);
    EXPECT_TRUE(in["reachable"].elements().at(0).boolean());
    EXPECT_FALSE(in["reachable"].elements().at(1).boolean());
    EXPECT_THAT(run_crewfit({"inspect", text_of(scratch / name), "--json"}).output, HasSubstr("triangles"));
  }
  EXPECT_THAT(refusal(read_points(scratch.write("bad.csv", "x,y,z\n1,2,3\n1,two,3\n"))), HasSubstr("line 3"));
}

}  // namespace
}  // namespace crewfit
