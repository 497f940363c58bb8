#include "app/cli/progress_printer.h"

#include <fmt/format.h>

#include <condition_variable>

namespace crewfit {

void ProgressPrinter::tick(const std::stop_token& stop) const {
  std::mutex mutex;
  std::condition_variable_any never;
  std::unique_lock lock(mutex);
  while (!never.wait_for(lock, stop, std::chrono::seconds(5), [&] { return stop.stop_requested(); })) {
    const Progress::State state = progress.state();
    if (state.share < 0) continue;
    const std::string left = time_left_text(state);
    fmt::print(stderr, "{}: {:.0f}%{}{}\n", state.step, 100 * state.share, left.empty() ? "" : ", ", left);
  }
}

}  // namespace crewfit
