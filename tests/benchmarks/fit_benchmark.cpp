#include <benchmark/benchmark.h>

#include "core/base/parallel.h"
#include "report/results/fit_estimate.h"
#include "report/results/sweep_results.h"
#include "study/fit/fix_search.h"
#include "study/keys/read_study.h"
#include "tests/support/files.h"
#include "tests/support/trials.h"

namespace crewfit {
namespace {

void time_trial(benchmark::State& state, const Study& study, int threads) {
  for ([[maybe_unused]] auto pass : state)
    with_threads(threads, [&] { state.counters["pass"] = fit_of(study).findings.passing.all.share; });
}

/// So many synthetic people on so many threads, from reading the meshes to the findings.
void fit_cockpit(benchmark::State& state, const char* file) {
  if (!has_shared_data()) state.SkipWithError("../shared/data is absent");
  if (!has_shared_data()) return;
  const Study study = with_sample(cockpit_trial(file), static_cast<std::size_t>(state.range(0)));
  time_trial(state, study, static_cast<int>(state.range(1)));
}
BENCHMARK_CAPTURE(fit_cockpit, f_16, "f_16.json")
    ->Args({100, 2})
    ->Args({100, 1})
    ->Args({1000, 2})
    ->Iterations(1)
    ->Unit(benchmark::kSecond)
    ->UseRealTime();
BENCHMARK_CAPTURE(fit_cockpit, cessna, "cessna_172.json")
    ->Args({100, 2})
    ->Iterations(1)
    ->Unit(benchmark::kSecond)
    ->UseRealTime();

/// Each triangle as ten.
Mesh finer(const Mesh& mesh) {
  std::vector<Triangle> pieces;
  for (const TriangleIndices& corners : mesh.triangles) {
    const auto [a, b, c] = triangle_of(mesh, corners);
    const auto at = [a = a, along = Vec3(b - a), across = Vec3(c - a)](int i, int j) -> Vec3 {
      return a + (along * i + across * j) / 3;
    };
    for (int i = 0; i < 3; ++i)
      for (int j = 0; i + j < 3; ++j) {
        pieces.push_back({at(i, j), at(i + 1, j), at(i, j + 1)});
        if (i + j < 2) pieces.push_back({at(i + 1, j), at(i + 1, j + 1), at(i, j + 1)});
      }
    const Triangle last = pieces.back();
    pieces.back().b = mix(last.b, last.c, 0.5);
    pieces.push_back({last.a, last.b, mix(last.b, last.c, 0.5)});
  }
  Mesh made;
  for (const auto& [a, b, c] : pieces) {
    const auto first = static_cast<std::uint32_t>(made.positions.size());
    made.positions.insert(made.positions.end(), {a.cast<float>(), b.cast<float>(), c.cast<float>()});
    made.triangles.push_back({first, first + 1, first + 2});
  }
  return made;
}

/// The trial alone, in the F-16 as it is or with ten times the triangles.
void fit_by_triangles(benchmark::State& state) {
  if (!has_shared_data()) state.SkipWithError("../shared/data is absent");
  if (!has_shared_data()) return;
  const Study study = with_sample(cockpit_trial("f_16.json"), 100);
  Assets assets(study.assets.folders);
  CompiledStudy compiled = must(compile(study, assets));
  const Roster roster = must(make_roster(study, study.fit, nullptr, assets));
  if (state.range() == 10) {
    const auto layout = std::make_shared<Layout>(*compiled.world.layout);
    for (Scene::Part& part : layout->scene.parts) part.mesh = std::make_shared<const Mesh>(finer(*part.mesh));
    layout->scene.build_trees(layout->scene.assemblies.size());
    compiled.world.layout = layout;
  }
  for ([[maybe_unused]] auto pass : state)
    benchmark::DoNotOptimize(try_people(compiled.world, 0, compiled.checks, roster.people));
}
BENCHMARK(fit_by_triangles)->Arg(1)->Arg(10)->Iterations(1)->Unit(benchmark::kSecond)->UseRealTime();

/// Seeded moves of the Cessna's controls, each from the first design. The time is of the exact trial after one.
void fit_after_a_move(benchmark::State& state) {
  if (!has_shared_data()) state.SkipWithError("../shared/data is absent");
  if (!has_shared_data()) return;
  const Study study = with_sample(cockpit_trial("cessna_172.json"), 50);
  Assets assets(study.assets.folders);
  const FitRun before = must(run_fit(study, assets, nullptr, {.keeps_memo = true}));
  Random random(7);
  for ([[maybe_unused]] auto pass : state) {
    const Study moved = with_a_control_moved(study, random, 0.02);
    const FitRun after = must(run_fit(moved, assets, nullptr, {.keeps_memo = true}, &before));
    const double estimated = estimate_for(before, moved, *after.trial.world.layout)->passing(before.sampling())->share;
    const double exact = after.findings.passing.all.share;
    state.counters["within_3_points"] += std::abs(estimated - exact) <= 0.03 ? 1 : 0;
    state.counters["changed"] += std::abs(before.findings.passing.all.share - exact) > 0.03 ? 1 : 0;
  }
}
BENCHMARK(fit_after_a_move)->Iterations(100)->Unit(benchmark::kSecond)->UseRealTime();

/// A square sweep, in steps of 5 mm, of the place of one of the Cessna's controls, for 20 people. Its peer is the first
/// design, which is a fresh trial.
void fit_sweep(benchmark::State& state, const char* site, const char* part) {
  if (!has_shared_data()) state.SkipWithError("../shared/data is absent");
  if (!has_shared_data()) return;
  const Study study = with_sample(cockpit_trial("cessna_172.json"), 20);
  Assets assets(study.assets.folders);
  must(compile(study, assets));
  std::optional<FitRun> last;
  for ([[maybe_unused]] auto pass : state)
    for (std::int64_t i = 0; i < state.range() * state.range(); ++i) {
      const auto [row, column] = std::div(i, state.range());
      const Vec3 shift = 0.005 * Vec3(-1, static_cast<double>(column), static_cast<double>(row));
      Study design = study;
      for (ObjectSpec& one : design.objects)
        if (find_named(one.sites, site) != nullptr) one.mesh->moved.push_back({{{part}}, shift});
      const auto began = std::chrono::steady_clock::now();
      benchmark::DoNotOptimize(run_design(design, assets, true, last));
      if (i == 0)
        state.counters["first"] = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    }
}
BENCHMARK_CAPTURE(fit_sweep, radio, "com", "COMknobMHZ")
    ->Arg(10)
    ->Iterations(1)
    ->Unit(benchmark::kSecond)
    ->UseRealTime();
BENCHMARK_CAPTURE(fit_sweep, mixture, "mixture", "Mixture")
    ->Arg(3)
    ->Iterations(1)
    ->Unit(benchmark::kSecond)
    ->UseRealTime();

/// So many people, on so many threads.
void fit_flight_deck(benchmark::State& state) {
  const Study study = must(read_study(source_folder() / "data/examples/flight_deck/flight_deck.json"));
  time_trial(state, with_sample(study, static_cast<std::size_t>(state.range(0))), static_cast<int>(state.range(1)));
}
BENCHMARK(fit_flight_deck)->Args({1000, 1})->Args({1000, 2})->Iterations(1)->Unit(benchmark::kSecond)->UseRealTime();

/// The example's search for a layout, with its first trial and those that confirm it.
void fit_layout_search(benchmark::State& state) {
  const Study study =
      with_sample(must(read_study(source_folder() / "data/examples/flight_deck/flight_deck.json")), 300);
  for ([[maybe_unused]] auto pass : state) {
    Assets assets;
    FitRun run = must(run_fit(study, assets));
    must(search_fix(run, assets));
    state.counters["women"] = run.fix->best().held_out.of[Sex::female].at_least;
    state.counters["men"] = run.fix->best().held_out.of[Sex::male].at_least;
  }
}
BENCHMARK(fit_layout_search)->Iterations(1)->Unit(benchmark::kSecond)->UseRealTime();

/// With one check and a fixed seat, so that whatever grows faster than the crowd would show.
void fit_crowd(benchmark::State& state) {
  const Study study = study_of(
      R"("objects": [{"name": "s", "position": [0, 0, 0.42], "seat": {"sit_point": [0, 0, 0], "knee_point": [0.4, 0, 0]}}],
      "crew": [{"name": "a", "seat": "s", "harness": "locked"}], "checks": [{"reach": [0.8, -0.2, 0.9]}])");
  time_trial(state, with_sample(study, static_cast<std::size_t>(state.range())), 2);
}
BENCHMARK(fit_crowd)->Arg(6068)->Arg(60'000)->Iterations(1)->Unit(benchmark::kSecond)->UseRealTime();

/// The forecast that the window makes at each step of a drag, for as many people as ANSUR II has.
void fit_estimate(benchmark::State& state) {
  const Study study = must(read_study(source_folder() / "data/examples/flight_deck/flight_deck.json"));
  FitRun run = fit_of(with_sample(study, 40));
  for (std::size_t i = 0; run.roster.people.size() < 6068; ++i) {
    run.roster.people.push_back(run.roster.people[i]);
    run.trial.fittings.push_back(run.trial.fittings[i]);
  }
  const Remedy move{.values = {{0.03, {-0.03, 0, 0}}}, .sites = {"deck.gear"}};
  for ([[maybe_unused]] auto pass : state)
    benchmark::DoNotOptimize(estimate_text(AccommodationEstimate(run.trial, {&move, 1}), run.sampling()));
}
BENCHMARK(fit_estimate)->Iterations(20)->Unit(benchmark::kMillisecond)->UseRealTime();

/// The peer of the seat search: every 5 mm of the travel, until a position fits.
void fit_by_grid(benchmark::State& state) {
  const FitRun run =
      fit_of(with_sample(must(read_study(source_folder() / "data/examples/flight_deck/flight_deck.json")), 20));
  for ([[maybe_unused]] auto pass : state)
    parallel_for(run.roster.people.size(), [&](std::size_t i) { benchmark::DoNotOptimize(grid_can_fit(run, i)); });
  state.counters["people"] = static_cast<double>(run.roster.people.size());
}
BENCHMARK(fit_by_grid)->Iterations(1)->Unit(benchmark::kSecond)->UseRealTime();

}  // namespace
}  // namespace crewfit
