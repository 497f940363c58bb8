#include <benchmark/benchmark.h>

#include "tests/support/files.h"

namespace crewfit {
namespace {

/// From a posture, with its forward kinematics, to every figure of every method that rates an instant.
void score_frame(benchmark::State& state) {
  const StudyRun run = run_file(source_folder() / "data/examples/lifting/lifting.json");
  const Member& who = run.world().crew[0];
  std::vector<Figure> figures;
  for (const Moment& moment : run.appraisals[0].moments)
    figures.push_back(run.timeline.figure_at(run.world(), 0, moment.time));
  const Work work{.load = {{4, 4}}};
  const ComfortRanges ranges = ranges_for({});
  std::size_t next = 0;
  while (state.KeepRunning()) {
    const Scores scores = score(situation_of(*who.body, figures[next++ % figures.size()], work), work, ranges);
    benchmark::DoNotOptimize(least_comfortable(scores.angles, ranges));
    for (const ScoreMethod method : instant_methods) benchmark::DoNotOptimize(scores.value(method));
  }
}
BENCHMARK(score_frame)->Unit(benchmark::kMicrosecond);

/// With the timeline's sampling, the lifts and a shift's fatigue.
void score_timeline(benchmark::State& state) {
  const StudyRun run = run_file(source_folder() / "data/examples/lifting/lifting.json");
  while (state.KeepRunning()) benchmark::DoNotOptimize(appraise(run.world(), run.timeline, 0));
  state.counters["frames"] = static_cast<double>(run.appraisals[0].moments.size());
}
BENCHMARK(score_timeline)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace crewfit
