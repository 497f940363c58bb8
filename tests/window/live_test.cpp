#include <QLabel>

#include "tests/support/markers.h"
#include "tests/window/driver.h"

namespace crewfit {
namespace {

TEST_F(Window, OneClickStartsADemonstrationThatIsRecordedAndPosed) {
  start_window();
  window->open_file(
      scratch.write("room.json", R"({"crewfit": 1, "crew": [{"name": "a", "body": {"sex": "female", "percentile": 5}}],
      "objects": [{"name": "rail", "box": [0.05, 1, 0.05], "position": [0.7, 0, 0.9],
                   "sites": [{"name": "grip", "position": [-0.03, 0.3, 0]}]}]})"));
  settle();
  press("Ctrl+Shift+L");
  click_button("Record");
  expect_file_dialog(scratch / "session.csv");
  click_button("Demonstration");
  const auto says = [&](const char* words) {
    return QTest::qWaitFor([&] { return find<QLabel>("live status").text().contains(words); }, 60'000);
  };
  ASSERT_TRUE(says("Following an operator of 17"));
  ASSERT_TRUE(says("In reach: rail.grip"));
  ASSERT_TRUE(says("In rail"));

  EXPECT_GT(session().view.live_postures.at("a").world_from_root.translation.x(), 0.1);
  photograph(*window, "live");
  EXPECT_TRUE(QTest::qWaitFor([&] { return session().view.live_envelopes.size() == 2; }, 60'000));
  click_button("Keep posture");
  EXPECT_EQ(study().postures.at(0).name, "live");
  click_button("Fit the body");
  EXPECT_NEAR(study().crew[0].body.dimensions["stature"], 1.755, 0.02);
  EXPECT_TRUE(session().view.live_postures.empty());
  EXPECT_THAT(scratch.read("session.csv"), testing::HasSubstr(",left_hand,"));
}

TEST_F(Window, ASimulatedOperatorSitsInTheCessnaAndWorksThreeControls) {
  SKIP_WITHOUT_SHARED_DATA();
  std::filesystem::copy(source_folder() / "tests/field/cockpit.requirements.json", scratch / "");
  std::filesystem::copy(source_folder() / "tests/field/cessna_172.json", scratch / "");
  std::filesystem::create_directory(scratch / "cockpits");
  std::filesystem::copy(shared_data() / "cockpits/cessna-172p", scratch / "cockpits/cessna-172p");
  start_window();
  window->open_file(scratch / "cessna_172.json");
  settle();
  press("Ctrl+Shift+L");
  click_button("Demonstration");
  const auto status = [&] { return find<QLabel>("live status").text(); };
  for (const int count : {1, 2, 3}) {
    ASSERT_TRUE(QTest::qWaitFor(
        [&] { return status().section("Reached", 1).section("Missed", 0, 0).count(" s: ") >= count; }, 60'000));
    photograph(*window, "live-seat-" + std::to_string(count));
  }
  click_button("End");
  EXPECT_TRUE(status().startsWith("The session has ended."));
  expect_file_dialog(scratch / "log.csv");
  click_button("Save the log…");
  EXPECT_THAT(scratch.read("log.csv"), testing::HasSubstr(",c172p.throttle,right_hand"));
}

TEST_F(Window, ALoadIsMarkedOnTheTimelineOfAMarkerCapture) {
  scratch.write("trial.trc", as_trc(marked_motion().trial));
  start_window();
  window->open_file(scratch.write(
      "lift.json",
      R"({"crewfit": 1, "crew": [{"name": "a", "tasks": [{"do": "play", "file": "trial.trc", "blend": false}]}]})"));
  settle();
  session().select({.kind = Element::Kind::task, .name = "a"});
  settle();
  session().view.time = 1.0;
  click_button("Take a load here");
  session().view.time = 1.6;
  click_button("Let go here");
  type_in("Load, kg", "7");
  EXPECT_EQ(study().crew[0].tasks[0].play.loads, (std::vector<MarkedLoad>{{1.0, 1.6, 7.0}}));
  EXPECT_NEAR(run().appraisals[0].lifts.at(0).kilograms, 7, 1e-6);
  photograph(*window, "marked-load");
  click_button("Remove the load");
  EXPECT_TRUE(study().crew[0].tasks[0].play.loads.empty());
}

}  // namespace
}  // namespace crewfit
