#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <string>

namespace crewfit {

/// A progress report and cancellation flag, shared between a long job and the thread that watches it. A cancelled job
/// stops soon, and its result must be discarded.
class Progress {
 public:
  struct State {
    std::string step;
    double share = -1.0;   ///< Fraction of the step done, from 0 to 1; negative if unknown.
    double seconds = 0.0;  ///< Time spent on the step so far.
  };

  void report(std::string step, double share);
  State state() const {
    const std::scoped_lock lock(mutex_);
    return state_;
  }
  void cancel() { cancelled_ = true; }
  bool is_cancelled() const { return cancelled_; }

 private:
  mutable std::mutex mutex_;
  State state_;
  std::chrono::steady_clock::time_point begun_;
  std::atomic<bool> cancelled_ = false;
};

/// Estimates the time left from the rate so far, as in "about 3 min left". Empty until the rate is known.
std::string time_left_text(const Progress::State& state);

/// These two accept a null `progress`.
inline bool is_cancelled(const Progress* progress) { return progress != nullptr && progress->is_cancelled(); }
inline void report(Progress* progress, std::string step, double share = -1.0) {
  if (progress) progress->report(std::move(step), share);
}

}  // namespace crewfit
