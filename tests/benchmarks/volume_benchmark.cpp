#include <benchmark/benchmark.h>

#include <chrono>

#include <thread>

#include "analysis/volumes/volumes.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "tests/support/files.h"
#include "tests/support/volumes.h"

namespace crewfit {
namespace {

/// Someone standing in the open, or the small pilot of the Cessna.
std::optional<StudyRun> scene_for(benchmark::State& state, bool is_seated) {
  if (is_seated && !has_shared_data()) state.SkipWithError("../shared/data is absent");
  if (is_seated && !has_shared_data()) return std::nullopt;
  return is_seated ? run_cockpit("cessna_172.json") : run_standing(false);
}

std::string_view strategy_for(bool is_seated) { return is_seated ? "seated_lean" : "whole_body"; }

void volume_tree(benchmark::State& state) {
  const std::optional<StudyRun> run = scene_for(state, state.range() == 1);
  if (!run) return;
  const ReachSampler sampler = prober_for(*run, 0, strategy_for(state.range() == 1));
  for ([[maybe_unused]] auto pass : state)
    state.counters["solves"] = static_cast<double>(build_va_tree(sampler.field(), 6).solves);
}
BENCHMARK(volume_tree)->Arg(0)->Arg(1)->Iterations(1)->Unit(benchmark::kSecond)->UseRealTime();

void volume_with_harness_locked(benchmark::State& state) {
  std::optional<StudyRun> run = scene_for(state, true);
  if (!run) return;
  run->assessment.stances[0].harness = Harness::locked;
  const ReachSampler sampler = prober_for(*run, 0, "seated_lean");
  for ([[maybe_unused]] auto pass : state)
    state.counters["solves"] = static_cast<double>(build_va_tree(sampler.field(), 6).solves);
}
BENCHMARK(volume_with_harness_locked)->Iterations(1)->Unit(benchmark::kSecond)->UseRealTime();

/// A solve from the start at every vertex of the same box.
void volume_dense_grid(benchmark::State& state) {
  const std::optional<StudyRun> run = scene_for(state, state.range() == 1);
  if (!run) return;
  const ReachSampler sampler = prober_for(*run, 0, strategy_for(state.range() == 1));
  const VaTree tree = build_va_tree(sampler.field(), 5).tree;
  constexpr int across = 65;
  for ([[maybe_unused]] auto pass : state)
    parallel_for(std::size_t{across} * across * across, [&](std::size_t index) {
      const int i = static_cast<int>(index);
      benchmark::DoNotOptimize(
          sampler.at(tree.place_of(Eigen::Array3i(i % across, i / across % across, i / across / across) * 8)));
    });
}
BENCHMARK(volume_dense_grid)->Arg(0)->Arg(1)->Iterations(1)->Unit(benchmark::kSecond)->UseRealTime();

/// Until the window has something to draw.
void volume_first_picture(benchmark::State& state) {
  const std::optional<StudyRun> run = scene_for(state, true);
  if (!run) return;
  const ReachSampler sampler = prober_for(*run, 0, "seated_lean", {.is_quick = true});
  for ([[maybe_unused]] auto pass : state) {
    Progress progress;
    build_va_tree(sampler.field(), 6, &progress, [&](const VaTree&) { progress.cancel(); });
  }
}
BENCHMARK(volume_first_picture)->Unit(benchmark::kMillisecond)->UseRealTime();

void volume_query(benchmark::State& state) {
  const StudyRun run = run_standing(false);
  const VaTree tree = build_va_tree(prober_for(run, 0, "upper_body").field(), 6).tree;
  Random random(1);
  std::vector<Vec3> points(100'000);
  for (Vec3& point : points)
    for (Eigen::Index i = 0; i < 3; ++i) point[i] = random.uniform(tree.bounds().min()[i], tree.bounds().max()[i]);
  while (state.KeepRunningBatch(std::ssize(points)))
    for (const Vec3& point : points) benchmark::DoNotOptimize(tree.contains(point));
}
BENCHMARK(volume_query)->MinTime(0.001);

void volume_cancelling(benchmark::State& state) {
  const std::optional<StudyRun> run = scene_for(state, true);
  if (!run) return;
  const ReachSampler sampler = prober_for(*run, 0, "seated_lean");
  for ([[maybe_unused]] auto pass : state) {
    Progress progress;
    std::jthread worker([&] { build_va_tree(sampler.field(), 8, &progress); });
    std::this_thread::sleep_for(std::chrono::seconds(1));
    const auto asked = std::chrono::steady_clock::now();
    progress.cancel();
    worker.join();
    state.SetIterationTime(std::chrono::duration<double>(std::chrono::steady_clock::now() - asked).count());
  }
}
BENCHMARK(volume_cancelling)->Iterations(3)->UseManualTime()->Unit(benchmark::kMillisecond);

/// The Cessna's instrument panel, for 500 people.
void volume_surface_map(benchmark::State& state) {
  const std::optional<StudyRun> run = scene_for(state, true);
  if (!run) return;
  VolumeRequest request{.lineage = lineage_of(shipped_strategies(), "seated_lean"),
                        .terms = {.is_quick = true},
                        .depth = 0,
                        .cohort = Cohort{.count = 500}};
  const auto& parts = run->world().layout->scene.parts;
  for (std::size_t i = 0; i < parts.size(); ++i)
    if (matches_pattern("c172p/panel*", run->world().name_of(static_cast<PartId>(i))))
      request.painted.push_back(static_cast<PartId>(i));
  for ([[maybe_unused]] auto pass : state)
    state.counters["places"] =
        static_cast<double>(VolumeMaker(run->world(), run->assessment.frame, {request}).make(0)->map.places.size());
}
BENCHMARK(volume_surface_map)->Iterations(1)->Unit(benchmark::kSecond)->UseRealTime();

}  // namespace
}  // namespace crewfit
