#include <QAction>

#include "app/gui/panels/tracks.h"
#include "tests/window/driver.h"

namespace crewfit {
namespace {

TEST_F(Window, TasksAreAddedByPointingAndThenPlayed) {
  start_window();
  const Path file = scratch.write("room.json", R"({"crewfit": 1,
      "objects": [{"name": "lamp", "sphere": 0.1, "position": [0.3, 0.45, 1], "sites": [{"name": "switch", "position": [-0.05, 0, 0]}]},
                  {"name": "chair", "use": "armchair.object.json"}],
      "crew": [{"name": "a", "body": {"sex": "female"}, "position": [1, -0.8, 0]}]})");
  window->open_file(file);
  settle();
  press("Shift+W");
  viewport().set_camera({{.target = {0.4, 0, 0.5}, .yaw = radians(30), .pitch = radians(50), .distance = 5}});
  click({1.2, 0.3, 0});
  press("Shift+S");
  click({0, 0, 0.42});
  press("Shift+R");
  click({0.25, 0.45, 1});
  press("Esc");
  const std::vector<TaskSpec> tasks = study().crew[0].tasks;
  ASSERT_EQ(tasks.size(), 3);
  EXPECT_LT((std::get<Vec3>(tasks[0].target) - Vec3(1.2, 0.3, 0)).norm(), 0.02);
  EXPECT_EQ(tasks[1].target, TargetSpec(Reference{"chair"}));
  EXPECT_EQ(tasks[2].target, TargetSpec(Reference{"lamp.switch"}));
  EXPECT_EQ(tasks[2].limb, LimbId::left_hand);
  EXPECT_TRUE(all_succeeded(run()));
  EXPECT_NEAR(session().view.time.value_or(0), run().timeline.seconds(), 1e-6);

  auto& tracks = dynamic_cast<Tracks&>(find("tracks"));
  QTest::mouseClick(&tracks, Qt::LeftButton, {}, tracks.bar_of(0, 2).center().toPoint());
  settle();
  const TaskOutcome reach = run().timeline.rows[0].outcomes[2];
  EXPECT_NEAR(session().view.time.value_or(0), (reach.start + reach.end) / 2, 0.05);
  click_button("Touch up here");
  type_in("Touch-up 1 abduction", "10");
  ASSERT_EQ(study().crew[0].tasks[2].touch_ups.size(), 1);
  EXPECT_NEAR(study().crew[0].tasks[2].touch_ups[0].phase, 0.5, 0.05);
  EXPECT_NEAR(degrees(std::ranges::max(run().timeline.rows[0].touch_ups.at(0).changes)), 10, 1e-6);

  viewport().setFocus();
  press("Space");
  EXPECT_TRUE(QTest::qWaitFor([&] { return session().view.time == run().timeline.seconds(); }, 20'000));
  press("Shift+Space");
  EXPECT_FALSE(session().view.time);

  expect_file_dialog(scratch / "room.bvh");
  press("Ctrl+E");
  press("Ctrl+S");
  run_crewfit({"export", text_of(file), "--out", text_of(scratch / "again.bvh")});
  EXPECT_TRUE(scratch.read("room.bvh") == scratch.read("again.bvh"));
  press("Del");
  EXPECT_EQ(study().crew[0].tasks.size(), 2);
}

TEST_F(Window, AShippedSeatIsAddedFromTheMenu) {
  start_window();
  press("Ctrl+N");
  window->findChild<QAction*>("Pilot seat")->trigger();
  settle();
  ASSERT_EQ(session().layout().seats.size(), 1);
  EXPECT_NEAR(degrees(session().layout().seats[0].seat.back_angle), 14, 1e-9);
}

TEST_F(Window, TheOperationsRoomOpensOnItsTimeline) {
  start_window();
  open_example("operations_room");
  auto& tracks = dynamic_cast<Tracks&>(find("tracks"));
  QTest::mouseClick(&tracks, Qt::LeftButton, {}, QPointF(tracks.x_of(9), tracks.bar_of(1, 0).center().y()).toPoint());
  settle();
  EXPECT_NEAR(session().view.time.value_or(0), 9, 0.1);
  EXPECT_EQ(session().view.person, "A2");
  viewport().set_camera({{.target = {-0.8, 0, 0.4}, .yaw = radians(125), .pitch = radians(33), .distance = 12.5}});
  photograph(*window, "timeline");
}

}  // namespace
}  // namespace crewfit
