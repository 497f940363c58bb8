#pragma once

#include <QMainWindow>

#include "app/gui/checks_panel.h"
#include "app/gui/crew_panel.h"
#include "app/gui/scene_panel.h"
#include "app/gui/viewport.h"

namespace crewfit {

Path example_study();

class MainWindow : public QMainWindow {
 public:
  explicit MainWindow(std::vector<Path> asset_folders = {}, int threads = 0);
  ~MainWindow() override;

  /// A .json file is opened as a study. Anything else is added to the open study as a mesh.
  void open_file(const Path& file);

  Session& session() { return session_; }

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;
  void closeEvent(QCloseEvent* event) override;

 private:
  void add_panels();
  void add_file_menu();
  void add_view_menu();
  void study_changed(bool is_new_scene);
  void choose(std::optional<std::size_t> member, std::optional<std::size_t> check);
  void show_status();
  void show_error(const Error& error);

  void add_mesh(const Path& file);
  bool save(bool ask_for_name);
  bool may_discard_study();
  void export_file();

  Session session_;
  Viewport* viewport_;
  ScenePanel* scene_;
  CrewPanel* crew_;
  ChecksPanel* checks_;
  QLabel* warnings_;
  QLabel* status_;
};

}  // namespace crewfit
