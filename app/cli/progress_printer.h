#pragma once

#include <thread>

#include "core/base/progress.h"

namespace crewfit {

/// Prints the percentage done and the time left to standard error every few seconds.
class ProgressPrinter {
 public:
  Progress progress;

 private:
  void tick(const std::stop_token& stop) const;

  std::jthread thread_{[this](const std::stop_token& stop) { tick(stop); }};
};

}  // namespace crewfit
