#pragma once

#include <cstddef>
#include <functional>

namespace crewfit {

/// Calls `work` once for each index, on any thread. Each call must write only its own results.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

/// Runs `work`, and the parallel loops in it, on at most this many threads; 0 means one per core.
void with_threads(int threads, const std::function<void()>& work);

}  // namespace crewfit
