#include <fmt/format.h>
#include <gmock/gmock.h>

#include "analysis/scores/observer.h"
#include "report/export/glb.h"
#include "report/wording/wording.h"
#include "study/assets/captures.h"
#include "study/keys/read_study.h"
#include "study/keys/write_study.h"
#include "tests/support/captures.h"
#include "tests/support/motion_audit.h"

namespace crewfit {
namespace {

using testing::HasSubstr;

class PlayingACapture : public testing::Test {
 protected:
  Result<StudyRun> run_tasks(std::string_view tasks, std::string_view more = "") const {
    return run_keys(
        fmt::format(R"("crew": [{{"name": "a", "body": {{"sex": "female", "percentile": 5}}, "tasks": [{}]}}]{})",
                    tasks, more),
        scratch / "study.json");
  }

  Scratch scratch;
  std::string file = text_of(scratch.write("take.bvh", format_bvh(made_capture())));
};

TEST_F(PlayingACapture, IsWalkedToSteppedIntoAndLeftWithoutAJump) {
  const StudyRun run = must(
      run_tasks(R"({"do": "play", "file": "take.bvh", "from": 1.2, "to": 2.5, "position": [1, 1, 0], "heading": 90},
                                         {"do": "walk", "to": [0, 3, 0]})",
                R"(, "checks": [{"reba": 4}])"));
  ASSERT_TRUE(all_succeeded(run));
  const double start = run.timeline.rows[0].plays.at(0).start;
  const Vec3 hips = run.timeline.figure_at(run.world(), 0, start + 1).posture.world_from_root.translation;
  EXPECT_NEAR(hips.x(), 1, 0.25);
  EXPECT_GT(hips.y(), 2);
  const Audit audit = audit_member(run, 0);
  EXPECT_THAT(audit.faults, testing::IsEmpty());
  EXPECT_LT(audit.longest_step, 0.025);
  const Observer observer(run.world(), run.timeline, 0);
  EXPECT_TRUE(observer.at(start + 0.55).is_walking);
  EXPECT_TRUE(observer.at(start + 0.55).known[Side::left].all());
  EXPECT_TRUE(observer.at(0.5).known[Side::left].none());
}

TEST_F(PlayingACapture, IsSteppedIntoAlikeOnAFloorOfAnyHeight) {
  const auto run_at = [&](double floor) {
    return must(run_keys(fmt::format(R"("floor": {0}, "crew": [{{"name": "a", "position": [0, 0, {0}],
        "tasks": [{{"do": "play", "file": "take.bvh", "from": 1.2, "to": 1.5}}]}}])",
                                     floor),
                         scratch / "study.json"));
  };
  const StudyRun level = run_at(0);
  for (const double floor : {-0.4, 3.0}) {
    const StudyRun other = run_at(floor);
    for (const double time : {0.2, 0.4, 0.6, 0.8}) {
      const auto ankle = [&](const StudyRun& run) {
        return pose_of(run.world().crew[0].body->skeleton,
                       run.timeline.figure_at(run.world(), 0, time).posture)[Joint::l_ankle]
            .translation.z();
      };
      EXPECT_NEAR(ankle(other) - floor, ankle(level), 1e-4);
    }
  }
}

TEST_F(PlayingACapture, FailsWhereItGoesThroughSomethingAndIsStillShown) {
  const StudyRun run =
      must(run_tasks(R"({"do": "play", "file": "take.bvh"})",
                     R"(, "objects": [{"name": "rail", "box": [0.01, 2, 0.01], "position": [1.5, 0, 1]}])"));
  const TaskOutcome& outcome = run.timeline.rows[0].outcomes[0];
  ASSERT_TRUE(outcome.failure);
  EXPECT_THAT(outcome_text(run, 0, 0, Units::millimetres), HasSubstr("blocked by rail"));
  EXPECT_GT(outcome.end, 5);
}

TEST_F(PlayingACapture, IsNotDoneInTheAirOrOutOfReachAndACutOffFileVouchesForNothing) {
  const auto failure_cause_in = [&](std::string_view task) {
    return must(run_tasks(task)).timeline.rows[0].outcomes[0].failure.value().cause;
  };
  EXPECT_EQ(failure_cause_in(R"({"do": "play", "file": "take.bvh", "position": [0, 0, 1], "blend": false})"),
            FailureCause::no_support);
  EXPECT_EQ(failure_cause_in(R"({"do": "play", "file": "take.bvh", "keep": "places", "units": 0.012})"),
            FailureCause::too_far);
  scratch.write("cut.bvh", scratch.read("take.bvh").substr(0, 100'000));
  EXPECT_EQ(must(run_tasks(R"({"do": "play", "file": "cut.bvh"})", R"(, "checks": [{"reba": 9}])"))
                .assessment.results[0]
                .verdict,
            Verdict::unsolved);
  EXPECT_THAT(refusal(run_tasks(R"({"do": "play", "file": "take.bvh", "joints": {"head": "l_wrist"}})")),
              HasSubstr("part of a limb"));
}

TEST_F(PlayingACapture, SomeoneSeatedKeepsTheirHipsAndLegsInTheirOwnSeat) {
  SKIP_WITHOUT_SHARED_DATA();
  const StudyRun run =
      must(run_keys(R"("objects": [{"name": "s", "use": "stool.object.json"}], "crew": [{"name": "a", "seat": "s",
      "tasks": [{"do": "play", "file": "14_31_sit_stepstool.bvh", "from": 3.5, "to": 5, "blend": false}]}])",
                    shared_data() / "motion/cmu/study.json"));
  EXPECT_TRUE(run.timeline.all_done());
  EXPECT_TRUE(Observer(run.world(), run.timeline, 0).at(1).is_seated);
  EXPECT_LT(largest_turn(run.timeline.figure_at(run.world(), 0, 1).posture, run.assessment.frame.figures[0].posture,
                         both_legs),
            1e-6);
}

