#include <benchmark/benchmark.h>
#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/geometry/shape/capsule.h>
#include <fcl/narrowphase/distance.h>

#include "analysis/seating/seat_search.h"
#include "kinematics/collision/body_collision.h"
#include "tests/support/files.h"
#include "tests/support/trials.h"

// Both are asked how near the F-16 is to each capsule of the working limb, in the postures that the reach checks of a
// trial end in. Neither need look beyond the range of the solver's contacts.

namespace crewfit {
namespace {

struct CapsuleQueries {
  FitRun run = fit_of(with_sample(cockpit_trial("f_16.json"), 4));
  Obstacles scene;
  std::vector<Capsule> capsules;

  CapsuleQueries() {
    World world = run.trial.world;
    for (const auto& tree : world.layout->scene.assemblies) scene.trees.push_back({tree.get(), {}});
    for (const Participant& person : run.roster.people) {
      const Body& body = *(world.crew[0].body = body_for(person, world.crew[0]));
      const SeatFound found = search_seat(world, run.trial.others, 0, run.trial.checks, {.wants_results = true});
      for (std::size_t i = 0; i < found.results.size(); ++i) {
        const Check& check = run.trial.checks[i];
        if (check.kind != CheckKind::reach) continue;
        const Pose pose = pose_of(body.skeleton, found.results[i].posture);
        for (const BodyCapsule& own :
             body.capsules.of({body.capsules.bones[check.limb].first, body.capsules.ends[check.limb].end}))
          capsules.push_back(own.placed(pose));
      }
    }
  }
};

template <typename Gap>
void time_queries(benchmark::State& state, const std::vector<Capsule>& capsules, const Gap& gap_of) {
  double sum = 0.0;
  while (state.KeepRunningBatch(std::ssize(capsules))) {
    sum = 0.0;
    for (const Capsule& capsule : capsules) sum += std::clamp(gap_of(capsule), 0.0, BodyCollision::range);
  }
  state.counters["mean_gap_mm"] = 1000 * sum / static_cast<double>(capsules.size());
}

void capsule_query(benchmark::State& state) {
  if (!has_shared_data()) state.SkipWithError("../shared/data is absent");
  if (!has_shared_data()) return;
  const CapsuleQueries queries;
  const Surroundings surroundings(queries.scene, {});
  time_queries(state, queries.capsules, [&](const Capsule& capsule) {
    return -surroundings.against_hard(capsule, {}, BodyCollision::range).depth;
  });
}
BENCHMARK(capsule_query)->Iterations(200'000);

void capsule_query_by_fcl(benchmark::State& state) {
  if (!has_shared_data()) state.SkipWithError("../shared/data is absent");
  if (!has_shared_data()) return;
  const CapsuleQueries queries;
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
    const fcl::Capsuled shape(capsule.radius, along.norm());
    const fcl::Transform3d place(Eigen::Translation3d(capsule.axis.at(0.5)) *
                                 rotation_between(Vec3::UnitZ(), along.normalized()));
    fcl::DistanceResultd result(BodyCollision::range);
    fcl::distance(&model, fcl::Transform3d::Identity(), &shape, place, fcl::DistanceRequestd(), result);
    return result.min_distance;
  });
}
BENCHMARK(capsule_query_by_fcl)->Iterations(5000);

}  // namespace
}  // namespace crewfit
