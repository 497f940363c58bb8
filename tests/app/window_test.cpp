#include <gmock/gmock.h>

#include <QAbstractButton>
#include <QApplication>
#include <QMessageBox>
#include <QMimeData>
#include <QTest>

#include "app/gui/main_window.h"
#include "app/render/photographer.h"
#include "app/render/qt_support.h"
#include "study/output/wording.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

class Window : public testing::Test {
 protected:
  void SetUp() override {
    std::filesystem::copy(example_study().parent_path(), scratch / "deck");
    window.show();
    ASSERT_TRUE(QTest::qWaitForWindowExposed(&window));
    drop(scratch / "deck/flight_deck.json");
    ASSERT_NE(window.session().stage(), nullptr);
  }

  void settle() {
    ASSERT_TRUE(QTest::qWaitFor([&] { return !window.session().is_busy(); }, 120'000));
  }

  void drop(const Path& file) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(to_qt(text_of(file)))});
    QDragEnterEvent enter({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent release({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &enter);
    QApplication::sendEvent(&window, &release);
    settle();
  }

  template <typename Widget>
  Widget& find(const char* name) {
    return *window.findChild<Widget*>(name);
  }
  Viewport& viewport() { return dynamic_cast<Viewport&>(find<QOpenGLWidget>("viewport")); }
  const StudyRun& run() { return window.session().stage()->run(); }

  QPoint pixel_of(const Vec3& point) {
    const Vec2 pixel = *viewport().camera().pixel_of(point, {viewport().width(), viewport().height()});
    return QPointF(pixel.x(), pixel.y()).toPoint();
  }

  Scratch scratch;
  MainWindow window;
};

TEST_F(Window, ShowsTheCrewInsideTheClosedCabin) {
  find<QAction>("Envelopes").setChecked(false);
  const Pose pose = pose_of(run().world().crew[0].body->skeleton, run().assessment.frame.figures[0].posture);
  const auto looks_like_her_suit = [&] {
    const QColor colour = viewport().grabFramebuffer().pixelColor(pixel_of(pose[Joint::l_knee].translation));
    return colour.blue() > colour.red() + 45;
  };
  EXPECT_TRUE(looks_like_her_suit());
  find<QAction>("Cut-away").setChecked(false);
  EXPECT_FALSE(looks_like_her_suit());
}

TEST_F(Window, TheSizeControlReseatsTheFigureAndWhatIsSavedRunsTheSame) {
  ASSERT_EQ(result_of(run(), "captain", "landing gear").verdict, Verdict::fail);
  QTest::keyClick(&find<QSlider>("percentile"), Qt::Key_End);
  settle();
  EXPECT_GT(run().world().crew[0].body->dimensions["stature"], 1.75);
  EXPECT_EQ(result_of(run(), "captain", "landing gear").verdict, Verdict::pass);

  scratch.write("deck/flight_deck.json", "{}");
  find<QAction>("Save").trigger();
  settle();
  EXPECT_FALSE(window.isWindowModified());
  const StudyRun again = run_file(scratch / "deck/flight_deck.json");
  const auto& rows = find<QTreeWidget>("checks");
  ASSERT_GT(rows.topLevelItemCount(), 10);
  for (int row = 0; row < rows.topLevelItemCount(); ++row)
    EXPECT_EQ(rows.topLevelItem(row)->text(1).toStdString(),
              margin_text(result_of(again, "captain", rows.topLevelItem(row)->text(0).toStdString())));
}

TEST_F(Window, TheBodyDialogDressesAndMeasuresTheFigure) {
  QTest::mouseClick(&find<QAbstractButton>("body_and_kit"), Qt::LeftButton);
  const auto height_on_the_manikin = [&] {
    return find<QTreeWidget>("dimensions").topLevelItem(0)->text(4).toStdString();
  };
  EXPECT_EQ(height_on_the_manikin(), "1525 mm");
  for (int step = 0; step < 3; ++step) QTest::keyClick(&find<QDoubleSpinBox>("Helmet"), Qt::Key_PageUp);
  settle();
  EXPECT_EQ(window.session().study().crew[0].kit.helmet, 0.03);
  EXPECT_EQ(height_on_the_manikin(), "1555 mm");
  QTest::keyClick(&find<QSpinBox>("Boundary manikin"), Qt::Key_Up);
  settle();
  EXPECT_THAT(run().world().crew[0].description, testing::HasSubstr("boundary manikin 1"));
}

TEST_F(Window, TheMouseOrbitsPansZoomsAndPicks) {
  QTest::mouseClick(&viewport(), Qt::LeftButton, {}, pixel_of(result_of(run(), "captain", "landing gear").target));
  EXPECT_EQ(find<QTreeWidget>("checks").selectedItems().at(0)->text(0), "landing gear");
  QTest::mouseClick(&viewport(), Qt::LeftButton, {}, pixel_of({0.22, 0.55, 0.14}));
  EXPECT_EQ(find<QTreeWidget>("scene_tree").currentItem()->text(0).toStdString(), "Base");

  const Camera before = viewport().camera();
  for (const Qt::MouseButton button : {Qt::LeftButton, Qt::RightButton}) {
    QTest::mousePress(&viewport(), button, {}, {100, 100});
    QTest::mouseMove(&viewport(), {160, 100});
    QTest::mouseRelease(&viewport(), button, {}, {160, 100});
  }
  EXPECT_LT(viewport().camera().yaw, before.yaw - 0.1);
  EXPECT_GT((viewport().camera().target - before.target).norm(), 0.05);
  QWheelEvent wheel({100, 100}, {}, {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
  QApplication::sendEvent(&viewport(), &wheel);
  EXPECT_LT(viewport().camera().distance, before.distance);
}

TEST_F(Window, ABadMeshLeavesTheStudyAndAGoodOneJoinsIt) {
  const Study before = window.session().study();
  drop(scratch.write("cut.stl", "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\n"));
  auto* const dialog = window.findChild<QMessageBox*>();
  ASSERT_NE(dialog, nullptr);
  EXPECT_THAT(dialog->text().toStdString(), testing::HasSubstr("cut.stl: the file is cut off"));
  dialog->accept();
  EXPECT_TRUE(window.session().study() == before);

  drop(scratch.write("tray.obj", "v 0 0 -900\nv 400 0 -900\nv 0 300 -900\nf 1 2 3\n"));
  EXPECT_EQ(window.session().study().objects.back().name, "tray");
  EXPECT_THAT(find<QLabel>("warnings").text().toStdString(), testing::HasSubstr("likely unit is mm"));
  for (int step = 0; step < 3; ++step) QTest::keyClick(&find<QComboBox>("units"), Qt::Key_Down);
  settle();
  EXPECT_EQ(window.session().study().objects.back().mesh->metres_per_unit, 0.001);
  EXPECT_FALSE(find<QLabel>("warnings").isVisible());
}

TEST_F(Window, CanIllustrateAReportWhileItDraws) {
  std::optional<Error> trouble;
  EXPECT_THAT(illustrated_report(*window.session().stage(), trouble), testing::HasSubstr("base64,iVBOR"));
  EXPECT_FALSE(trouble);
}

}  // namespace
}  // namespace crewfit

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  QSurfaceFormat::setDefaultFormat(crewfit::opengl_format());
  const QApplication application(argc, argv);
  return RUN_ALL_TESTS();
}