TEST_F(PlayingACapture, IsSavedAsItWasReadAndBadKeysAreNamed) {
  const Study study = must(
      parse_study(R"({"crewfit": 1, "crew": [{"name": "a", "figure": "me.glb", "tasks": [{"do": "play", "file": "a.bvh",
      "from": 1, "to": 2, "loops": 3, "keep": "places", "position": [1, 2, 0], "heading": 90, "blend": false, "map": "m.json",
      "units": "in", "up": "+z", "joints": {"head": "Neck1"}}]}]})",
                  "study.json"));
  EXPECT_EQ(must(parse_study(format_study(study), "study.json")), study);
  EXPECT_THAT(refusal(run_tasks(R"({"do": "play", "file": "take.bvh", "from": 99})")), HasSubstr("lasts only"));
  EXPECT_THAT(refusal(run_tasks(R"({"do": "play", "file": "take.bvh", "joints": {"head": "skulbase"}})")),
              HasSubstr(R"(did you mean "skullbase")"));
}

TEST_F(PlayingACapture, TheCommandWritesEverySourceFrameAndTakesACorrectedMap) {
  Bvh fast = made_capture();
  fast.frame_seconds = 1.0 / 50;
  const std::string source = text_of(scratch.write("fast.bvh", format_bvh(fast)));
  for (const std::string_view out : {"a.bvh", "a.glb", "a.csv"})
    ASSERT_EQ(run_crewfit({"retarget", source, "--sex", "female", "--percentile", "5", "--out", text_of(scratch / out)})
                  .exit_status,
              0);
  EXPECT_EQ(std::ranges::count(scratch.read("a.csv"), '\n'), 1 + 96 * fast.frames.size());
  const Body body = make_body(Sex::female, 5.0);
  const Take take = retarget(must(read_performance(path_from_text(source))), body);
  for (const std::string_view out : {"a.bvh", "a.glb"}) {
    const Performance back = must(read_performance(scratch / out));
    ASSERT_EQ(back.bvh().frames.size(), fast.frames.size()) << out;
    EXPECT_NEAR(back.bvh().frame_seconds, 0.02, 1e-6);
    const std::vector<std::string> names = names_of(back.bvh().joints);
    for (std::size_t frame = 0; frame < fast.frames.size(); frame += 7)
      for (const Joint joint : {Joint::r_index3, Joint::l_metatarsal, Joint::skullbase}) {
        const auto index = static_cast<std::size_t>(std::ranges::find(names, joint_names[joint]) - names.begin());
        EXPECT_LT((back.pose_at(frame).at(index).translation -
                   pose_of(body.skeleton, take.postures[frame])[joint].translation)
                      .norm(),
                  0.001)
            << out;
      }
  }

  const std::string map = text_of(scratch / "map.json");
  ASSERT_EQ(run_crewfit({"retarget", source, "--save-map", map}).exit_status, 0);
  EXPECT_THAT(scratch.read("map.json"), HasSubstr(R"("left_elbow": "l_elbow")"));
  scratch.write("map.json", R"({"joints": {"head": "vc3"}})");
  ASSERT_EQ(run_crewfit({"retarget", source, "--map", map, "--save-map", map}).exit_status, 0);
  EXPECT_THAT(scratch.read("map.json"), HasSubstr(R"("head": "vc3")"));
}

TEST_F(PlayingACapture, ACutOffFilePlaysItsWholeFramesAndSaysSo) {
  const std::string whole = scratch.read("take.bvh");
  const ProcessOutcome outcome =
      run_crewfit({"retarget", text_of(scratch.write("cut.bvh", whole.substr(0, whole.size() / 2))), "--out",
                   text_of(scratch / "a.csv")});
  EXPECT_EQ(outcome.exit_status, 0);
  EXPECT_THAT(outcome.errors, testing::ContainsRegex("cut.bvh: line [0-9]+: the file is cut off"));
}

TEST_F(PlayingACapture, AnExportedManStandsInForASmallWoman) {
  const StudyRun man = must(run_keys(R"("crew": [{"name": "m"}])"));
  scratch.write("man.glb", must(format_glb(man)));
  const StudyRun run =
      must(run_keys(R"("crew": [{"name": "a", "body": {"sex": "female", "percentile": 5}, "figure": "man.glb",
                                                 "tasks": [{"do": "reach", "to": [0.6, -0.2, 0.6]}]}])",
                    scratch / "study.json"));
  const Figure figure = run.timeline.figure_at(run.world(), 0, run.timeline.seconds());
  const Box shown = bounds_of(shown_mesh(run, 0, figure));
  const Box own = bounds_of(figure_mesh(run, 0, figure));
  EXPECT_LT((shown.max() - own.max()).cwiseAbs().maxCoeff(), 0.04);
  EXPECT_LT((shown.min() - own.min()).cwiseAbs().maxCoeff(), 0.04);
  EXPECT_FALSE(shown.isApprox(own));
}

}  // namespace
}  // namespace crewfit
