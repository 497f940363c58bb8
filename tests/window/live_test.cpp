#include <QLabel>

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

}  // namespace
}  // namespace crewfit
