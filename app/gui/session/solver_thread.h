#pragma once

#include "app/gui/session/worker.h"
#include "app/render/staging/draw_list_builder.h"

namespace crewfit {

/// Runs one study at a time on a worker thread.
class SolverThread : public Worker {
 public:
  struct Job {
    Study study;
    std::shared_ptr<Assets> assets;
    std::vector<std::pair<Path, std::shared_ptr<const Model>>> models;  ///< Loaded meshes to add to `assets` first.
    /// Seat positions to use instead of searching for the best, by crew member's name.
    std::map<std::string, Vec2> fixed_seat_positions;
  };
  using JobResult = Result<std::shared_ptr<DrawListBuilder>>;

  using Worker::Worker;

  /// `finished` is called on this object's thread, and may start the next job.
  void start(Job job, std::function<void(const JobResult&, bool was_cancelled)> finished);
};

}  // namespace crewfit
