#pragma once

#include <QWidget>

#include "app/gui/files/recovery.h"

namespace crewfit {

/// Opens and saves the session's study, asking first whenever something would be lost.
class StudyFiles {
 public:
  StudyFiles(QWidget* window, Session& session) : window_(window), session_(session), recovery_(session) {}

  /// Each returns whether it succeeded.
  bool start_new();
  bool open(const Path& named);
  bool ask_and_open();
  bool save(bool ask_for_name);
  bool may_discard();
  /// Offers to recover the unsaved work of a program that was killed.
  bool recover();

  /// The recently used studies, latest first.
  static std::vector<Path> recent();
  /// Where a file dialog should start.
  Path folder() const;

 private:
  bool may_overwrite(const Path& file);
  bool open_and_wait(Study study, bool is_unsaved);

  QWidget* window_;
  Session& session_;
  Recovery recovery_;
  std::map<Path, std::string> bytes_on_disk_;  ///< Each file's contents when it was last read or written here.
};

}  // namespace crewfit
