#include <QLabel>
#include <QListWidget>

#include "tests/support/handling.h"
#include "tests/window/driver.h"

namespace crewfit {
namespace {

bool shows(QWidget& window, const QString& text) {
  return std::ranges::any_of(window.findChildren<QLabel*>(),
                             [&](const QLabel* label) { return label->isVisible() && label->text().contains(text); });
}

TEST_F(Window, AnObjectComesFromTheLibraryAndIsTried) {
  start_window();
  window->open_file(scratch.write("room.json", R"({"crewfit": 1, "crew": [{"name": "a"}]})"));
  settle();
  expect_dialog([](QWidget& dialog) {
    auto& list = find_in<QListWidget>(dialog, "library");
    list.setCurrentItem(list.findItems("drawer", Qt::MatchExactly).at(0));
    photograph(dialog, "library");
    QTest::keyClick(&dialog, Qt::Key_Return);
  });
  press("Ctrl+L");
  click_button("Try: open");
  EXPECT_TRUE(all_succeeded(run()));
  EXPECT_TRUE(shows(*window, "Left in the state: open"));
}

TEST_F(Window, AHammerIsGotByPointingAndTheChoiceIsExplained) {
  start_window();
  window->open_file(scratch.write(
      "bench.json",
      R"({"crewfit": 1, "crew": [{"name": "a"}], "objects": [)" + std::string(plain_table) +
          R"(, {"name": "hammer", "use": "hammer.object.json", "position": [0.52, -0.1, 0.85], "rotation": [0, 0, 50]}]})"));
  settle();
  viewport().set_camera({{.target = {0.35, 0, 1.1}, .yaw = radians(-40), .pitch = radians(22), .distance = 2.8}});
  press("Shift+G");
  click({0.52, -0.1, 0.87}, Qt::ShiftModifier);
  EXPECT_EQ(reasoning_of(run()).grasp, "adducted_thumb");
  EXPECT_TRUE(shows(*window, "dominant hand"));
  photograph(*window, "reasoning");
  press("Shift+D");
  click({0.5, 0.3, 0.85});
  ASSERT_EQ(study().crew[0].tasks.size(), 2);
  EXPECT_TRUE(all_succeeded(run()));
}

TEST_F(Window, ASmartObjectIsMadeTriedAndSaved) {
  start_window();
  window->open_file(
      scratch.write("bench.json", R"({"crewfit": 1, "crew": [{"name": "a"}], "objects": [{"name": "slider",
      "cylinder": [0.03, 0.14], "position": [0.4, -0.2, 1.1], "sites": [{"name": "grip", "position": [0, 0, 0], "grip": "hand"}]}]})"));
  settle();
  click_row("scene_tree", "slider");
  click_button("Add a slide");
  click_button("Add a state");
  click_button("Add an interaction");
  choose("Category", "control");
  photograph(*window, "making");
  expect_file_dialog(scratch / "slider.object.json");
  click_button("Save as a smart object…");
  click_button("Try: open");
  EXPECT_TRUE(all_succeeded(run()));
  const StudyRun other =
      must(run_keys(R"("objects": [{"name": "it", "use": "slider.object.json", "position": [0.4, 0.2, 1.1]}],
      "crew": [{"name": "b", "tasks": [{"do": "open", "object": "it"}]}])",
                    scratch / "other.json"));
  EXPECT_TRUE(all_succeeded(other));
  EXPECT_EQ(reasoning_of(other).state, "open");
}

}  // namespace
}  // namespace crewfit
