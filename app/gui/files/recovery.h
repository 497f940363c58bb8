#pragma once

#include <QLockFile>

#include "app/gui/session/session.h"

namespace crewfit {

/// Autosaves unsaved work shortly after each edit. If the program is killed, the next one finds the copy.
class Recovery : public QObject {
 public:
  struct Orphan {
    Path copy;
    Result<Study> study;  ///< Its `file` is the original study's path, if it had one.
  };

  explicit Recovery(Session& session);
  /// Deletes the copy, since the work has been saved or discarded by now.
  ~Recovery() override;

  /// The copies left by killed programs, newest first.
  static std::vector<Orphan> orphans(const AssetFolders& assets = {});
  static void discard(const Orphan& orphan);

  Status write_now();

 private:
  Session& session_;
  Path copy_;
  QLockFile lock_;
  std::string written_;
  QTimer delay_;
};

}  // namespace crewfit
