#pragma once

#include <QObject>
#include <QTimer>
#include <functional>
#include <thread>

#include "app/render/stage.h"

namespace crewfit {

/// The open study and its answers. Work is done off the interface's thread; if edits come faster, only the last is run.
/// A study that fails to compile is dropped, and the last good one stays.
class Session : public QObject {
 public:
  struct Listener {
    std::function<void(bool is_new_scene)> changed;
    std::function<void(const Error&)> failed;
    std::function<void()> busy_changed;
  };

  Session(std::vector<Path> asset_folders, int threads, Listener listener);

  void open(Study study);

  /// Seats stay where they are for a first quick answer. Their best positions follow once the edits pause.
  void edit(const std::function<void(Study&)>& change);

  /// The same for the crew member who is being shown.
  void edit_member(const std::function<void(MemberSpec&)>& change);

  /// For a change that may bring new things into view.
  void edit_scene(const std::function<void(Study&)>& change);

  Status save(const Path& file);

  /// The study that the stage shows.
  const Study& study() const { return shown_.study; }
  Stage* stage() const { return stage_.get(); }
  bool is_busy() const { return worker_.joinable() || settle_.isActive(); }
  bool is_opening() const { return latest_.is_opening; }
  bool has_edits_waiting() const { return waiting_.has_value(); }
  bool is_modified() const { return (latest_.is_opening ? shown_ : latest_).study != saved_; }

  /// What to have ready with each answer.
  Showing showing;

 private:
  struct Job {
    Study study;
    std::shared_ptr<Assets> assets;
    bool is_opening = false;
    bool is_new_scene = false;
    bool holds_seats = false;
  };

  void submit(Job job);
  void start_next();
  void finish(const Job& job, const Result<std::shared_ptr<Stage>>& result);
  Study with_seats_held(Study study) const;

  std::vector<Path> asset_folders_;
  int threads_;
  Listener listener_;
  Job shown_;
  Job latest_;
  std::optional<Job> waiting_;
  Study saved_;
  std::shared_ptr<Stage> stage_;
  QTimer settle_;
  std::jthread worker_;  ///< Last, so that it is joined before anything that it uses is destroyed.
};

}  // namespace crewfit
