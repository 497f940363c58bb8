#include "core/base/progress.h"

#include <fmt/format.h>

#include <cmath>

namespace crewfit {

void Progress::report(std::string step, double share) {
  const auto now = std::chrono::steady_clock::now();
  const std::scoped_lock lock(mutex_);
  if (step != state_.step || share <= 0) begun_ = now;
  state_ = {std::move(step), share, std::chrono::duration<double>(now - begun_).count()};
}

std::string time_left_text(const Progress::State& state) {
  if (state.share <= 0 || state.share >= 1 || state.seconds < 1) return "";
  const double left = state.seconds * (1 - state.share) / state.share;
  if (left <= 55) return fmt::format("about {:.0f} s left", 5 * std::ceil(left / 5));
  return fmt::format("about {:.0f} min left", std::max(std::round(left / 60), 1.0));
}

}  // namespace crewfit
