#pragma once

#include <chrono>

#include "core/base/progress.h"
#include "core/io/files.h"

namespace crewfit {

/// Runs an importer program on the file and returns its output. A crash or a time-out in the importer becomes an error.
Result<std::string> importer_output(const Path& importer, const Path& file, std::vector<std::string> flags,
                                    std::chrono::milliseconds time_limit, Progress* progress = nullptr);

}  // namespace crewfit
