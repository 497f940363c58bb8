#pragma once

namespace crewfit {

/// Returns the exit status: 0 all passed, 1 a check failed, 2 bad input or usage.
int run_command_line(int argc, char** argv);

}  // namespace crewfit
