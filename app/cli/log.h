#pragma once

#include <string_view>

#include "core/base/result.h"

// Messages go to standard error, and results to standard output.

namespace crewfit {

void start_logging();
void log_error(const Error& error);
void log_warning(const Error& warning);
void print(std::string_view text);

}  // namespace crewfit
