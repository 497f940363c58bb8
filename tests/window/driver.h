#pragma once

#include <gmock/gmock.h>

#include <QMessageBox>
#include <QTest>
#include <QTreeWidget>
#include <deque>

#include "app/gui/main_window.h"
#include "report/results/results.h"
#include "tests/support/files.h"

namespace crewfit {

/// Works the real window by mouse and keyboard, with settings of its own.
class Window : public testing::Test {
 protected:
  using Answer = std::function<void(QWidget& dialog)>;

  void SetUp() override;
  void TearDown() override;

  void start_window();
  /// A copy of it, in the scratch folder.
  void open_example(const std::string& name = "flight_deck");
  void settle();

  /// Each dialog that opens gets the next of these. One that is not expected fails the test.
  void expect_dialog(const Answer& answer) { answers_.push_back(answer); }
  void expect_file_dialog(const Path& file);
  void expect_message(const std::string& part, QMessageBox::StandardButton button = QMessageBox::Ok);
  void accept_dialog();

  void press(const QString& keys);
  void drop(const Path& file);
  void click(const Vec3& point, Qt::KeyboardModifiers keys = {});
  void drag(const QPoint& from, const QPoint& to, Qt::KeyboardModifiers keys = {});
  void click_row(const char* tree, const QString& text, int nth = 0, int column = 0);
  void click_button(const char* name);
  void type_in(const char* field, const QString& text);
  void choose(const char* box, const QString& option);
  static void type_in(QWidget& field, const QString& text);
  static void choose(QWidget& box, const QString& option);

  /// If CREWFIT_FIGURES names a folder, saves a picture of the widget there.
  static void photograph(QWidget& widget, const std::string& name);

  template <typename Widget = QWidget>
  static Widget& find_in(QWidget& parent, const char* name) {
    for (Widget* const found : parent.findChildren<Widget*>(name))
      if (found->isVisible()) return *found;
    throw std::runtime_error(std::string("nothing in view is named ") + name);
  }
  template <typename Widget = QWidget>
  Widget& find(const char* name) {
    return find_in<Widget>(*window, name);
  }

  Viewport& viewport() { return dynamic_cast<Viewport&>(find("viewport")); }
  Session& session() { return window->session(); }
  const Study& study() { return session().study(); }
  const StudyRun& run() { return session().run(); }
  QPoint pixel_of(const Vec3& point);
  Pose posed(std::size_t member);

  /// Expects each margin in the Checks panel to be what `crewfit run` gives for this file. Returns how many there are.
  int expect_margins_of(const Path& file);

  /// Counts each click, drag, key, choice from a list, typed value and answer to a dialog.
  static inline int actions = 0;
  Scratch scratch;
  std::unique_ptr<MainWindow> window;

 private:
  void answer_dialog();

  std::deque<Answer> answers_;

  QTimer watch_;
};

}  // namespace crewfit
