#include <benchmark/benchmark.h>
#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/geometry/shape/capsule.h>
#include <fcl/narrowphase/distance.h>

#include "analysis/seating/seat_search.h"
#include "tests/support/files.h"
#include "tests/support/trials.h"

// Both answer a sample of the queries that a trial in the F-16 makes of its scene: how near is it to this segment, if
// within this reach? Rays are left out.

namespace crewfit {
namespace {

struct CapsuleQueries {
  FitRun run = fit_of(with_sample(cockpit_trial("f_16.json"), 4));
  Obstacles scene;
  std::vector<Capsule> capsules;

  CapsuleQueries() {
    constexpr std::size_t one_in = 37;
    std::size_t heard = 0;
    const QueryListener listener = [&](const Segment& segment, double asked, double /*needed*/) {
      if (asked > 0 && heard++ % one_in == 0) capsules.push_back({segment, asked});
    };
    World world = run.trial.world;
    const auto layout = std::make_shared<Layout>(*world.layout);
    for (auto& tree : layout->scene.assemblies) {
      scene.trees.push_back({tree.get(), {}});
      tree = std::make_shared<const TriangleTree>(tree->with_listener(listener, 0.0));
    }
    world.layout = layout;
    for (const Participant& person : run.roster.people) {
      world.crew[0].body = body_for(person, world.crew[0]);
      search_seat(world, run.trial.others, 0, run.trial.checks, {.wants_summaries = true});
    }
  }
};

template <typename Distance>
void time_queries(benchmark::State& state, const std::vector<Capsule>& capsules, const Distance& distance_to) {
  double sum = 0.0;
  while (state.KeepRunningBatch(std::ssize(capsules))) {
    sum = 0.0;
    for (const Capsule& capsule : capsules) sum += std::clamp(distance_to(capsule), 0.0, capsule.radius);
  }
  state.counters["mean_distance_mm"] = 1000 * sum / static_cast<double>(capsules.size());
}

void capsule_query(benchmark::State& state) {
  if (!has_shared_data()) state.SkipWithError("../shared/data is absent");
  if (!has_shared_data()) return;
  const CapsuleQueries queries;
  time_queries(state, queries.capsules,
               [&](const Capsule& capsule) { return capsule.radius - queries.scene.deepest(capsule).depth; });
}
BENCHMARK(capsule_query)->Iterations(200'000);

void capsule_query_by_fcl(benchmark::State& state) {
  if (!has_shared_data()) state.SkipWithError("../shared/data is absent");
  if (!has_shared_data()) return;
  const CapsuleQueries queries;
  constexpr double thinnest = 1e-6;
  fcl::BVHModel<fcl::OBBRSSd> model;
  model.beginModel();
  for (const Scene::Part& part : queries.run.trial.world.layout->scene.parts)
    for (const auto& [a, b, c] : part.mesh->triangles) {
      const std::vector<Vec3f>& at = part.mesh->positions;
      model.addTriangle(at[a].cast<double>(), at[b].cast<double>(), at[c].cast<double>());
    }
  model.endModel();
  time_queries(state, queries.capsules, [&](const Capsule& capsule) {
    const Vec3 along = capsule.axis.to - capsule.axis.from;
    const fcl::Capsuled shape(thinnest, along.norm());
    const fcl::Transform3d place(Eigen::Translation3d(capsule.axis.at(0.5)) *
                                 rotation_between(Vec3::UnitZ(), along.isZero() ? Vec3::UnitZ() : along.normalized()));
    fcl::DistanceResultd result(capsule.radius);
    fcl::distance(&model, fcl::Transform3d::Identity(), &shape, place, fcl::DistanceRequestd(), result);
    return result.min_distance;
  });
}
BENCHMARK(capsule_query_by_fcl)->Iterations(5000);

}  // namespace
}  // namespace crewfit
