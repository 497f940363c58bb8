#pragma once

#include "app/gui/session/session.h"
#include "report/results/fit_estimate.h"

namespace crewfit {

/// A background fit trial, in the shown person's place, that follows the edits. While objects are only moved, a linear
/// estimate from the last trial is shown, and its people are solved again once the moves pause. Any other edit restarts
/// it with a small sample and then a larger one. A trial of the full population replaces those samples.
class LiveTrial : public QObject {
 public:
  explicit LiveTrial(Session& session);

  /// Starts any work that the current study needs. The session notifies when there is more to show.
  void synchronise();
  void stop();

  /// The last solved study, set to run the trial in the shown person's place. Any stand-in that was seated from a
  /// trial is removed.
  Study subject() const;
  /// Text that differs whenever a trial of the subject could.
  std::string key() const;
  /// Gives `assets` the meshes that the window has already loaded.
  void preload_meshes(Assets& assets) const;
  void set_full_run(std::shared_ptr<const FitRun> run);

  const std::shared_ptr<const FitRun>& run() const { return run_; }
  /// The predicted verdicts of the run's people in the current study, while the run is out of date.
  const std::optional<AccommodationEstimate>& estimate() const { return estimate_; }
  Progress::State progress() const { return worker_.state(); }
  const std::string& error() const { return error_; }
  bool is_whole() const { return is_whole_; }
  bool is_current() const { return solved_key_ == key(); }
  bool is_working() const { return worker_.is_running(); }

  /// Called periodically as solved verdicts replace predicted ones in the estimate.
  std::function<void()> refined = [] {};

 private:
  void follow(const std::string& wanted);
  void start_sample(std::size_t count);
  void start(const Study& study, bool is_whole);

  Session& session_;
  std::shared_ptr<const FitRun> run_;
  std::string error_;
  std::string solved_key_;  ///< The key of the study that gave `run_` or `error_`.
  std::string started_key_;
  bool is_first_sample_ = false;  ///< Whether the latest trial started is of the small first sample.
  std::optional<AccommodationEstimate> estimate_;
  std::string estimated_key_;  ///< The key for which an estimate was last attempted.
  FitSpec requested_fit_;      ///< The study's fit settings when the run was started.
  bool is_whole_ = false;
  QTimer redraw_;
  Assets assets_{session_.asset_folders().folders};
  Worker worker_{session_.threads()};
};

}  // namespace crewfit
