#include <benchmark/benchmark.h>

#include "behaviors/handle/regrasp.h"
#include "behaviors/reason/grasp_candidates.h"
#include "behaviors/tasks/task_executive.h"
#include "tests/support/files.h"
#include "tests/support/scanned_objects.h"

namespace crewfit {
namespace {

std::vector<StudyRun> tables(benchmark::State& state, Purpose purpose, int places) {
  std::vector<StudyRun> runs;
  if (!has_shared_data()) state.SkipWithError("../shared/data is absent");
  Random random(5);
  for (const Scanned& object : scanned_objects)
    for (int i = 0; i < places && has_shared_data(); ++i)
      runs.push_back(get_from_table(object, R"({"sex": "male", "percentile": 50})", purpose, random));
  return runs;
}

/// Every wrap and pinch that suits the middle of each scanned object, in turn.
void closing_a_hand(benchmark::State& state) {
  const std::vector<StudyRun> runs = tables(state, Purpose::move, 1);
  std::vector<std::tuple<const Body*, GraspScene, GraspPose>> cases;
  for (const StudyRun& run : runs) {
    const Body& body = *run.world().crew[0].body;
    const PortableObject& portable = *run.world().layout->objects[1].portable;
    const GraspScene grasp_scene{surfaces_of(*run.world().layout, 1)};
    double width = any_depth;
    for (const Purpose purpose : {Purpose::use, Purpose::move})
      for (const GraspCandidate& way :
           grasp_candidates(body, Side::right, {portable.solid, {}, grasp_scene}, portable.sites[0],
                            preference_for("thing", purpose).grasps, width))
        cases.emplace_back(&body, grasp_scene, way.grasp_pose);
  }
  while (state.KeepRunningBatch(std::max<std::int64_t>(1, std::ssize(cases))))
    for (const auto& [body, grasp_scene, grasp_pose] : cases)
      benchmark::DoNotOptimize(close_hand(*body, grasp_pose, grasp_scene));
}
BENCHMARK(closing_a_hand)->Unit(benchmark::kMillisecond);

/// Choosing and planning the whole motion, for each scanned object at five places. 0 is to use it, and 1 to move it.
void getting(benchmark::State& state) {
  const std::vector<StudyRun> runs = tables(state, static_cast<Purpose>(state.range()), 5);
  while (state.KeepRunningBatch(std::max<std::int64_t>(1, std::ssize(runs))))
    for (const StudyRun& run : runs)
      benchmark::DoNotOptimize(simulate_tasks(run.world(), run.assessment.frame, run.assessment.posed));
  state.counters["failed"] = static_cast<double>(std::ranges::count(runs, false, all_succeeded));
}
BENCHMARK(getting)->Arg(0)->Arg(1)->Unit(benchmark::kMillisecond)->UseRealTime();

}  // namespace
}  // namespace crewfit
