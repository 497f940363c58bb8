#include "app/gui/files/study_files.h"

#include <QPushButton>
#include <QSettings>

#include "app/gui/panels/start_page.h"
#include "app/gui/widgets/prompts.h"
#include "app/render/qt_support.h"
#include "core/base/text.h"
#include "core/io/json.h"
#include "study/keys/read_study.h"

namespace crewfit {
namespace {

constexpr const char* study_filter = "Studies (*.json *.jsonc)";
constexpr qsizetype most_recent = 10;

/// Every build overwrites the examples, so a user's work is never saved over one.
bool is_example(const Path& file) {
  std::error_code ignored;
  return std::filesystem::equivalent(file.parent_path().parent_path(), examples_folder(), ignored);
}

void remember(const Path& file) {
  if (is_example(file)) return;
  QSettings settings;
  QStringList names = settings.value("recent").toStringList();
  names.prepend(to_qt(text_of(file)));
  names.removeDuplicates();
  settings.setValue("recent", names.mid(0, most_recent));
}

}  // namespace

std::vector<Path> StudyFiles::recent() {
  std::vector<Path> files;
  for (const QString& name : QSettings().value("recent").toStringList()) files.push_back(path_of(name));
  return files;
}

Path StudyFiles::folder() const {
  const Path& file = session_.study().file;
  if (!file.empty() && !is_example(file)) return file.parent_path();
  for (const PlacedObject& object : session_.layout().objects)
    if (!object.file.empty() && !is_example(object.file)) return object.file.parent_path();
  return recent().empty() ? Path() : recent().front().parent_path();
}

bool StudyFiles::open_and_wait(Study study, bool is_unsaved) {
  const int before = session_.open_count();
  session_.open(std::move(study), is_unsaved);
  if (!wait_for_results(window_, session_, false)) session_.cancel();
  return session_.open_count() != before;
}

bool StudyFiles::start_new() { return may_discard() && open_and_wait({.report_units = session_.view.units}, false); }

bool StudyFiles::open(const Path& named) {
  std::error_code ignored;
  const Path file = std::filesystem::absolute(named, ignored).lexically_normal();
  if (!may_discard()) return false;
  const Result<std::string> bytes = read_file(file, study_size_limit);
  Result<Study> study = bytes ? parse_study(*bytes, file, session_.asset_folders()) : bytes.error();
  if (!study) show_error(window_, study.error());
  if (!study || !open_and_wait(std::move(*study), false)) return false;
  bytes_on_disk_[file] = *bytes;
  if (session_.study().report_units == Units::inches) session_.view.units = Units::inches;
  session_.notify();
  remember(file);
  return true;
}

bool StudyFiles::ask_and_open() {
  const Path file = ask_for_file(window_, "Open a study", folder(), study_filter);
  return !file.empty() && open(file);
}

bool StudyFiles::may_overwrite(const Path& file) {
  const Result<std::string> old = read_file(file, study_size_limit);
  if (!old) return true;
  const auto known = bytes_on_disk_.find(file);
  const bool has_changed = known != bytes_on_disk_.end() && known->second != *old;
  const bool has_comments = has_json_comments(decode_text(*old));
  if (!has_changed && !has_comments) return true;
  const std::string question =
      text_of(file.filename()) +
      (has_changed ? " has been changed by something else since it was opened, and saving will replace those changes."
                   : " has comments, and saving will drop them. Save as another file to keep them.");
  return ask(window_, question, QMessageBox::Save | QMessageBox::Cancel, QMessageBox::Cancel) == QMessageBox::Save;
}

bool StudyFiles::save(bool ask_for_name) {
  // Commit any text that is still being typed in a field.
  if (QWidget* const typing = window_->focusWidget(); typing && typing->inherits("QLineEdit")) typing->clearFocus();
  if (!wait_for_results(window_, session_, false)) return false;
  Path file = session_.study().file;
  if (ask_for_name || file.empty() || is_example(file))
    file = ask_where_to_save(window_, "Save the study",
                             folder() / (file.empty() ? Path("study.json") : file.filename()), study_filter);
  if (file.empty() || !may_overwrite(file)) return false;
  if (const Status saved = session_.save(file); !saved) {
    show_error(window_, saved.error());
    return false;
  }
  bytes_on_disk_[file] = session_.history().text();
  remember(file);
  return true;
}

bool StudyFiles::may_discard() {
  if (!session_.is_modified()) return true;
  const QMessageBox::StandardButton answer =
      ask(window_, "Save the changes to this study?", QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel,
          QMessageBox::Save);
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(false));
}

bool StudyFiles::recover() {
  for (const Recovery::Orphan& orphan : Recovery::orphans(session_.asset_folders())) {
    if (!orphan.study) continue;
    const Path& file = orphan.study->file;
    QMessageBox box(QMessageBox::Question, "Crewfit",
                    to_qt("Crewfit ended with unsaved work on " + (file.empty() ? "a new study" : text_of(file)) + "."),
                    QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel, window_);
    box.setTextFormat(Qt::PlainText);
    box.button(QMessageBox::Open)->setText("Recover");
    box.button(QMessageBox::Cancel)->setText("Ask next time");
    box.setDefaultButton(QMessageBox::Open);
    const int answer = box.exec();
    const bool is_open = answer == QMessageBox::Open && open_and_wait(*orphan.study, true);
    if (answer == QMessageBox::Discard || (is_open && recovery_.write_now())) Recovery::discard(orphan);
    if (is_open) return true;
  }
  return false;
}

}  // namespace crewfit
