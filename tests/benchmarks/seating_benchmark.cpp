#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "behaviors/tasks/task_executive.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

/// Rows of 20 seats of all four kinds. Each person is different, and starts a few steps from theirs.
StudyRun hall(std::int64_t count) {
  constexpr std::array kinds{"stool", "armchair", "console_chair", "pilot_seat"};
  std::vector<std::string> seats;
  std::vector<std::string> people;
  for (std::size_t i = 0; std::cmp_less(i, count); ++i) {
    const std::size_t row = i / 20;
    const Vec2 place(2.6 * static_cast<double>(row), 1.3 * static_cast<double>(i % 20));
    seats.push_back(fmt::format(R"({{"name": "seat {}", "use": "{}.object.json", "position": [{}, {}, 0]}})", i,
                                kinds[i % 4], place.x(), place.y()));
    people.push_back(fmt::format(
        R"({{"name": "person {0}", "body": {{"sex": "{1}", "synthetic": {2}}}, "position": [{3}, {4}, 0], "heading": 180,
            "tasks": [{{"do": "sit", "on": "seat {0}"}}]}})",
        i, sex_names[i / 4 % 2], i + 1, place.x() + 1.4, place.y()));
  }
  return must(
      run_keys(fmt::format(R"("objects": [{}], "crew": [{}])", fmt::join(seats, ", "), fmt::join(people, ", "))));
}

/// The motion alone: walking up, turning and sitting down. The bodies are made beforehand.
void seating(benchmark::State& state) {
  const StudyRun run = hall(state.range());
  Timeline timeline;
  while (state.KeepRunning()) timeline = simulate_tasks(run.world(), run.assessment.frame, run.assessment.posed);
  state.counters["seated"] = static_cast<double>(
      std::ranges::count_if(timeline.rows, [](const Timeline::Row& row) { return !row.outcomes[0].failure; }));
}
BENCHMARK(seating)->Arg(100)->Arg(1000)->Iterations(1)->Unit(benchmark::kMillisecond)->UseRealTime();

}  // namespace
}  // namespace crewfit
