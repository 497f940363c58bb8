#pragma once

#include <QMainWindow>

#include "app/gui/files/mesh_files.h"
#include "app/gui/files/study_files.h"
#include "app/gui/panels/timeline_panel.h"
#include "app/gui/session/actions.h"
#include "app/gui/view/viewport.h"

namespace crewfit {

class SceneTree;

/// The application's window. It owns the session, and builds the menus and panels that act on it.
class MainWindow : public QMainWindow {
 public:
  explicit MainWindow(std::vector<Path> asset_folders = {}, int threads = 0);
  ~MainWindow() override;

  /// Offers to recover any unsaved work from a killed program, and otherwise opens the file.
  void start_with(const Path& file);

  /// A .json file is opened as a study. Anything else is imported into the open one.
  void open_file(const Path& file);

  Session& session() { return session_; }

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;
  void closeEvent(QCloseEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  struct Command {
    QString text;
    QString keys;  ///< Shortcuts, separated by semicolons.
    std::string_view icon;
    QString tip;
  };

  QAction* add_command(QMenu* menu, const Command& command, const std::function<void()>& run,
                       const std::function<bool()>& is_enabled = {});
  QAction* add_toggle(QMenu* menu, const Command& command, const std::function<bool()>& is_on,
                      const std::function<void(bool)>& set);
  QAction* add_toggle(QMenu* menu, const Command& command, bool ViewState::* setting);

  void add_file_menu(QToolBar& bar);
  void add_edit_menu(QToolBar& bar);
  void add_tools_menu(QToolBar& bar);
  void add_add_menu(QToolBar& bar);
  void add_tasks_menu(QToolBar& bar);
  QList<QAction*> add_task_commands(QMenu* menu);
  void add_view_menu(QToolBar& bar);
  void add_camera_commands(QMenu* menu, QToolBar& bar);
  void add_window_menu();
  void add_panels();

  void show_start_page(bool shown);
  void set_dark(bool is_dark);
  void restore_preferences();
  void store_preferences() const;

  Session session_;
  StudyFiles studies_;
  MeshFiles meshes_;
  Player player_{session_};
  Actions actions_;
  Viewport* viewport_;
  SceneTree* tree_ = nullptr;
  QDockWidget* posture_dock_ = nullptr;
  QDockWidget* timeline_dock_ = nullptr;
  QWidget* start_page_ = nullptr;
  QByteArray default_layout_;
};

/// Sets Qt's global defaults. Call it before constructing the QApplication.
void prepare_application();

}  // namespace crewfit
