#include <QComboBox>
#include <QLineEdit>

#include "app/gui/panels/start_page.h"
#include "tests/window/driver.h"

namespace crewfit {
namespace {

using testing::HasSubstr;

// The steps of docs/first-study.md, whose pictures come from here.
TEST_F(Window, AWholeStudyIsBuiltByMouseAndKeyboardAndRunsTheSameFromItsFile) {
  std::filesystem::copy(examples_folder() / "crane_cab/crane_cab.step", scratch / "crane_cab.step");
  const std::string empty = session().history().text();
  expect_file_dialog(scratch / "crane_cab.step");
  expect_dialog([](QWidget& dialog) {
    EXPECT_EQ(find_in<QComboBox>(dialog, "Units").currentText(), "mm");
    EXPECT_EQ(find_in<QComboBox>(dialog, "Up").currentText(), "+z");
    photograph(dialog, "tutorial-import");
    QTest::keyClick(&dialog, Qt::Key_Return);
  });
  press("Ctrl+I");
  ASSERT_EQ(study().objects.size(), 1U);
  EXPECT_FALSE(study().floor);

  click({0.9, 0.4, 1.66});
  ASSERT_EQ(session().selection().name, "Roof");
  press("H");
  press("S");
  click({0.25, -0.09, 0.432});
  click({-0.075, 0.1, 0.763});
  ASSERT_EQ(session().layout().seats.size(), 1U) << session().refusal();
  const PlacedSeat seat = session().layout().seats[0];
  EXPECT_LT((seat.world_from_seat * seat.seat.sit_point - Vec3(0, 0, 0.41)).norm(), 0.004);
  EXPECT_NEAR(degrees(seat.seat.back_angle), 12, 0.2);
  type_in("Travel back", "60");
  type_in("Travel forward", "80");
  photograph(*window, "tutorial-seat");

  press("C");
  click({0.37, 0.385, 0.68});
  click({0.7, -0.46, 0.589});
  click({0.69, -0.13, 0.07});
  ASSERT_THAT(names_of(study().objects[0].sites), testing::ElementsAre("LeftJoystick", "EmergencyStop", "Pedal#2"));
  type_in("Name", "right pedal");
  photograph(*window, "tutorial-controls");
  press("Esc");

  for (const auto& [sex, percentile] : {std::pair{"woman", "5"}, {"man", "95"}}) {
    expect_dialog([wanted = QString(sex), size = QString(percentile)](QWidget& dialog) {
      QTest::keyClicks(&find_in(dialog, "Name"), (size == "5" ? "small " : "large ") + wanted);
      choose(find_in(dialog, "Sex"), wanted);
      choose(find_in(dialog, "Harness"), "locked");
      find_in<QLineEdit>(dialog, "Percentile").setText(size);
      if (wanted == "woman") photograph(dialog, "tutorial-people");
      type_in(find_in(dialog, "Percentile"), size);
    });
    press("A");
  }
  ASSERT_THAT(names_of(study().crew), testing::ElementsAre("small woman", "large man"));
  accept_dialog();
  press("K");
  ASSERT_EQ(run().compiled.checks.size(), 6U);
  ASSERT_EQ(result_of(run(), "small woman", "EmergencyStop").verdict, Verdict::fail);
  click_row("checks", "EmergencyStop");
  press("1");
  ASSERT_EQ(viewport().list().dimensions.size(), 1U);
  EXPECT_THAT(viewport().list().dimensions[0].label, HasSubstr("short"));
  photograph(*window, "tutorial-miss");

  click_row("scene_tree", "small woman");
  choose("Harness", "unlocked");
  EXPECT_EQ(result_of(run(), "small woman", "EmergencyStop").verdict, Verdict::pass);
  press("Ctrl+Z");

  const std::string built = session().history().text();
  int steps = 0;
  for (; !session().history().undo_label().empty() && steps < 50; ++steps) press("Ctrl+Z");
  EXPECT_EQ(steps, 12);
  EXPECT_EQ(session().history().text(), empty);
  EXPECT_TRUE(viewport().list().markers.empty());
  for (int step = 0; step < steps; ++step) press("Ctrl+Y");
  EXPECT_EQ(session().history().text(), built);

  expect_file_dialog(scratch / "cab.json");
  press("Ctrl+S");
  EXPECT_FALSE(window->isWindowModified());
  EXPECT_THAT(scratch.read("cab.json"), HasSubstr(R"("file": "crane_cab.step")"));
  EXPECT_EQ(expect_margins_of(scratch / "cab.json"), 6);
  expect_file_dialog(scratch / "report.html");
  press("Ctrl+E");
  EXPECT_THAT(scratch.read("report.html"), HasSubstr("base64,iVBOR"));

  start_window();
  expect_file_dialog(scratch / "cab.json");
  press("Ctrl+O");
  EXPECT_EQ(session().history().text(), scratch.read("cab.json"));
  EXPECT_EQ(expect_margins_of(scratch / "cab.json"), 6);
}

}  // namespace
}  // namespace crewfit
