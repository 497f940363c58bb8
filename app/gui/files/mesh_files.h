#pragma once

#include <QFileSystemWatcher>
#include <QWidget>

#include "app/gui/session/session.h"

namespace crewfit {

/// Imports mesh and CAD files into the session, and watches them for changes on disk. If a file cannot be read, the
/// study and its current geometry are left unchanged.
class MeshFiles : public QObject {
 public:
  MeshFiles(QWidget* window, Session& session);

  /// Each of these two returns whether something was added.
  bool import(const Path& file);
  bool ask_and_import(const Path& folder);
  /// Reloads the meshes that have changed on disk, or all of them if none has.
  void reload();
  /// Asks for a new mesh file for the selected object, or else for the first whose mesh is missing.
  void relink(const Path& folder);
  bool can_relink() const { return object_to_relink() != nullptr; }
  /// Asks the user for the unit of each mesh whose unit is in doubt.
  void ask_for_units();

  std::vector<Path> changed() const;

 private:
  /// A file's modification time and size.
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
  struct FileStamps {
    Stamp when_read;
    Stamp now;
  };

  static Stamp stamp_of(const Path& file);
  std::shared_ptr<const Model> read(const Path& file, const std::string& encoding = "");
  const PlacedObject* object_to_relink() const;
  void follow_layout();

  QWidget* window_;
  Session& session_;
  QFileSystemWatcher watcher_;
  std::map<Path, FileStamps> seen_;
  int opening_seen_ = 0;
};

}  // namespace crewfit
