#include <benchmark/benchmark.h>

#include "core/base/parallel.h"
#include "kinematics/markers/marker_capture.h"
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

/// Sizing the body and fitting every frame of Vicon's 39 markers, on one core. With `is_fitted` false, only reading
/// them.
void fit_markers_of_a_c3d(benchmark::State& state, bool is_fitted) {
  if (!has_shared_data()) {
    state.SkipWithError("../shared/data is absent");
    return;
  }
  const GivenLandmarks given;
  double frames = 0.0;
  with_threads(1, [&] {
    while (state.KeepRunning()) {
      const MarkerTrial trial = must(read_markers(shared_data() / "formats/Movement_trial.c3d", known_labels(given)));
      CaptureHints hints;
      if (is_fitted) benchmark::DoNotOptimize(must(fit_markers(trial, given, "", hints)));
      frames += static_cast<double>(trial.frames.size());
    }
  });
  state.counters["frames"] = {frames, benchmark::Counter::kIsRate};
}
BENCHMARK_CAPTURE(fit_markers_of_a_c3d, fitted, true)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(fit_markers_of_a_c3d, read_alone, false)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace crewfit
