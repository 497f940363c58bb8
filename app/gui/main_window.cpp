#include "app/gui/main_window.h"

#include <QDockWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QStatusBar>
#include <QToolBar>
#include <QVBoxLayout>

#include "app/render/qt_support.h"
#include "study/output/wording.h"

namespace crewfit {

Path example_study() { return program_folder() / "examples" / "flight_deck" / "flight_deck.json"; }

MainWindow::MainWindow(std::vector<Path> asset_folders, int threads)
    : session_(std::move(asset_folders), threads,
               {.changed = [this](bool is_new_scene) { study_changed(is_new_scene); },
                .failed = [this](const Error& error) { show_error(error); },
                .busy_changed = [this] { show_status(); }}),
      viewport_(new Viewport(session_)),
      scene_(new ScenePanel(session_)),
      crew_(new CrewPanel(session_)),
      checks_(new ChecksPanel(session_)),
      warnings_(new QLabel),
      status_(new QLabel) {
  session_.showing.envelopes = true;
  setWindowTitle("Crewfit");
  setAcceptDrops(true);
  resize(1360, 800);
  add_panels();
  add_file_menu();
  add_view_menu();

  viewport_->check_picked = [this](std::size_t check) {
    choose(session_.stage()->run().compiled.checks[check].member, check);
  };
  viewport_->part_picked = [this](PartId part) {
    scene_->select(part);
    choose(part <= part_for_member(0) ? std::optional<std::size_t>(part_for_member(0) - part) : session_.showing.member,
           {});
  };
  scene_->part_selected = [this](PartId part) {
    session_.showing.selected = part;
    viewport_->update();
    show_status();
  };
  crew_->member_chosen = [this](std::size_t member) { choose(member, {}); };
  checks_->check_chosen = [this](std::optional<std::size_t> check) { choose(session_.showing.member, check); };
}

MainWindow::~MainWindow() {
  // The panels refer to the session, which would otherwise go first.
  delete centralWidget();
  qDeleteAll(findChildren<QDockWidget*>());
}

void MainWindow::add_panels() {
  warnings_->setObjectName("warnings");
  warnings_->setTextFormat(Qt::PlainText);
  warnings_->setWordWrap(true);
  warnings_->setStyleSheet("background: #fff3cd; color: #533f03; padding: 6px");
  warnings_->hide();
  auto* const centre = new QWidget;
  auto* const column = new QVBoxLayout(centre);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  column->addWidget(warnings_);
  column->addWidget(viewport_, 1);
  setCentralWidget(centre);

  const auto dock = [&](const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
    auto* const holder = new QDockWidget(title);
    holder->setFeatures(QDockWidget::DockWidgetMovable);
    holder->setWidget(panel);
    addDockWidget(area, holder);
    return holder;
  };
  QDockWidget* const left = dock("Scene", scene_, Qt::LeftDockWidgetArea);
  QDockWidget* const crew = dock("Crew", crew_, Qt::RightDockWidgetArea);
  QDockWidget* const checks = dock("Checks", checks_, Qt::RightDockWidgetArea);
  resizeDocks({left, checks}, {210, 380}, Qt::Horizontal);
  resizeDocks({crew, checks}, {210, 600}, Qt::Vertical);
  status_->setTextFormat(Qt::PlainText);
  statusBar()->addWidget(status_, 1);
}

void MainWindow::add_view_menu() {
  QMenu* const menu = menuBar()->addMenu("&View");
  QToolBar* const bar = addToolBar("View");
  bar->setMovable(false);
  const auto add = [&](const QString& label, const QKeySequence& key) {
    QAction* const action = menu->addAction(label);
    action->setObjectName(label);
    action->setShortcut(key);
    bar->addAction(action);
    return action;
  };
  const std::array<QString, 4> labels{"Oblique", "Side", "Front", "Top"};
  for (std::size_t i = 0; i < labels.size(); ++i)
    connect(add(labels[i], QKeySequence("Ctrl+" + QString::number(i + 1))), &QAction::triggered, this,
            [this, i] { viewport_->look_from(static_cast<Viewpoint>(i)); });
  menu->addSeparator();
  bar->addSeparator();
  const auto add_switch = [&](const QString& label, const QString& key, bool Showing::* setting) {
    QAction* const action = add(label, QKeySequence(key));
    action->setCheckable(true);
    action->setChecked(session_.showing.*setting);
    connect(action, &QAction::toggled, this, [this, setting](bool on) {
      session_.showing.*setting = on;
      viewport_->update();
    });
  };
  add_switch("Cut-away", "Ctrl+K", &Showing::cut_away);
  add_switch("Envelopes", "Ctrl+R", &Showing::envelopes);
  add_switch("One person", "Ctrl+P", &Showing::alone);
  connect(add("Starting posture", Qt::Key_Escape), &QAction::triggered, this,
          [this] { choose(session_.showing.member, {}); });
}

void MainWindow::choose(std::optional<std::size_t> member, std::optional<std::size_t> check) {
  if (!session_.stage()) return;
  session_.showing.member = member;
  session_.showing.check = check;
  crew_->refresh();
  checks_->refresh();
  viewport_->update();
}

void MainWindow::study_changed(bool is_new_scene) {
  const StudyRun& run = session_.stage()->run();
  std::optional<std::size_t> member;
  if (!run.world().crew.empty()) member = is_new_scene ? 0 : session_.showing.member.value_or(0);
  scene_->refresh();
  choose(member, is_new_scene ? std::nullopt : session_.showing.check);
  if (is_new_scene) viewport_->look_from(Viewpoint::oblique);

  QStringList warnings;
  for (const Error& warning : run.compiled.warnings) warnings << to_qt(warning.what);
  warnings_->setText(warnings.mid(0, 3).join('\n') + (warnings.size() > 3 ? "\nThe report lists the rest." : ""));
  warnings_->setVisible(!warnings.isEmpty());
  setWindowTitle(to_qt(run.compiled.title.empty() ? "Untitled" : run.compiled.title) + "[*] – Crewfit");
  setWindowModified(session_.is_modified());
}

void MainWindow::show_status() {
  QStringList parts;
  if (const Stage* const stage = session_.stage()) {
    parts << to_qt(verdict_text(stage->run()));
    if (session_.showing.selected != no_part)
      parts << to_qt("Selected: " + stage->run().world().name_of(session_.showing.selected));
  }
  if (session_.is_busy()) parts << "Working…";
  status_->setText(parts.join("     "));
}

void MainWindow::show_error(const Error& error) {
  if (session_.stage()) crew_->refresh();
  viewport_->update();
  auto* const box = new QMessageBox(QMessageBox::Warning, "Crewfit", to_qt(error.message()), QMessageBox::Ok, this);
  box->setTextFormat(Qt::PlainText);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->open();
}

}  // namespace crewfit
