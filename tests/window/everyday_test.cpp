#include <QComboBox>
#include <QLabel>

#include "app/gui/fit/fit_panel.h"
#include "app/gui/view/session_view.h"
#include "study/edit/additions.h"
#include "tests/window/driver.h"

namespace crewfit {
namespace {

using testing::HasSubstr;

TEST_F(Window, AHandThatIsDroppedOnABareLeverGripsItAndTheFeetKeepTheirPedals) {
  open_example();
  const Vec3 lever = result_of(run(), "captain", "thrust lever").target;
  session().edit("Unmark", [](Study& study) {
    for (const char* const site : {"thrust_left", "thrust_right"})
      must(remove(study, {Element::Kind::site, site, "deck"}));
  });
  session().select({Element::Kind::member, "captain"});
  viewport().set_camera({{.target = {0.4, 0.3, 0.7}, .yaw = radians(-70), .pitch = radians(50), .distance = 2.2}});
  viewport().setFocus();
  press("P");
  drag(pixel_of(posed(0)[Joint::r_wrist].translation), pixel_of(lever), Qt::ControlModifier);
  EXPECT_THAT(study().objects[0].sites.back().name, testing::StartsWith("Thrust"));
  const Figure& figure = run().assessment.frame.figures[0];
  ASSERT_EQ(figure.holds.size(), 4);
  EXPECT_EQ(figure.hold_of(LimbId::right_hand)->grip, Grip::hand);

  click_row("checks", "landing gear");
  EXPECT_EQ(viewport().tool_kind(), ToolKind::select);
  EXPECT_THAT(viewport().list().dimensions.at(0).label, HasSubstr("short"));
}

TEST_F(Window, AFailedTaskShowsWhereItStopped) {
  window->open_file(scratch.write("high.json", R"({"crewfit": 1,
    "objects": [{"name": "wall", "box": [0.02, 2, 2.4], "position": [0.35, 0, 1.2]}],
    "crew": [{"name": "a", "tasks": [{"do": "wait", "seconds": 1}, {"do": "reach", "to": [0.5, -0.2, 1.5]}]}]})"));
  settle();
  const TaskOutcome outcome = run().timeline.rows[0].outcomes[1];
  ASSERT_TRUE(outcome.failure && outcome.failure->posture);
  auto& rows = find<QTreeWidget>("checks");
  click_row("checks", rows.topLevelItem(0)->child(1)->text(0));
  EXPECT_EQ(session().selection().kind, Element::Kind::task);
  const Pose pose =
      pose_of(run().world().crew[0].body->skeleton, session().builder().posture_of(0, view_options_of(session())));
  EXPECT_GT(pose[Joint::r_wrist].translation.z(), 1.2);
  photograph(*window, "failed-task");
}

TEST_F(Window, DialogsRememberAndTheCameraStaysWhereItWasPut) {
  const auto import = [&](const std::string& name, const Answer& answer) {
    expect_file_dialog(scratch.write(name, "o PilotSeat\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 2 4\n"));
    expect_dialog([=](QWidget& dialog) {
      answer(dialog);
      QTest::keyClick(&dialog, Qt::Key_Return);
    });
    press("Ctrl+I");
  };
  import("one.obj", [](QWidget& dialog) {
    choose(find_in(dialog, "Up"), "-z");
    choose(find_in(dialog, "Forward"), "-y");
  });
  const Camera put{{.target = {0, 0, 0.3}, .yaw = radians(-40), .pitch = radians(35), .distance = 9}};
  viewport().set_camera(put);
  import("two.obj", [](QWidget&) {});
  EXPECT_EQ(study().objects.at(1).mesh->up, study().objects[0].mesh->up);
  EXPECT_EQ(study().objects.at(1).mesh->forward, study().objects[0].mesh->forward);

  const auto add_person = [&](const Answer& answer) {
    session().add("Seat",
                  [](Study& study) { return add_plain_seat(study, {0, static_cast<double>(study.crew.size()), 0}); });
    settle();
    expect_dialog([=](QWidget& dialog) {
      answer(dialog);
      QTest::keyClick(&dialog, Qt::Key_Return);
    });
    press("A");
  };
  add_person([](QWidget& dialog) { choose(find_in(dialog, "Harness"), "locked"); });
  add_person([](QWidget&) {});
  EXPECT_EQ(study().crew.at(1).harness, Harness::locked);
  EXPECT_EQ(std::tuple(viewport().camera().yaw, viewport().camera().pitch, viewport().camera().distance),
            std::tuple(put.yaw, put.pitch, put.distance));
}

TEST_F(Window, TheTreeClosesWhatItOpenedAndLeavesWhatTheUserDid) {
  open_example();
  const auto branch = [&](const char* name) {
    return find<QTreeWidget>("scene_tree").findItems(name, Qt::MatchRecursive).at(0);
  };
  branch("right_seat")->setExpanded(true);
  session().select({Element::Kind::site, "gear", "deck"});
  settle();
  EXPECT_TRUE(branch("deck")->isExpanded());
  session().select({Element::Kind::member, "captain"});
  settle();
  EXPECT_FALSE(branch("deck")->isExpanded());
  type_in("search", "Headrest");
  EXPECT_TRUE(branch("left_seat")->isExpanded());
  type_in("search", "");
  session().edit("Rename", [](Study& study) { study.objects[0].sites.push_back({"new", Vec3::Zero()}); });
  settle();
  EXPECT_FALSE(branch("left_seat")->isExpanded());
  EXPECT_TRUE(branch("right_seat")->isExpanded());
}

TEST_F(Window, TheTrialSaysWhyItDiffersFromTheChecksAndNamesDimensionsInWords) {
  window->open_file(scratch.write(
      "shelf.json", R"({"crewfit": 1, "crew": [{"name": "tall", "body": {"sex": "male", "percentile": 99}}],
    "checks": [{"reach": [0.3, -0.2, 2.1]}], "fit": {"sample": 30, "target": 95}})"));
  press("Ctrl+J");
  const LiveTrial& trial = dynamic_cast<FitPanel&>(find("fit_panel")).trial();
  ASSERT_TRUE(QTest::qWaitFor([&] { return trial.run() && trial.is_current(); }, 120'000));
  settle();
  EXPECT_THAT(find<QLabel>("fit_notes").text().toStdString(), HasSubstr("The Checks panel has tall passing because"));
  EXPECT_GE(find<QComboBox>("Across").findText("buttock-knee length"), 0);
}

TEST_F(Window, TheGuideLeadsFromAMeshToATrialAndItsStepsCanBeSkipped) {
  const auto step = [&] { return find<QLabel>("guide_text").text().left(6).toStdString(); };
  expect_file_dialog(source_folder() / "data/examples/crane_cab/crane_cab.step");
  accept_dialog();
  press("Ctrl+I");
  ASSERT_EQ(step(), "Step 2");
  click({0.9, 0.4, 1.66});
  press("H");
  click_button("Begin the step");
  click({0.25, -0.09, 0.432});
  click({-0.075, 0.1, 0.763});
  ASSERT_EQ(step(), "Step 3") << session().refusal();
  click_button("Begin the step");
  click({0.37, 0.385, 0.68});
  click({0.7, -0.46, 0.589});
  photograph(*window, "guide");
  click_button("Next");
  accept_dialog();
  click_button("Begin the step");
  ASSERT_EQ(step(), "Step 5");
  click_button("Next");
  accept_dialog();
  click_button("Begin the step");
  ASSERT_EQ(step(), "Step 7");
  click_button("Begin the step");
  const LiveTrial& trial = dynamic_cast<FitPanel&>(find("fit_panel")).trial();
  ASSERT_TRUE(QTest::qWaitFor([&] { return trial.run() != nullptr; }, 120'000));
  EXPECT_EQ(trial.run()->trial.checks.size(), 3);
  click_button("Close the guide");
  EXPECT_THROW(step(), std::runtime_error);
}

TEST_F(Window, TwoDesignsAreShownSideBySideWithWhoGainsAndLoses) {
  open_example();
  const Path file = study().file;
  session().edit("Fire handle", [](Study& study) {
    study.objects[0].mesh->moved.push_back({{{"FireHandleRight"}}, {0, 0.11, -0.02}});
  });
  session().edit("Battery",
                 [](Study& study) { study.objects[0].mesh->moved.push_back({{{"Battery"}}, {0, 0, 0.05}}); });
  expect_file_dialog(file);
  press("Ctrl+Shift+B");
  QWidget& dialog = find("side_by_side");
  auto& list = find_in<QTreeWidget>(dialog, "differences");
  EXPECT_EQ(list.topLevelItem(0)->text(0), "loses");
  EXPECT_EQ(list.topLevelItem(0)->text(2), "battery");
  QTreeWidgetItem* const gain = list.findItems("fire handle 2", Qt::MatchExactly, 2).at(0);
  EXPECT_EQ(gain->text(0) + " " + gain->text(1), "gains captain");
  list.setCurrentItem(gain);
  auto& left = dynamic_cast<SceneView&>(find_in(dialog, "left"));
  auto& right = dynamic_cast<SceneView&>(find_in(dialog, "right"));
  EXPECT_THAT(left.list().dimensions.at(0).label, HasSubstr("short"));
  EXPECT_THAT(right.list().dimensions.at(0).label, HasSubstr("spare"));
  Camera turned = left.camera();
  turned.yaw += 0.3;
  left.set_camera(turned);
  EXPECT_EQ(right.camera(), turned);
  photograph(dialog, "side-by-side");
  dialog.close();
}

}  // namespace
}  // namespace crewfit
