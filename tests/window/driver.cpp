#include "tests/window/driver.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QMimeData>

#include <QSettings>

#include "app/gui/panels/start_page.h"
#include "app/render/qt_support.h"
#include "core/base/text.h"

namespace crewfit {

void Window::SetUp() {
  actions = 0;
  QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, to_qt(text_of(scratch / "settings")));
  qputenv("XDG_DATA_HOME", text_of(scratch / "data").c_str());
  QObject::connect(&watch_, &QTimer::timeout, [this] { answer_dialog(); });
  watch_.start(20);
  for (const char* const key : {"dark", "envelopes"}) QSettings().setValue(key, false);
  start_window();
}

void Window::TearDown() {
  EXPECT_EQ(answers_.size(), 0U) << "a dialog that was expected did not open";
  window.reset();
}

void Window::start_window() {
  window.reset();
  window = std::make_unique<MainWindow>();
  window->show();
  ASSERT_TRUE(QTest::qWaitForWindowExposed(window.get()));
  settle();
}

void Window::open_example(const std::string& name) {
  std::filesystem::copy(examples_folder() / name, scratch / name);
  drop(scratch / name / (name + ".json"));
  ASSERT_FALSE(study().crew.empty());
}

void Window::settle() {
  QTest::qWait(30);
  ASSERT_TRUE(
      QTest::qWaitFor([&] { return session().is_settled() && QApplication::activeModalWidget() == nullptr; }, 120'000));
  QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void Window::answer_dialog() {
  QWidget* const dialog = QApplication::activeModalWidget();
  if (dialog == nullptr || dialog->inherits("QProgressDialog") || dialog->property("answered").toBool()) return;
  dialog->setProperty("answered", true);
  if (answers_.empty()) {
    const auto* const box = qobject_cast<QMessageBox*>(dialog);
    ADD_FAILURE() << "an unexpected dialog: " << (box ? box->text() : dialog->windowTitle()).toStdString();
    dialog->close();
    return;
  }
  // From a timer of its own, since the answer may open another dialog.
  QTimer::singleShot(0, dialog, [dialog, answer = answers_.front()] { answer(*dialog); });
  answers_.pop_front();
  ++actions;
}

void Window::expect_file_dialog(const Path& file) {
  // At once, since a name that is typed races the dialog's list of completions.
  expect_dialog([file](QWidget& dialog) {
    auto& name = find_in<QLineEdit>(dialog, "fileNameEdit");
    name.setFocus();
    name.setText(to_qt(text_of(file)));
    QTest::keyClick(&name, Qt::Key_Return);
  });
}

void Window::expect_message(const std::string& part, QMessageBox::StandardButton button) {
  expect_dialog([part, button](QWidget& dialog) {
    auto& box = dynamic_cast<QMessageBox&>(dialog);
    EXPECT_THAT(box.text().toStdString(), testing::HasSubstr(part));
    QTest::mouseClick(box.button(button), Qt::LeftButton);
  });
}

void Window::accept_dialog() {
  expect_dialog([](QWidget& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); });
}

void Window::press(const QString& keys) {
  ++actions;
  // There is no window manager to hand the keyboard back after a dialog.
  window->activateWindow();
  ASSERT_TRUE(QTest::qWaitForWindowActive(window.get()));
  viewport().setFocus();
  QTest::keySequence(&viewport(), QKeySequence(keys));
  settle();
}

void Window::drop(const Path& file) {
  QMimeData data;
  data.setUrls({QUrl::fromLocalFile(to_qt(text_of(file)))});
  QDragEnterEvent enter({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
  QDropEvent release({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
  QApplication::sendEvent(window.get(), &enter);
  QApplication::sendEvent(window.get(), &release);
  settle();
}

QPoint Window::pixel_of(const Vec3& point) { return to_qt(viewport().pixel_of(point).value()).toPoint(); }

Pose Window::posed(std::size_t member) {
  return pose_of(run().world().crew[member].body->skeleton, run().assessment.posed.figures[member].posture);
}

void Window::click(const Vec3& point, Qt::KeyboardModifiers keys) {
  ++actions;
  QTest::mouseClick(&viewport(), Qt::LeftButton, keys, pixel_of(point));
  settle();
}

void Window::drag(const QPoint& from, const QPoint& to, Qt::KeyboardModifiers keys) {
  ++actions;
  QTest::mousePress(&viewport(), Qt::LeftButton, keys, from);
  for (int step = 1; step <= 4; ++step) {
    const QPointF at = from + (to - from) * step / 4;
    QMouseEvent move(QEvent::MouseMove, at, viewport().mapToGlobal(at), Qt::NoButton, Qt::LeftButton, keys);
    QApplication::sendEvent(&viewport(), &move);
    QApplication::processEvents();
  }
  QTest::mouseRelease(&viewport(), Qt::LeftButton, keys, to);
  settle();
}

void Window::click_row(const char* tree, const QString& text, int nth, int column) {
  ++actions;
  auto& rows = find<QTreeWidget>(tree);
  QTreeWidgetItem* const item = rows.findItems(text, Qt::MatchExactly | Qt::MatchRecursive).value(nth);
  ASSERT_NE(item, nullptr) << text.toStdString();
  rows.scrollToItem(item);
  QTest::mouseClick(rows.viewport(), Qt::LeftButton, {}, rows.visualRect(rows.indexFromItem(item, column)).center());
  settle();
}

void Window::click_button(const char* name) {
  ++actions;
  auto& button = find<QAbstractButton>(name);
  QTest::mouseClick(&button, Qt::LeftButton, {}, {8, button.height() / 2});
  settle();
}

void Window::type_in(QWidget& field, const QString& text) {
  ++actions;
  field.setFocus();
  QTest::keySequence(&field, QKeySequence::SelectAll);
  QTest::keyClick(&field, Qt::Key_Backspace);
  QTest::keyClicks(&field, text);
  QTest::keyClick(&field, Qt::Key_Return);
}

void Window::type_in(const char* field, const QString& text) {
  type_in(find<QLineEdit>(field), text);
  settle();
}

void Window::choose(QWidget& box, const QString& option) {
  ++actions;
  auto& options = dynamic_cast<QComboBox&>(box);
  ASSERT_GE(options.findText(option), 0) << option.toStdString();
  options.showPopup();
  QTest::keyClick(options.view(), Qt::Key_Home);
  for (int step = 0; step < options.findText(option); ++step) QTest::keyClick(options.view(), Qt::Key_Down);
  QTest::keyClick(options.view(), Qt::Key_Return);
}

void Window::choose(const char* box, const QString& option) {
  choose(find(box), option);
  settle();
}

void Window::photograph(QWidget& widget, const std::string& name) {
  const Path folder = path_of(qEnvironmentVariable("CREWFIT_FIGURES"));
  if (folder.empty()) return;
  QTest::qWait(500);
  widget.grab().save(to_qt(text_of(folder / (name + ".png"))));
}

int Window::expect_margins_of(const Path& file) {
  const ProcessOutcome outcome = run_crewfit({"run", text_of(file), "--json", "--out", text_of(scratch / "out")});
  const Json results = must(parse_json(outcome.output, outcome.errors));
  const auto& rows = find<QTreeWidget>("checks");
  int compared = 0;
  for (const Json& check : results.find("checks")->items)
    for (const QTreeWidgetItem* const row :
         rows.findItems(to_qt(check.find("name")->text), Qt::MatchExactly | Qt::MatchRecursive)) {
      if (row->parent() == nullptr || row->parent()->text(0) != to_qt(check.find("who")->text)) continue;
      const QString text = row->text(1);
      const bool is_angle = text.endsWith(u'°');
      const double shown = is_angle ? text.chopped(1).toDouble() : parse_length(text.toStdString()).value();
      EXPECT_NEAR(shown, check.find("margin")->number, is_angle ? 0.056 : 0.00056) << check.find("name")->text;
      EXPECT_EQ(shown >= 0, check.find("status")->text == "pass");
      ++compared;
    }
  EXPECT_EQ(outcome.output, format_results(run()));
  return compared;
}

}  // namespace crewfit

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  crewfit::prepare_application();
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  const QApplication application(argc, argv);
  return RUN_ALL_TESTS();
}
