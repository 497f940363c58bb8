#include "app/gui/main_window.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QMimeData>
#include <QSettings>
#include <QToolBar>
#include <QVBoxLayout>

#include "app/gui/fit/fit_panel.h"
#include "app/gui/forms/form_panel.h"
#include "app/gui/live/live_panel.h"
#include "app/gui/panels/bars.h"
#include "app/gui/panels/checks_panel.h"
#include "app/gui/panels/guide.h"
#include "app/gui/panels/scene_tree.h"
#include "app/gui/panels/start_page.h"
#include "app/gui/scores/score_panel.h"
#include "app/gui/widgets/icons.h"
#include "app/gui/widgets/prompts.h"
#include "app/gui/widgets/theme.h"
#include "app/render/qt_support.h"

namespace crewfit {
namespace {

constexpr auto remembered_switches =
    std::to_array<std::pair<const char*, bool ViewState::*>>({{"envelopes", &ViewState::envelopes},
                                                              {"cut_away", &ViewState::cut_away},
                                                              {"snaps", &ViewState::snaps},
                                                              {"dark", &ViewState::is_dark}});

}  // namespace

void prepare_application() {
  QSurfaceFormat::setDefaultFormat(opengl_format());
  QApplication::setOrganizationName("Crewfit");
  QApplication::setApplicationName("Crewfit");
  QApplication::setDesktopFileName("crewfit");
  QSettings::setDefaultFormat(QSettings::IniFormat);
}

MainWindow::MainWindow(std::vector<Path> asset_folders, int threads)
    : session_(std::move(asset_folders), threads),
      studies_(this, session_),
      meshes_(this, session_),
      viewport_(new Viewport(session_)) {
  setAcceptDrops(true);
  setWindowIcon(icon("seat"));
  resize(1360, 740);
  session_.opening_failed = [this](const Error& error) { show_error(this, error); };
  QToolBar& bar = *addToolBar("Tool bar");
  bar.setObjectName("tool_bar");
  bar.setMovable(false);
  bar.setIconSize({20, 20});
  for (const auto add_menu : {&MainWindow::add_file_menu, &MainWindow::add_edit_menu, &MainWindow::add_tools_menu,
                              &MainWindow::add_add_menu, &MainWindow::add_tasks_menu, &MainWindow::add_view_menu})
    (this->*add_menu)(bar);
  add_panels();
  add_window_menu();
  default_layout_ = saveState();
  restore_preferences();
  session_.watch(this, [this] {
    const Study& study = session_.study();
    const std::string name = study.title.empty() ? text_of(study.file.stem()) : study.title;
    setWindowTitle(to_qt(name.empty() ? "Untitled" : name).replace("[*]", "[*][*]") + "[*] – Crewfit");
    setWindowModified(session_.is_modified());
  });
  viewport_->setFocus();
}

MainWindow::~MainWindow() {
  // Delete the widgets first: they refer to the session, which would otherwise be destroyed before them.
  while (auto* const child = findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly)) delete child;
}

void MainWindow::add_panels() {
  auto* const centre = new QWidget;
  QVBoxLayout* const column = tight_column(centre);
  column->addWidget(make_banner(session_, actions_, [this] { return meshes_.changed(); }));
  column->addWidget(make_guide(session_, actions_, *viewport_, [this] {
    session_.select({});
    findChild<QDockWidget*>("Fit trial panel")->show();
    findChild<QDockWidget*>("Fit trial panel")->raise();
  }));
  column->addWidget(viewport_, 1);
  column->addWidget(make_section_bar(session_));
  setCentralWidget(centre);
  fill_status_bar(*statusBar(), session_, *viewport_);

  const auto dock = [&](const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
    auto* const holder = new QDockWidget(title);
    holder->setObjectName(title + " panel");
    holder->setFeatures(QDockWidget::DockWidgetMovable);
    holder->setWidget(panel);
    addDockWidget(area, holder);
    return holder;
  };
  tree_ = new SceneTree(session_, actions_);
  QDockWidget* const scene = dock("Scene", make_scene_panel(tree_), Qt::LeftDockWidgetArea);
  QDockWidget* const properties = dock("Properties", make_properties_panel(session_, actions_), Qt::LeftDockWidgetArea);
  QDockWidget* const checks = dock("Checks", new ChecksPanel(session_, actions_), Qt::RightDockWidgetArea);
  posture_dock_ = dock("Posture", make_posture_panel(session_), Qt::RightDockWidgetArea);
  setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::South);
  tabifyDockWidget(checks, posture_dock_);
  tabifyDockWidget(posture_dock_, dock("Fit trial", new FitPanel(session_, [this] { return studies_.folder(); }),
                                       Qt::RightDockWidgetArea));
  tabifyDockWidget(posture_dock_,
                   dock("Scores", make_score_panel(session_, player_, *viewport_, [this] { return studies_.folder(); }),
                        Qt::RightDockWidgetArea));
  tabifyDockWidget(posture_dock_, dock("Live", make_live_panel(session_, *viewport_), Qt::RightDockWidgetArea));
  checks->raise();
  resizeDocks({scene, checks}, {320, 325}, Qt::Horizontal);
  resizeDocks({scene, properties}, {300, 350}, Qt::Vertical);
}

