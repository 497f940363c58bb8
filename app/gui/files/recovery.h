#pragma once

#include <QLockFile>

#include "app/gui/session/session.h"

namespace crewfit {

/// Keeps a copy of unsaved work, a moment behind the last edit. A copy whose window was killed is left for the next.
class Recovery : public QObject {
 public:
  struct Orphan {
    Path copy;
    Result<Study> study;  ///< With the file that it came from, if any.
  };

  explicit Recovery(Session& session);
  /// The work has been saved or given up by now, so the copy goes.
  ~Recovery() override;

  /// The newest first.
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
