#pragma once

#include <QObject>
#include <functional>
#include <thread>

#include "app/render/staging/draw_list_builder.h"

namespace crewfit {

/// Runs one study at a time on a worker thread.
class SolverThread : public QObject {
 public:
  struct Job {
    Study study;
    std::shared_ptr<Assets> assets;
    std::vector<std::pair<Path, std::shared_ptr<const Model>>> models;  ///< Loaded meshes to add to `assets` first.
    /// Seat positions to use instead of searching for the best, by crew member's name.
    std::map<std::string, Vec2> fixed_seat_positions;
  };
  using JobResult = Result<std::shared_ptr<DrawListBuilder>>;

  explicit SolverThread(int threads) : threads_(threads) {}
  ~SolverThread() override { cancel(); }

  /// `finished` is called on this object's thread, and may start the next job.
  void start(Job job, std::function<void(const JobResult&, bool was_cancelled)> finished);
  int threads() const { return threads_; }
  void cancel() { progress_->cancel(); }
  bool is_running() const { return worker_.joinable(); }
  Progress::State state() const { return progress_->state(); }

 private:
  int threads_;
  std::shared_ptr<Progress> progress_ = std::make_shared<Progress>();
  std::jthread worker_;  ///< Last, so that it is joined before anything that it uses is destroyed.
};

}  // namespace crewfit