void MainWindow::show_start_page(bool shown) {
  if (start_page_) std::exchange(start_page_, nullptr)->deleteLater();
  actions_.start_page->setChecked(shown);
  if (!shown) return;
  start_page_ = make_start_page(actions_, StudyFiles::recent(), [this](const Path& file) { open_file(file); });
  start_page_->setParent(this);
  resizeEvent(nullptr);
  start_page_->show();
}

void MainWindow::resizeEvent(QResizeEvent* /*event*/) {
  const auto* const bar = findChild<QToolBar*>("tool_bar");
  if (start_page_)
    start_page_->setGeometry(
        rect().adjusted(0, (bar->isVisible() ? bar->geometry() : menuBar()->geometry()).bottom() + 1, 0, 0));
}

void MainWindow::set_dark(bool is_dark) {
  session_.view.is_dark = is_dark;
  apply_theme(is_dark);
}

void MainWindow::restore_preferences() {
  const QSettings settings;
  ViewState& view = session_.view;
  view.is_dark = QApplication::palette().window().color().lightness() < 128;
  for (const auto& [key, setting] : remembered_switches) view.*setting = settings.value(key, view.*setting).toBool();
  view.units = settings.value("inches").toBool() ? Units::inches : Units::millimetres;
  view.snap_length = std::max(settings.value("snap_length", view.snap_length).toDouble(), 1e-5);
  view.snap_angle = std::max(settings.value("snap_angle", view.snap_angle).toDouble(), 1e-5);
  set_dark(view.is_dark);
  restoreGeometry(settings.value("geometry").toByteArray());
  restoreState(settings.value("layout").toByteArray());
}

void MainWindow::store_preferences() const {
  QSettings settings;
  const ViewState& view = session_.view;
  for (const auto& [key, setting] : remembered_switches) settings.setValue(key, view.*setting);
  settings.setValue("inches", view.units == Units::inches);
  settings.setValue("snap_length", view.snap_length);
  settings.setValue("snap_angle", view.snap_angle);
  settings.setValue("geometry", saveGeometry());
  settings.setValue("layout", saveState());
}

void MainWindow::start_with(const Path& file) {
  if (!studies_.recover()) open_file(file);
}

void MainWindow::open_file(const Path& file) {
  const bool is_study = extension_of(file).starts_with(".json");
  if (!(is_study ? studies_.open(file) : meshes_.import(file))) return;
  if (!is_study) viewport_->frame_when_ready();
  show_start_page(false);
  if (is_study) meshes_.ask_for_units();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile)) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  event->acceptProposedAction();
  // Deferred, so that our dialogs do not block the program that the files were dragged from.
  QTimer::singleShot(0, this, [this, urls = event->mimeData()->urls()] {
    for (const QUrl& url : urls)
      if (url.isLocalFile()) open_file(path_of(url.toLocalFile()));
  });
}

void MainWindow::closeEvent(QCloseEvent* event) {
  event->setAccepted(studies_.may_discard());
  if (event->isAccepted()) store_preferences();
}

}  // namespace crewfit
