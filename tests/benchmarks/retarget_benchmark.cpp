#include <benchmark/benchmark.h>

#include "study/assets/captures.h"
#include "tests/support/captures.h"

namespace crewfit {
namespace {

/// Every shared capture on a large man, with all of the clean-up. With `is_cleaned` false, only the files' own forward
/// kinematics, for scale.
void retarget_captures(benchmark::State& state, RetargetMode keep, bool is_cleaned) {
  if (!has_shared_data()) {
    state.SkipWithError("../shared/data is absent");
    return;
  }
  std::vector<Performance> performances;
  for (const Path& file : shared_captures()) performances.push_back(must(read_performance(file)));
  const Body body = make_body(Sex::male, 95.0);
  double frames = 0.0;
  while (state.KeepRunning())
    for (const Performance& performance : performances) {
      if (is_cleaned) benchmark::DoNotOptimize(retarget(performance, body, {.keep = keep}));
      for (std::size_t i = 0; !is_cleaned && i < performance.bvh().frames.size(); ++i)
        benchmark::DoNotOptimize(performance.pose_at(i));
      frames += static_cast<double>(performance.bvh().frames.size());
    }
  state.counters["frames"] = {frames, benchmark::Counter::kIsRate};
}
BENCHMARK_CAPTURE(retarget_captures, posture, RetargetMode::posture, true)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(retarget_captures, places, RetargetMode::places, true)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(retarget_captures, source_alone, RetargetMode::posture, false)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace crewfit
