#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <string>

namespace crewfit {

/// What long work and the thread that watches it tell each other. Work that is cancelled stops soon, and whatever it
/// returns is to be thrown away.
class Progress {
 public:
  struct State {
    std::string step;
    double share = -1.0;   ///< Of the step, from 0 to 1; negative if there is no telling.
    double seconds = 0.0;  ///< That the step took to get there.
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

/// "about 3 min left", at the pace so far. It is empty until there is a pace to go by.
std::string time_left_text(const Progress::State& state);

/// For work that nobody may be watching.
inline bool is_cancelled(const Progress* progress) { return progress != nullptr && progress->is_cancelled(); }
inline void report(Progress* progress, std::string step, double share = -1.0) {
  if (progress) progress->report(std::move(step), share);
}

}  // namespace crewfit
