#include "app/gui/files/recovery.h"

#include <QStandardPaths>
#include <QUuid>

#include "app/render/qt_support.h"
#include "study/keys/read_study.h"
#include "study/keys/write_study.h"

namespace crewfit {
namespace {

/// Starts the first line of a recovery file. It is a comment, so the file is still a valid study.
constexpr std::string_view origin_mark = "// Unsaved work on: ";

Path recovery_folder() {
  return path_of(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)) / "recovery";
}

QString lock_name(const Path& copy) { return to_qt(text_of(copy) + ".lock"); }

Result<Study> read_copy(const Path& copy, const AssetFolders& assets) {
  const Result<std::string> bytes = read_file(copy, study_size_limit);
  if (!bytes) return bytes.error();
  const std::string first_line = bytes->substr(0, bytes->find('\n'));
  // Parse it with the original study's path, so that relative references to smart objects resolve.
  Result<Study> study = parse_study(
      *bytes, first_line.starts_with(origin_mark) ? path_from_text(first_line.substr(origin_mark.size())) : Path(),
      assets);
  return study ? study : Error{text_of(copy), study.error().where, study.error().what};
}

}  // namespace

Recovery::Recovery(Session& session)
    : session_(session),
      copy_(recovery_folder() / (QUuid::createUuid().toString(QUuid::Id128).toStdString() + ".json")),
      lock_(lock_name(copy_)) {
  delay_.setSingleShot(true);
  delay_.setInterval(1500);
  connect(&delay_, &QTimer::timeout, this, [this] {
    if (const Status written = write_now(); !written)
      session_.refuse("Unsaved work is not being kept for recovery: " + written.error().message());
  });
  session.watch(this, [this] {
    if (!session_.is_modified() && !written_.empty()) delay_.start(0);
    if (session_.is_modified() && session_.history().text() != written_ && !delay_.isActive()) delay_.start(1500);
  });
}

Recovery::~Recovery() {
  std::error_code ignored;
  std::filesystem::remove(copy_, ignored);
}

Status Recovery::write_now() {
  std::error_code ignored;
  if (!session_.is_modified()) {
    written_.clear();
    std::filesystem::remove(copy_, ignored);
    return Done{};
  }
  // An edit that has not compiled yet may be invalid, so save the last compiled study instead.
  const bool is_sound = session_.is_current();
  written_ = is_sound ? session_.history().text() : format_study(session_.solved_study());
  if (!is_sound) delay_.start();
  std::filesystem::create_directories(copy_.parent_path(), ignored);
  if (!lock_.isLocked()) lock_.tryLock();
  const Path& file = session_.study().file;
  return write_file(copy_, std::string(origin_mark) +
                               (file.empty() ? "" : text_of(std::filesystem::absolute(file, ignored))) + "\n" +
                               written_);
}

std::vector<Recovery::Orphan> Recovery::orphans(const AssetFolders& assets) {
  std::vector<Orphan> found;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(recovery_folder(), ignored)) {
    if (extension_of(entry.path()) != ".json") continue;
    QLockFile lock(lock_name(entry.path()));
    lock.setStaleLockTime(0);
    if (lock.tryLock()) found.push_back({entry.path(), read_copy(entry.path(), assets)});
  }
  std::ranges::sort(found, std::greater{},
                    [&](const Orphan& orphan) { return std::filesystem::last_write_time(orphan.copy, ignored); });
  return found;
}

void Recovery::discard(const Orphan& orphan) {
  std::error_code ignored;
  std::filesystem::remove(orphan.copy, ignored);
}

}  // namespace crewfit
