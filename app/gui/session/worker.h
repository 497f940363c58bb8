#pragma once

#include <QObject>
#include <functional>
#include <memory>
#include <thread>

#include "core/base/parallel.h"
#include "core/base/progress.h"
#include "core/base/result.h"

namespace crewfit {

/// Runs one job at a time on another thread. Declare it last, so that it ends before what its job uses is destroyed.
class Worker : public QObject {
 public:
  explicit Worker(int threads) : threads_(threads) {}
  ~Worker() override { cancel(); }

  /// `finished` is called on this object's thread with the result and whether the job was cancelled, and may launch the
  /// next job. Running out of memory gives an error about `file`.
  template <typename T>
  void launch(const std::string& file, std::function<Result<T>(Progress&)> work,
              std::function<void(const Result<T>&, bool)> finished) {
    progress_ = std::make_shared<Progress>();
    thread_ = std::jthread([this, file, work = std::move(work), finished = std::move(finished), progress = progress_] {
      Result<T> result = Error{};
      try {
        with_threads(threads_, [&] { result = work(*progress); });
      } catch (const std::bad_alloc&) {
        result = Error{file, "", "there is not enough memory"};
      }
      const auto hand_over = [this, finished, result, progress] {
        thread_.join();
        finished(result, progress->is_cancelled());
      };
      QMetaObject::invokeMethod(this, hand_over, Qt::QueuedConnection);
    });
  }

  int threads() const { return threads_; }
  void cancel() { progress_->cancel(); }
  bool is_cancelled() const { return progress_->is_cancelled(); }
  bool is_running() const { return thread_.joinable(); }
  Progress::State state() const { return progress_->state(); }

 private:
  int threads_;
  std::shared_ptr<Progress> progress_ = std::make_shared<Progress>();
  std::jthread thread_;  ///< Last, so that it is joined first.
};

}  // namespace crewfit
