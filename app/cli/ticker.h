#pragma once

#include <thread>

#include "core/base/progress.h"

namespace crewfit {

/// Tells on standard error, every few seconds, how far some work has got and how long it has left.
class Ticker {
 public:
  Progress progress;

 private:
  void tick(const std::stop_token& stop) const;

  std::jthread thread_{[this](const std::stop_token& stop) { tick(stop); }};
};

}  // namespace crewfit
