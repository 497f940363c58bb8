#pragma once

#include "core/base/result.h"

namespace crewfit {

/// Leaves out the study's path, so that outputs compare equal between machines.
inline std::string warning_text(const Error& warning) { return Error{"", warning.where, warning.what}.message(); }

}  // namespace crewfit
