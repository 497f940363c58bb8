#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/io/files.h"

namespace crewfit {

struct ProcessOutcome {
  enum class End : std::uint8_t { exited, crashed, timed_out, cancelled, not_started };

  End end = End::not_started;
  int exit_status = 0;
  std::string output;
  std::string errors;  ///< Its standard error, or why it did not start.
};

/// Runs a program without a shell, and kills it on time-out or cancellation.
ProcessOutcome run_process(const Path& program, const std::vector<std::string>& arguments,
                           std::chrono::milliseconds time_limit, const Progress* progress = nullptr);

}  // namespace crewfit
