#include <benchmark/benchmark.h>

#include "kinematics/ik/posture_solver.h"
#include "reach/query/reach_query.h"
#include "reach/stance/let_go.h"
#include "study/keys/read_study.h"
#include "study/run/run_study.h"
#include "tests/support/bodies.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

void forward_kinematics_of_94_joints(benchmark::State& state) {
  const Body body = make_body(Sex::male, 50.0);
  Random random(1);
  const Posture posture = constrained(wild_posture(random), body.skeleton.ranges);
  while (state.KeepRunning()) benchmark::DoNotOptimize(pose_of(body.skeleton, posture));
}

void sixteen_constrained_skeletons(benchmark::State& state) {
  Random random(2);
  std::vector<std::pair<Body, Posture>> cohort;
  cohort.reserve(16);
  for (std::size_t i = 0; i < 16; ++i)
    cohort.emplace_back(make_body(both_sexes[i % 2], random.uniform(1, 99)), wild_posture(random));
  while (state.KeepRunning())
    for (const auto& [body, posture] : cohort)
      benchmark::DoNotOptimize(pose_of(body.skeleton, constrained(posture, body.skeleton.ranges)));
}

/// From standing, with balance and self-collision, to points ahead from knee height to overhead. Most need the trunk.
void whole_body_reach(benchmark::State& state) {
  const Body body = make_body(Sex::male, 50.0);
  const Posture start = standing_posture(body);
  const SupportPolygon support = support_of_both_feet(body, pose_of(body.skeleton, start));
  Random random(3);
  double met = 0;
  while (state.KeepRunning()) {
    const Vec3 target{random.uniform(0.3, 0.85), random.uniform(-0.6, 0.3), random.uniform(0.5, 1.8)};
    const Goal goal{.place = Locus{target}, .grip = Grip::fingertip};
    met += solve_posture(body, start, {.goals = {&goal, 1}, .support = &support})->met() ? 100 : 0;
  }
  state.counters["met_%"] = benchmark::Counter(met, benchmark::Counter::kAvgIterations);
}

/// The verdict on seeded points round the F-16's large man that his cockpit keeps his hand from.
void blocked_reach(benchmark::State& state) {
  if (!has_shared_data()) {
    state.SkipWithError("../shared/data is absent");
    return;
  }
  Study study = must(read_study(source_folder() / "tests/field/f_16.json"));
  study.checks.clear();
  Assets assets({shared_data()});
  const StudyRun run = must(run_study(study, assets));
  Stance stance = run.assessment.stances[1];
  let_go(stance, LimbId::right_hand);
  const ReachQuery query(stance, LimbId::right_hand, Grip::fingertip);
  const ReachOptions options{.detail = ReachDetail::verdict};
  Random random(4);
  std::vector<Goal> goals;
  while (goals.size() < 100) {
    const Goal goal = query.goal_at(query.origin() + random_vector(random, 0.7));
    if (query.solve(goal, options).cause == Cause::blocked) goals.push_back(goal);
  }
  for (std::size_t i = 0; state.KeepRunning(); ++i)
    benchmark::DoNotOptimize(query.solve(goals[i % goals.size()], options));
}

void run_with_report(benchmark::State& state, const char* study) {
  if (!has_shared_data()) state.SkipWithError("../shared/data is absent");
  const Scratch scratch;
  while (state.KeepRunning())
    run_crewfit({"run", text_of(source_folder() / "tests/field" / study), "--assets", text_of(shared_data()), "--out",
                 text_of(scratch / "out")});
}

}  // namespace

BENCHMARK(forward_kinematics_of_94_joints)->Unit(benchmark::kMicrosecond);
BENCHMARK(sixteen_constrained_skeletons)->Unit(benchmark::kMicrosecond);
BENCHMARK(whole_body_reach)->Unit(benchmark::kMicrosecond);
BENCHMARK(blocked_reach)->Unit(benchmark::kMillisecond)->Iterations(100);
BENCHMARK_CAPTURE(run_with_report, cessna_172, "cessna_172.json")
    ->Unit(benchmark::kMillisecond)
    ->Iterations(3)
    ->UseRealTime();
BENCHMARK_CAPTURE(run_with_report, f_16, "f_16.json")->Unit(benchmark::kMillisecond)->Iterations(3)->UseRealTime();

}  // namespace crewfit
