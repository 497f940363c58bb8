#pragma once

#include <cstddef>

namespace crewfit {

/// How many times this thread has called `new`.
std::size_t allocation_count();

}  // namespace crewfit
