#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/text.h"
#include "study/assets/recordings.h"
#include "study/run/live_setup.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

constexpr std::string_view console = R"("objects": [
    {"name": "chair", "position": [2, 1, 0], "rotation": [0, 0, 90], "seat": {"sit_point": [0, 0, 0.42], "knee_point": [0.42, 0, 0.44]}},
    {"name": "pedal", "parent": "chair", "sites": [{"name": "left", "position": [0.8, 0.12, 0.1], "grip": "foot"}]},
    {"name": "panel", "box": [0.02, 1.2, 0.3], "position": [2, 1.65, 0.9], "rotation": [0, 0, 90],
     "sites": [{"name": "near", "position": [-0.011, -0.2, 0]}, {"name": "far", "position": [-0.011, -0.3, 0.9]}]}],
  "crew": [{"name": "a", "seat": "chair", "harness": "locked", "holding": {"left_foot": "pedal.left"}}],
  "checks": [{"reach": "panel.near", "limb": "right_hand"}, {"reach": "panel.far", "limb": "right_hand"}])";

TEST(SeatedSessions, AnOperatorWhoseChairIsElsewhereIsPutInTheSeatAndLogged) {
  const StudyRun run = must(run_keys(console));
  std::vector<SensorFrame> frames = demonstration_for(run, 0, 1.0);
  for (SensorFrame& frame : frames)
    for (std::optional<Transform>& place : frame.places)
      if (place) place->translation += Vec3(-0.12, 0.1, 0.05) * smooth_step(1.0, 2.2, frame.time);
  const TrackedMotion tracked = must(track_frames(frames, "", Reconstructor::Method::full, avatar_of(run, 0)));
  EXPECT_FALSE(tracked.shortfall);
  const Pose live = pose_of(tracked.body->skeleton, tracked.postures.back());
  for (const Joint joint : {Joint::humanoid_root, Joint::l_knee, Joint::l_midtarsal})
    EXPECT_LT((live[joint].translation - run.assessment.stances[0].pose[joint].translation).norm(), 0.015)
        << joint_names[joint];

  EXPECT_NEAR(live[Joint::r_ankle].translation.z(), run.assessment.stances[0].pose[Joint::r_ankle].translation.z(),
              0.005);

  SessionLog log = session_log_for(run, 0);
  for (std::size_t i = 0; i < tracked.times.size(); ++i) log.see(tracked.times[i], tracked.postures[i]);
  ASSERT_EQ(log.events().size(), 1);
  EXPECT_EQ(log.events()[0].what, "panel.near");
  EXPECT_NEAR(log.events()[0].time, 4.9, 0.3);
  ASSERT_EQ(log.misses().size(), 1);
  EXPECT_EQ(log.misses()[0].control, "panel.far");

  Posture punching = tracked.postures.back();
  set_limb(punching, LimbId::left_hand, {.root = about_y(radians(-90))});
  log.see(20, punching);
  log.see(20.1, punching);
  ASSERT_EQ(log.events().size(), 2);
  EXPECT_EQ(log.events()[1].kind, SessionLog::Event::Kind::bumped);
  EXPECT_EQ(log.events()[1].what, "panel");
}

TEST(SeatedSessions, StandingUpLeavesTheSeat) {
  const StudyRun run = must(run_keys(console));
  std::vector<SensorFrame> frames = demonstration_for(run, 0, 1.0);
  for (const SensorFrame& frame : std::vector(frames.rbegin(), frames.rend()))
    frames.push_back({frames.back().time + 1.0 / 120, frame.places});
  const TrackedMotion tracked = must(track_frames(frames, "", Reconstructor::Method::full, avatar_of(run, 0)));
  EXPECT_LT(
      (tracked.postures.back().world_from_root.translation - tracked.postures[60].world_from_root.translation).norm(),
      0.01);
}

TEST(SeatedSessions, TheCommandsSimulateAndLogOne) {
  const Scratch scratch;
  const std::string study = text_of(scratch.write("console.json", fmt::format(R"({{"crewfit": 1, {}}})", console)));
  const std::string table = text_of(scratch / "session.csv");
  ASSERT_EQ(run_crewfit({"simulate", "--study", study, "--out", table}).exit_status, 0);
  const ProcessOutcome tracked =
      run_crewfit({"track", "--source", "file:" + table, "--study", study, "--log", text_of(scratch / "log.csv")});
  EXPECT_THAT(tracked.output, testing::HasSubstr("panel.near, with the right hand"));
  EXPECT_THAT(scratch.read("log.csv"), testing::HasSubstr("\nmissed,,panel.far,,0."));
  EXPECT_EQ(run_crewfit({"track", "--source", "file:" + table, "--study", study, "--who", "b"}).exit_status, 2);

  // What was not measured is not called missed.
  EXPECT_THAT(run_crewfit({"track", "--source", "file:" + table, "--study", study, "--seconds", "3"}).output,
              testing::HasSubstr("incomplete: the operator has not sat"));
  const std::string whole = scratch.read("session.csv");
  std::string lost;
  for (const std::string_view row : split(whole, '\n'))
    if (row.find("right_hand") == std::string_view::npos || parse_number(split(row, ',')[0]) < 6)
      lost += fmt::format("{}\n", row);
  run_crewfit({"track", "--source", "file:" + text_of(scratch.write("lost.csv", lost)), "--study", study, "--log",
               text_of(scratch / "log.csv")});
  EXPECT_THAT(scratch.read("log.csv"), testing::AllOf(testing::HasSubstr("right_hand sensor was silent"),
                                                      testing::Not(testing::HasSubstr("missed"))));
}

}  // namespace
}  // namespace crewfit
