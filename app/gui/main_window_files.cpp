#include <QCloseEvent>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>

#include "app/gui/main_window.h"
#include "app/render/photographer.h"
#include "app/render/qt_support.h"
#include "core/io/json.h"
#include "study/document/read_study.h"
#include "study/output/exports.h"
#include "study/output/results.h"

namespace crewfit {
namespace {

constexpr const char* study_filter = "Studies (*.json *.jsonc)";

Path path_of(const QString& name) { return path_from_text(name.toStdString()); }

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

}  // namespace

void MainWindow::add_file_menu() {
  QMenu* const menu = menuBar()->addMenu("&File");
  const auto ask_and_open = [this](const QString& title, const QString& filter) {
    const QString name = QFileDialog::getOpenFileName(this, title, to_qt(text_of(session_.study().file.parent_path())),
                                                      filter + ";;All files (*)");
    if (!name.isEmpty()) open_file(path_of(name));
  };
  menu->addAction("&New", QKeySequence::New, this, [this] {
    if (may_discard_study()) session_.open({});
  });
  menu->addAction("&Open study…", QKeySequence::Open, this,
                  [ask_and_open] { ask_and_open("Open study", study_filter); });
  menu->addAction("&Reload", QKeySequence(Qt::Key_F5), this, [this] {
    if (const Path file = session_.study().file; !file.empty()) open_file(file);
  });
  menu->addAction("Open the e&xample", this, [this] { open_file(example_study()); });
  menu->addAction("&Add mesh…", QKeySequence("Ctrl+I"), this, [ask_and_open] {
    ask_and_open("Add mesh", "Meshes (*.obj *.stl *.ply *.gltf *.glb *.fbx *.dae *.3ds *.ac)");
  });
  menu->addSeparator();
  menu->addAction("&Save", QKeySequence::Save, this, [this] { save(false); })->setObjectName("Save");
  menu->addAction("Save as…", QKeySequence("Ctrl+Shift+S"), this, [this] { save(true); });
  menu->addAction("&Export report, picture or table…", QKeySequence("Ctrl+E"), this, [this] { export_file(); })
      ->setObjectName("Export");
  menu->addSeparator();
  menu->addAction("&Quit", QKeySequence("Ctrl+Q"), this, [this] { close(); });
}

void MainWindow::open_file(const Path& file) {
  if (!extension_of(file).starts_with(".json")) {
    add_mesh(file);
    return;
  }
  Result<Study> study = read_study(file);
  if (!study)
    show_error(study.error());
  else if (may_discard_study())
    session_.open(std::move(*study));
}

void MainWindow::add_mesh(const Path& file) {
  session_.edit_scene([&](Study& study) {
    const std::string stem = text_of(file.stem());
    std::string name = stem;
    for (int number = 2; std::ranges::count(study.objects, name, &ObjectSpec::name) > 0; ++number)
      name = stem + " " + std::to_string(number);
    std::error_code ignored;
    const Path whole = std::filesystem::absolute(file, ignored);
    const Path folder = study.file.empty() ? Path() : std::filesystem::absolute(study.file, ignored).parent_path();
    const Path named = folder.empty() ? whole : std::filesystem::proximate(whole, folder, ignored);
    study.objects.push_back({.name = name, .mesh = MeshSpec{.file = {text_of(named), {}}}});
  });
}

bool MainWindow::save(bool ask_for_name) {
  Path file = session_.study().file;
  // The example is laid out afresh by every build.
  if (ask_for_name || file.empty() || file == example_study())
    file = ask_where_to_save(this, "Save study", file.filename(), study_filter);
  if (file.empty()) return false;
  const Result<std::string> old = read_file(file, study_size_limit);
  if (old && has_json_comments(*old) &&
      QMessageBox::question(this, "Crewfit", "Saving will drop the comments in this file. Save anyway?",
                            QMessageBox::Save | QMessageBox::Cancel, QMessageBox::Cancel) != QMessageBox::Save)
    return false;
  const Status saved = session_.save(file);
  if (!saved) show_error(saved.error());
  return static_cast<bool>(saved);
}

bool MainWindow::may_discard_study() {
  if (!session_.is_modified()) return true;
  const QMessageBox::StandardButton answer =
      QMessageBox::question(this, "Crewfit", "Save the changes to this study?",
                            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(false));
}

void MainWindow::export_file() {
  if (!session_.stage()) return;
  const Path file = ask_where_to_save(
      this, "Export", "report",
      "Report (*.html);;Picture of this view (*.png);;Meshes (*.obj);;Joint table (*.csv);;Results (*.json)");
  if (file.empty()) return;
  Stage& stage = *session_.stage();
  const StudyRun& run = stage.run();
  Frame frame = run.assessment.frame;
  if (const auto check = session_.showing.check)
    frame.figures[run.compiled.checks[*check].member].posture = run.assessment.results[*check].posture;

  std::optional<Error> trouble;
  const std::map<std::string, std::function<std::string()>> writers{
      {".html", [&] { return illustrated_report(stage, trouble); }},
      {".png", [&] { return png_bytes(viewport_->grabFramebuffer()); }},
      {".obj", [&] { return format_obj(run, frame); }},
      {".csv", [&] { return format_joint_table(run.world(), frame); }},
      {".json", [&] { return format_results(run); }}};
  const auto writer = writers.find(extension_of(file));
  const Status written = writer == writers.end()
                             ? Error{text_of(file), "", "the name must end in .html, .png, .obj, .csv or .json"}
                             : write_file(file, writer->second());
  if (!written) trouble = written.error();
  if (trouble) show_error(*trouble);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile)) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  event->acceptProposedAction();
  for (const QUrl& url : event->mimeData()->urls())
    if (url.isLocalFile()) open_file(path_of(url.toLocalFile()));
}

void MainWindow::closeEvent(QCloseEvent* event) { event->setAccepted(may_discard_study()); }

}  // namespace crewfit
