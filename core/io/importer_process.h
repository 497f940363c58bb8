#pragma once

#include <chrono>

#include "core/base/progress.h"
#include "core/io/files.h"

namespace crewfit {

/// What an importer program writes when it is given the flags and the file. A file that crashes or hangs it costs only
/// an error.
Result<std::string> importer_answer(const Path& importer, const Path& file, std::vector<std::string> flags,
                                    std::chrono::milliseconds time_limit, Progress* progress = nullptr);

}  // namespace crewfit
