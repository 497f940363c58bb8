#include <QComboBox>
#include <QLineEdit>

#include "app/gui/panels/start_page.h"
#include "reach/pose/poser.h"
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
  EXPECT_THAT(find<QLabel>("guide_text").text().toStdString(), HasSubstr("Step 7")) << "the guide follows the keys";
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

TEST_F(Window, ABareTwinOtterBecomesATrialsPdfInUnderSixtyActions) {
  SKIP_WITHOUT_SHARED_DATA();
  // The points are where a user would click. None is typed.
  const Vec3 yoke(3.622, 0.714, 0.275);
  const Vec3 left_pedal(4.127, 0.559, -0.265);
  const Vec3 right_pedal(4.127, 0.325, -0.265);
  const auto orbit = [&](const QPoint& by) { drag({20, 300}, QPoint(20, 300) + by); };
  expect_file_dialog(shared_data() / "cockpits/dhc-6-twin-otter/flightdeck.ac");
  expect_dialog([](QWidget& dialog) {
    choose(find_in(dialog, "Up"), "+y");
    choose(find_in(dialog, "Forward"), "-x");
    QTest::keyClick(&dialog, Qt::Key_Return);
  });
  press("Ctrl+I");
  press("5");
  press("X");
  orbit({-60, 50});
  click_button("Begin the step");
  click({3.25, 0.4, 0.0});
  click({2.995, 0.4, 0.35});
  ASSERT_THAT(names_of(session().layout().seats), testing::ElementsAre("Seats")) << session().refusal();
  type_in("Travel forward", "120");

  orbit({190, -20});
  click_button("Begin the step");
  for (const Vec3& control : {yoke, Vec3(3.427, 0.135, 0.782), Vec3(3.909, 0.198, 0.4906), Vec3(3.92, 0.1145, 0.1637)})
    click(control);
  press("V");
  click({3.94, 0.41, -0.19});
  press("H");
  press("C");
  click(left_pedal);
  click(right_pedal);
  ASSERT_THAT(names_of(study().objects[0].sites),
              testing::ElementsAre("Yoke1", "LHthrottle", "LHengFire", "Fuel.select", "LHpedal", "RHpedal"));
  click_button("Next");

  expect_dialog([](QWidget& dialog) {
    choose(find_in(dialog, "Sex"), "man");
    type_in(find_in(dialog, "Percentile"), "95");
  });
  click_button("Begin the step");
  click_button("Begin the step");
  for (const auto& [limb, control] :
       {std::pair{LimbId::left_hand, yoke}, {LimbId::left_foot, left_pedal}, {LimbId::right_foot, right_pedal}}) {
    const Poser poser = poser_of(run().assessment.stances[0], run().world().crew[0]);
    drag(pixel_of(poser.place_of(end_of(limb), posed(0), poser.held())), pixel_of(control), Qt::ControlModifier);
    photograph(*window, fmt::format("otter-{}", index_of(limb)));
  }
  EXPECT_EQ(run().assessment.frame.figures[0].holds.size(), 3U);
  click_button("Next");
  accept_dialog();
  click_button("Begin the step");
  ASSERT_EQ(run().compiled.checks.size(), 6U);
  EXPECT_TRUE(all_succeeded(run()));

  press("Esc");
  type_in("Sample", "12");
  click_button("Begin the step");
  std::filesystem::create_directory(scratch / "review");
  expect_file_dialog(scratch / "review");
  click_button("Save the report…");
  photograph(*window, "twin-otter");
  EXPECT_THAT(scratch.read("review/report.pdf"), testing::StartsWith("%PDF"));
  EXPECT_THAT(scratch.read("review/report.html"), HasSubstr("12 synthetic people"));
  EXPECT_LT(actions, 60);
}

}  // namespace
}  // namespace crewfit
