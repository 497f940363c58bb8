#include <QApplication>
#include <QLabel>
#include <QMimeData>
#include <QTabWidget>

#include "app/gui/widgets/number_field.h"
#include "app/render/qt_support.h"
#include "study/edit/placement.h"
#include "tests/window/driver.h"

namespace crewfit {
namespace {

using testing::HasSubstr;

/// Where a gizmo's arrow is gripped: some way out along it.
QPoint along(const QPoint& pivot, const QPoint& further) {
  const QPointF way = further - pivot;
  return pivot + (way * 45 / std::hypot(way.x(), way.y())).toPoint();
}

TEST(Quantities, AreReadAsPeopleTypeThem) {
  const auto length = [](const char* text, Units units = Units::millimetres) {
    return parse_quantity(text, Quantity::length(), units);
  };
  EXPECT_DOUBLE_EQ(*length("750"), 0.75);
  EXPECT_DOUBLE_EQ(*length("2", Units::inches), 0.0508);
  EXPECT_DOUBLE_EQ(*length(" 1,5 M "), 1.5);
  EXPECT_DOUBLE_EQ(*length("−2\""), -0.0508);
  EXPECT_DOUBLE_EQ(*length("0,125 m"), 0.125);
  EXPECT_THAT(refusal(length("1,200")), HasSubstr("two ways"));
  for (const char* const text : {"", "abc", "1e99", "nan", "3 kg", "1 2", "1/2"}) EXPECT_FALSE(length(text)) << text;
  EXPECT_EQ(format_quantity(0.0381, Quantity::length(), Units::inches), "1.5 in");
  EXPECT_NEAR(*parse_quantity(format_quantity(radians(12.5), Quantity::angle(), {}), Quantity::angle(), {}),
              radians(12.5), 1e-12);
}

TEST_F(Window, ShowsTheCrewInsideTheClosedCabinAndSectionsIt) {
  open_example();
  const auto looks_like_her_suit = [&] {
    const Vec3 shin = mix(posed(0)[Joint::l_knee].translation, posed(0)[Joint::l_ankle].translation, 0.4);
    const QColor colour = viewport().grabFramebuffer().pixelColor(pixel_of(shin));
    return colour.blue() > colour.red() + 35;
  };
  EXPECT_TRUE(looks_like_her_suit());
  press("Ctrl+K");
  EXPECT_FALSE(looks_like_her_suit());
  press("X");
  type_in("Section at", "0.5 m");
  EXPECT_TRUE(looks_like_her_suit());

  const Camera saved = viewport().camera();
  accept_dialog();
  press("Ctrl+B");
  click_button("Remove this section");
  press("7");
  EXPECT_LT((viewport().camera().position() - point_between_eyes(posed(0))).norm(), 1e-6);
  click_row("scene_tree", "view");
  EXPECT_LT((viewport().camera().position() - saved.position()).norm(), 0.002);
  EXPECT_TRUE(looks_like_her_suit());
}

TEST_F(Window, EnvelopesFollowTheAnswersAndOutlastOtherEdits) {
  open_example();
  const auto envelope = [&] {
    return std::ranges::find(viewport().list().items, DrawList::Finish::shell, &DrawList::Item::finish);
  };
  press("Ctrl+R");
  ASSERT_TRUE(QTest::qWaitFor([&] { return session().are_volumes_final; }, 60'000));
  settle();
  ASSERT_NE(envelope(), viewport().list().items.end());
  const DrawList::Item before = *envelope();
  EXPECT_LT((before.placed_bounds().center() - bounds_of(envelope_mesh(run(), 0, Side::left)).center()).norm(), 0.1);
  session().edit("Title", [](Study& study) { study.title = "another"; });
  settle();
  EXPECT_EQ(envelope()->mesh, before.mesh);
}

TEST_F(Window, TheMouseOrbitsPansZoomsAndPicks) {
  open_example();
  click(result_of(run(), "captain", "landing gear").target);
  EXPECT_EQ(find<QTreeWidget>("checks").selectedItems().at(0)->text(0), "landing gear");
  click({0.22, 0.55, 0.14});
  EXPECT_EQ(find<QTreeWidget>("scene_tree").currentItem()->text(0).toStdString(), "Base");

  const Camera before = viewport().camera();
  drag({100, 100}, {160, 100});
  drag({100, 100}, {160, 100}, Qt::ShiftModifier);
  EXPECT_LT(viewport().camera().yaw, before.yaw - 0.1);
  EXPECT_GT((viewport().camera().target - before.target).norm(), 0.05);
  QWheelEvent wheel({100, 100}, {}, {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
  QApplication::sendEvent(&viewport(), &wheel);
  EXPECT_LT(viewport().camera().distance, before.distance);
}

TEST_F(Window, ABodyIsResizedDressedAndMeasured) {
  open_example();
  ASSERT_EQ(result_of(run(), "captain", "landing gear").verdict, Verdict::fail);
  click_row("scene_tree", "captain");
  type_in("Helmet", "30");
  click_button("Dimensions…");
  EXPECT_EQ(find<QTreeWidget>("dimensions").topLevelItem(0)->text(4), "1555 mm");
  press("Ctrl+U");
  EXPECT_EQ(find<QLineEdit>("Helmet").text(), "1.18 in");
  QTest::keyClick(&find("Percentile slider"), Qt::Key_End);
  settle();
  EXPECT_GT(run().world().crew[0].body->dimensions["stature"], 1.75);
  EXPECT_EQ(result_of(run(), "captain", "landing gear").verdict, Verdict::pass);
  expect_message("has comments", QMessageBox::Save);
  press("Ctrl+S");
  EXPECT_EQ(expect_margins_of(study().file), 33);
}

TEST_F(Window, ABadValueLeavesTheStudyAndSaysWhy) {
  open_example();
  const std::string before = session().history().text();
  click_row("scene_tree", "left_seat");
  for (const auto& [field, text, why] : {std::tuple{"Back angle", "steep", "not a number"},
                                         {"Back angle", "89", "from -10 to 75"},
                                         {"Name", "right_seat", "is taken"}}) {
    type_in(field, text);
    EXPECT_THAT(find<QLabel>("refusal").text().toStdString(), HasSubstr(why));
    EXPECT_EQ(session().history().text(), before);
  }
  EXPECT_EQ(find<QLineEdit>("Back angle").text(), "14°");
  // This one is found out only when the study is compiled.
  click_row("scene_tree", "captain");
  type_in("Joint ranges", "10");
  EXPECT_THAT(find<QLabel>("refusal").text().toStdString(), HasSubstr("cannot sit"));
  EXPECT_EQ(session().history().text(), before);
  EXPECT_EQ(find<QLineEdit>("Joint ranges").text(), "100 %");
}

TEST_F(Window, GizmosSnapTakeTypedValuesAndChangeTheChecks) {
  open_example("packing_bench");
  press("Ctrl+U");
  const double margin = result_of(run(), "small packer", "far flap").margin;
  click_row("scene_tree", "carton");
  press("M");
  const Vec3 start = world_from_object(study(), "carton").translation;
  const QPoint grip = along(pixel_of(start), pixel_of(start + Vec3::UnitX() * 0.1));
  drag(grip, grip + pixel_of(start + Vec3(0.1, 0, 0)) - pixel_of(start));
  const Vec3 moved = world_from_object(study(), "carton").translation - start;
  EXPECT_NEAR(moved.x(), 0.1, 0.011);
  EXPECT_NEAR(std::remainder(moved.x(), 0.01), 0, 1e-9);
  EXPECT_LT(moved.tail<2>().norm(), 1e-9);
  EXPECT_LT(result_of(run(), "small packer", "far flap").margin, margin - 0.05);
  press("Ctrl+Z");
  EXPECT_FALSE(session().is_modified());

  QTest::mouseClick(&viewport(), Qt::LeftButton, {}, along(pixel_of(start), pixel_of(start + Vec3::UnitZ() * 0.1)));
  type_in("Move along z", "2 in");
  EXPECT_NEAR(world_from_object(study(), "carton").translation.z() - start.z(), 0.0508, 1e-9);

  press("4");
  press("R");
  const QPoint centre = pixel_of(world_from_object(study(), "carton").translation);
  drag(centre + QPoint(55, 55), centre + QPoint(55, -55));
  EXPECT_NEAR(degrees(find_named(study().objects, "carton")->rotation.z()), 90, 1e-6);
}

TEST_F(Window, ASittersSeatSlidesOnlyWithinItsTravel) {
  open_example();
  click_row("scene_tree", "captain");
  press("M");
  const Vec3 pivot =
      Vec3(0, 0.42, 0.32) + session().layout().seats[0].shift(run().assessment.frame.figures[0].seat_position);
  const QPoint grip = along(pixel_of(pivot), pixel_of(pivot + Vec3::UnitX() * 0.1));
  drag(grip, grip + pixel_of(pivot - Vec3(0.4, 0, 0)) - pixel_of(pivot));
  EXPECT_EQ(run().assessment.frame.figures[0].seat_position.x(), -0.08);
}

TEST_F(Window, TheTreeSearchesHidesIsolatesRenamesDuplicatesAndReparents) {
  open_example("packing_bench");
  const std::string answers = format_results(run());
  const auto parts_drawn = [&] {
    return std::ranges::count_if(viewport().list().items, [](const DrawList::Item& item) { return item.part >= 0; });
  };
  const auto all = parts_drawn();
  type_in("search", "shel");
  EXPECT_TRUE(find<QTreeWidget>("scene_tree").findItems("printer", Qt::MatchRecursive).at(0)->isHidden());
  click_row("scene_tree", "shelf", 0, 1);
  EXPECT_EQ(parts_drawn(), all - 1);
  EXPECT_EQ(format_results(run()), answers) << "what is hidden still blocks";
  press("Shift+H");
  type_in("search", "");
  click_row("scene_tree", "shelf");
  press("I");
  EXPECT_EQ(parts_drawn(), 2);
  press("I");
  press("F2");
  type_in(*QApplication::focusWidget(), "upper shelf");
  settle();
  EXPECT_EQ(std::get<Reference>(study().measures[0].ends[1]).text, "upper shelf");
  press("Ctrl+D");
  EXPECT_EQ(find_named(study().objects, "spare cartons 2")->parent->text, "upper shelf 2");
  const Vec3 place = world_from_object(study(), "upper shelf 2").translation;
  choose("Parent", "tape");
  EXPECT_LT((world_from_object(study(), "upper shelf 2").translation - place).norm(), 1e-5);
  press("Del");
  EXPECT_EQ(parts_drawn(), all);
}

TEST_F(Window, AllThatASearchFindsIsExcludedAtOnceAndACheckIsDeletedForOnePerson) {
  open_example("crane_cab");
  const std::size_t parts = session().layout().scene.parts.size();
  type_in("search", "pillar");
  window->findChild<QAction*>("Exclude from the checks")->trigger();
  settle();
  EXPECT_EQ(session().layout().scene.parts.size(), parts - 2);
  click_row("checks", "EmergencyStop", 1);
  press("Del");
  EXPECT_EQ(study().checks[1].who, std::vector<Reference>{{"small woman"}});
}

TEST_F(Window, AControlStaysOnAResizedShapeAndALongNumberKeepsItsSign) {
  open_example("packing_bench");
  press("Ctrl+U");
  click_row("scene_tree", "printer");
  type_in("Size x", "2 in");
  EXPECT_NEAR(find_named(study().objects, "printer")->sites[0].position->x(), -1.5 * 0.0254, 1e-5);
  type_in("Position y", "-11150.4");
  auto& field = find<QLineEdit>("Position y");
  EXPECT_TRUE(field.text().startsWith("-11150"));
  EXPECT_EQ(field.cursorPositionAt({2, field.height() / 2}), 0);
}

TEST_F(Window, AHandIsDraggedPinnedAndThePostureSavedAndMirrored) {
  open_example("packing_bench");
  click_row("scene_tree", "large packer");
  press("P");
  press("5");
  const Vec3 wrist = posed(1)[Joint::r_wrist].translation;
  const Vec3 goal = wrist + Vec3(0.35, 0, 0.45);
  drag(pixel_of(wrist), pixel_of(goal));
  const Vec3 reached = posed(1)[Joint::r_wrist].translation;
  EXPECT_LT((reached - goal).norm(), 0.01);
  click(reached);
  ASSERT_TRUE(study().crew[1].pins[LimbId::right_hand]);
  const Vec3 pelvis = posed(1)[Joint::humanoid_root].translation;
  drag(pixel_of(pelvis), pixel_of(pelvis + Vec3(-0.08, 0, -0.15)));
  EXPECT_NEAR(posed(1)[Joint::humanoid_root].translation.z(), pelvis.z() - 0.15, 0.015);
  EXPECT_LT((posed(1)[Joint::r_wrist].translation - reached).norm(), 0.003);
  press("Ctrl+T");
  photograph(*window, "window-dark");
  press("Ctrl+T");

  accept_dialog();
  click_button("Save…");
  EXPECT_EQ(study().postures.back().name, "posture");
  click_button("Mirror");
  EXPECT_LT((posed(1)[Joint::l_wrist].translation - mirrored(reached)).norm(), 0.004);
  auto& regions = find<QTabBar>("regions");
  QTest::mouseClick(&regions, Qt::LeftButton, {}, regions.tabRect(1).center());
  settle();
  type_in("right elbow flexion", "200");
  EXPECT_THAT(session().refusal(), HasSubstr("from 0 to 160"));
  QTest::keyClick(&find("right elbow flexion slider"), Qt::Key_End);
  settle();
  EXPECT_EQ(find<QLineEdit>("right elbow flexion").text(), "144.6°") << "it stops at his limit";
}

TEST_F(Window, TheTapeAndTheDistanceToolMeasure) {
  open_example("packing_bench");
  press("4");
  press("F");
  constexpr double inch = 0.0254;
  press("L");
  click(Vec3(12.05, 7.95, 42) * inch);
  click(Vec3(12.05, -7.95, 42) * inch);
  EXPECT_NEAR((run().measured.back()->to - run().measured.back()->from).norm(), 16 * inch, 1e-4);
  press("D");
  click(Vec3(22, 5, 42) * inch);
  click(Vec3(17, -18, 38) * inch);
  ASSERT_EQ(study().measures.back().name, "carton to tape");
  EXPECT_NEAR((run().measured.back()->to - run().measured.back()->from).norm(), 7.75 * inch, 1e-4);
}

TEST_F(Window, PeopleComeByEveryWayAndFillSeats) {
  for (const char* const y : {"0", "800", "1600"}) {
    window->findChild<QAction*>("Plain seat")->trigger();
    settle();
    type_in("Position y", y);
  }
  const auto add_by = [&](int way, const Answer& fill) {
    expect_dialog([way, fill](QWidget& dialog) {
      find_in<QTabWidget>(dialog, "ways").setCurrentIndex(way);
      fill(dialog);
    });
  };
  add_by(1, [](QWidget& dialog) {
    choose(find_in(dialog, "Seat"), "all 3 empty seats");
    type_in(find_in(dialog, "Stature"), "9 m");
    EXPECT_THAT(find_in<QLabel>(dialog, "trouble").text().toStdString(), HasSubstr("stature"));
    type_in(find_in(dialog, "Stature"), "5 ft");
  });
  press("A");
  ASSERT_EQ(run().world().crew.size(), 3U);
  EXPECT_EQ(run().world().crew[2].seat, 2U);
  EXPECT_NEAR(run().world().crew[2].body->dimensions["stature"], 1.524, 1e-9);

  add_by(2, [](QWidget& dialog) {
    QTest::mouseClick(&find_in(dialog, "Survey"), Qt::LeftButton);
    choose(find_in(dialog, "Seat"), "none (standing)");
    type_in(find_in(dialog, "Subjects"), "b");
  });
  expect_file_dialog(scratch.write("people.csv", "subjectid,gender,stature\na,Female,1600\nb,Male,1900\n"));
  press("A");
  EXPECT_DOUBLE_EQ(run().world().crew.back().body->dimensions["stature"], 1.9);

  QMimeData person;
  person.setData(person_mime_type, "subject b");
  const QPoint on_seat = pixel_of(world_from_object(study(), "seat 2") * Vec3(0.2, 0, 0));
  QDragEnterEvent enter(on_seat, Qt::CopyAction, &person, Qt::LeftButton, {});
  QDropEvent release(on_seat, Qt::CopyAction, &person, Qt::LeftButton, {});
  QApplication::sendEvent(&viewport(), &enter);
  QApplication::sendEvent(&viewport(), &release);
  settle();
  EXPECT_TRUE(run().world().crew.back().seat);

  add_by(3, [](QWidget& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); });
  press("A");
  EXPECT_THAT(run().world().crew.back().description, HasSubstr("boundary manikin"));
  EXPECT_GE(run().world().crew.size(), 4U + 8U);
}

}  // namespace
}  // namespace crewfit
