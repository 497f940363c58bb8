#include <benchmark/benchmark.h>

#include <kdl/chainfksolverpos_recursive.hpp>
#include <kdl/chainiksolverpos_nr_jl.hpp>
#include <kdl/chainiksolvervel_pinv.hpp>

#include "tests/support/bodies.h"

// Both solvers get the same goals: hand placements of arm poses that are legal for both. KDL can hold only a box of
// angles, so its box is the one round the anatomical range, and it starts from the middle of that.

namespace crewfit {
namespace {

struct ArmProblem {
  ArmProblem() {
    using KDL::Joint;
    const auto along = [](double length) { return KDL::Frame(KDL::Vector(0, 0, -length)); };
    for (const KDL::Segment& segment :
         {KDL::Segment(Joint(Joint::RotY)), KDL::Segment(Joint(Joint::RotX)),
          KDL::Segment(Joint(Joint::RotZ), along(arm.upper)), KDL::Segment(Joint(Joint::RotY), along(arm.lower)),
          KDL::Segment(Joint(Joint::RotZ)), KDL::Segment(Joint(Joint::RotX)), KDL::Segment(Joint(Joint::RotY))})
      chain.addSegment(segment);
    low.data << -170, -40, -90, -144, -80, -76, -22;
    high.data << 55, 85, 75, 0, 80, 75, 36;
    low.data *= radians(1);
    high.data *= radians(1);

    Random random(1);
    while (goals.size() < 10'000) {
      std::array<double, 7> q{};
      for (unsigned i = 0; i < 7; ++i) q[i] = random.uniform(low(i), high(i));
      const LimbAngles angles{about_y(q[0]) * about_x(q[1]) * about_z(q[2]), -q[3],
                              about_z(q[4]) * about_x(q[5]) * about_y(q[6])};
      if (arm.range->root.violation(angles.root) > 0 || arm.range->end.violation(angles.end) > 0) continue;
      goals.push_back(end_placement(arm, angles));
      swivels.push_back(swivel_of(arm, angles));
    }
  }

  Body body = make_body(Sex::male, 50.0);
  Limb arm = body.limb(LimbId::left_hand);
  KDL::Chain chain;
  KDL::JntArray low{7};
  KDL::JntArray high{7};
  std::vector<Transform> goals;
  std::vector<double> swivels;
};

/// Times `solve(index)` over all the goals, then counts, untimed, those that it meets within 0.1 mm and 1 mrad.
template <typename Solve, typename Place>
void measure(benchmark::State& state, const ArmProblem& problem, const Solve& solve, const Place& place) {
  std::size_t next = 0;
  while (state.KeepRunning()) benchmark::DoNotOptimize(solve(next++ % problem.goals.size()));
  double solved = 0;
  for (std::size_t i = 0; i < problem.goals.size(); ++i) {
    const Transform reached = place(solve(i));
    const Transform& goal = problem.goals[i];
    solved +=
        (reached.translation - goal.translation).norm() < 1e-4 && reached.rotation.angularDistance(goal.rotation) < 1e-3
            ? 1
            : 0;
  }
  state.counters["solved_%"] = 100 * solved / static_cast<double>(problem.goals.size());
}

void measure_ours(benchmark::State& state, bool with_limits) {
  const ArmProblem problem;
  Limb arm = problem.arm;
  if (!with_limits) arm.range = nullptr;
  const auto solve = [&](std::size_t i) {
    return solve_limb(arm, {.position = problem.goals[i].translation,
                            .orientation = problem.goals[i].rotation,
                            .swivel = with_limits ? std::nullopt : std::optional(problem.swivels[i])})
        .angles;
  };
  measure(state, problem, solve, [&](const LimbAngles& angles) { return end_placement(arm, angles); });
}

void limb_given_its_swivel(benchmark::State& state) { measure_ours(state, false); }
void limb_with_limits_and_swivel_choice(benchmark::State& state) { measure_ours(state, true); }

void limb_by_orocos_kdl_with_limits(benchmark::State& state) {
  const ArmProblem problem;
  KDL::ChainFkSolverPos_recursive forward(problem.chain);
  KDL::ChainIkSolverVel_pinv velocity(problem.chain);
  KDL::ChainIkSolverPos_NR_JL solver(problem.chain, problem.low, problem.high, forward, velocity, 100, 1e-5);
  KDL::JntArray middle(7);
  middle.data = (problem.low.data + problem.high.data) / 2;
  KDL::JntArray found(7);
  const auto solve = [&](std::size_t i) {
    const auto& [q, p] = problem.goals[i];
    return solver.CartToJnt(middle, {KDL::Rotation::Quaternion(q.x(), q.y(), q.z(), q.w()), {p.x(), p.y(), p.z()}},
                            found);
  };
  measure(state, problem, solve, [&](int) {
    KDL::Frame end;
    forward.JntToCart(found, end);
    Transform reached{.translation = {end.p.x(), end.p.y(), end.p.z()}};
    end.M.GetQuaternion(reached.rotation.x(), reached.rotation.y(), reached.rotation.z(), reached.rotation.w());
    return reached;
  });
}

}  // namespace

BENCHMARK(limb_given_its_swivel)->Unit(benchmark::kMicrosecond);
BENCHMARK(limb_with_limits_and_swivel_choice)->Unit(benchmark::kMicrosecond);
BENCHMARK(limb_by_orocos_kdl_with_limits)->Unit(benchmark::kMicrosecond);

}  // namespace crewfit
