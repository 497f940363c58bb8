#pragma once

#include "app/gui/session/session.h"
#include "report/results/fit_estimate.h"

namespace crewfit {

/// A fit trial of the shown person's place that keeps up with the edits. While things are only moved, an estimate
/// follows them from the last trial, and its people are tried again once the moves pause. Any other edit starts afresh,
/// with a few people and then more. A whole trial takes the place of those.
class LiveTrial : public QObject {
 public:
  explicit LiveTrial(Session& session);
  ~LiveTrial() override { progress_->cancel(); }

  /// Starts whatever is still to be done. The session notifies when there is more to show.
  void keep_up();
  void stop();

  /// The study as it has been answered, set to try the shown person's place. Whoever was put there from a trial is left
  /// out.
  Study subject() const;
  /// With the meshes that the window has read already.
  void stock(Assets& assets) const;
  void take_whole(std::shared_ptr<const FitRun> run);

  const std::shared_ptr<const FitRun>& run() const { return run_; }
  /// For the run's people in the study as it now is, while the run is behind that.
  const std::optional<Estimate>& estimate() const { return estimate_; }
  Progress::State progress() const { return progress_->state(); }
  const std::string& trouble() const { return trouble_; }
  bool is_whole() const { return is_whole_; }
  bool is_current() const { return answered_ == key(); }
  bool is_working() const { return worker_.joinable(); }

  /// Called now and then as people are tried for the estimate.
  std::function<void()> refined = [] {};

 private:
  std::string key() const;
  void follow(const std::string& wanted);
  void start_sample(std::size_t count);
  void start(const Study& study, bool is_whole);

  Session& session_;
  std::shared_ptr<const FitRun> run_;
  std::string trouble_;
  std::string answered_;  ///< The key of the run or the trouble.
  std::string begun_;
  bool is_brief_ = false;  ///< The trial last begun is of a few people.
  std::optional<Estimate> estimate_;
  std::string estimated_;  ///< The key that an estimate was last sought for.
  FitSpec asked_;          ///< What the study said of whom to try, when the run was begun.
  bool is_whole_ = false;
  QTimer redraw_;
  Assets assets_{session_.asset_folders().folders};
  std::shared_ptr<Progress> progress_ = std::make_shared<Progress>();
  std::jthread worker_;  ///< Last, so that it is joined before anything that it uses is destroyed.
};

}  // namespace crewfit
