#include "app/gui/widgets/prompts.h"

#include <QEventLoop>
#include <QFileDialog>
#include <QInputDialog>
#include <QProgressDialog>
#include <QPushButton>
#include <QThread>

#include "app/gui/widgets/form.h"
#include "app/render/qt_support.h"

namespace crewfit {
namespace {

/// Waits for `is_done`, and returns false if cancelled. For the first 300 ms it blocks input and shows no dialog.
bool wait_until(QWidget* parent, const QString& title, const std::function<bool()>& is_done,
                const std::function<Progress::State()>& state) {
  QEventLoop loop;
  QTimer tick;
  QObject::connect(&tick, &QTimer::timeout, &loop, [&] {
    if (is_done()) loop.quit();
  });
  tick.start(15);
  QTimer::singleShot(300, &loop, &QEventLoop::quit);
  if (!is_done()) loop.exec(QEventLoop::ExcludeUserInputEvents);
  if (is_done()) return true;
  QProgressDialog dialog(parent);
  dialog.setWindowTitle(title);
  dialog.setLabel(plain_label(title));
  dialog.setAutoReset(false);
  dialog.setMinimumWidth(380);
  dialog.setRange(0, 0);
  QObject::connect(&dialog, &QProgressDialog::canceled, &dialog, &QDialog::reject);
  QObject::connect(&tick, &QTimer::timeout, &dialog, [&] {
    const Progress::State now = state();
    if (!now.step.empty()) dialog.setLabelText(to_qt(now.step + "… " + time_left_text(now)));
    dialog.setMaximum(now.share < 0 ? 0 : 100);
    if (now.share >= 0) dialog.setValue(static_cast<int>(now.share * 100));
    if (is_done()) dialog.accept();
  });
  tick.setInterval(60);
  return dialog.exec() == QDialog::Accepted;
}

}  // namespace

QDialogButtonBox* ok_cancel_box(QDialog& dialog, const QString& ok_text, std::function<void()> accept) {
  auto* const buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  if (!ok_text.isEmpty()) buttons->button(QDialogButtonBox::Ok)->setText(ok_text);
  if (!accept) accept = [&dialog] { dialog.accept(); };
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  return buttons;
}

void show_error(QWidget* parent, const Error& error) {
  auto* const box = new QMessageBox(QMessageBox::Warning, "Crewfit", to_qt(error.message()), QMessageBox::Ok, parent);
  box->setTextFormat(Qt::PlainText);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->open();
}

QMessageBox::StandardButton ask(QWidget* parent, const std::string& question, QMessageBox::StandardButtons answers,
                                QMessageBox::StandardButton usual) {
  QMessageBox box(QMessageBox::Question, "Crewfit", to_qt(question), answers, parent);
  box.setTextFormat(Qt::PlainText);
  box.setDefaultButton(usual);
  return static_cast<QMessageBox::StandardButton>(box.exec());
}

Path ask_for_file(QWidget* parent, const QString& title, const Path& folder, const QString& filters) {
  return path_of(QFileDialog::getOpenFileName(parent, title, to_qt(text_of(folder)), filters + ";;All files (*)"));
}

std::optional<Reference> ask_for_asset(QWidget* window, const Session& session, const QString& title,
                                       const QString& filters) {
  const Path folder = session.study().file.parent_path();
  const Path file = ask_for_file(window, title, folder, filters);
  if (file.empty()) return std::nullopt;
  std::error_code ignored;
  return Reference{
      text_of(session.study().file.empty()
                  ? file
                  : std::filesystem::proximate(
                        file, std::filesystem::absolute(session.study().file, ignored).parent_path(), ignored))};
}

Path ask_where_to_save(QWidget* parent, const QString& title, const Path& suggested, const QString& filters) {
  QFileDialog dialog(parent, title, to_qt(text_of(suggested)), filters);
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  const auto use_suffix_of = [&](const QString& filter) {
    dialog.setDefaultSuffix(filter.section("*.", 1, 1).remove(')').trimmed());
  };
  use_suffix_of(filters.section(";;", 0, 0));
  QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, use_suffix_of);
  return dialog.exec() == QDialog::Accepted ? path_of(dialog.selectedFiles().front()) : Path();
}

std::string ask_for_name(QWidget* parent, const QString& title, const std::string& suggested) {
  return QInputDialog::getText(parent, title, "Name", QLineEdit::Normal, to_qt(suggested)).trimmed().toStdString();
}

bool run_with_progress(QWidget* parent, const QString& title, const std::function<void(Progress&)>& work) {
  Progress progress;
  std::atomic<bool> has_ended = false;
  bool ran_out_of_memory = false;
  // One of Qt's threads, since a text document starts timers.
  const std::unique_ptr<QThread> worker(QThread::create([&] {
    try {
      work(progress);
    } catch (const std::bad_alloc&) {
      ran_out_of_memory = true;
    }
    has_ended = true;
  }));
  worker->start();
  const bool finished = wait_until(parent, title, [&] { return has_ended.load(); }, [&] { return progress.state(); });
  progress.cancel();
  worker->wait();
  if (ran_out_of_memory) show_error(parent, {.what = "there is not enough memory"});
  return finished && !ran_out_of_memory;
}

bool wait_for_results(QWidget* parent, Session& session, bool final) {
  const auto is_answered = [&] {
    if (final && !session.is_final()) session.finalise_now();
    return final ? session.is_final() : session.is_current();
  };
  return wait_until(parent, "Running the study", is_answered, [&] { return session.progress(); });
}

}  // namespace crewfit
