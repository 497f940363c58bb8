#include <benchmark/benchmark.h>
#include <ompl/base/spaces/RealVectorStateSpace.h>
#include <ompl/geometric/SimpleSetup.h>
#include <ompl/geometric/planners/rrt/RRTConnect.h>

#include <chrono>
#include <numeric>

#include "core/base/median.h"
#include "tests/support/bodies.h"
#include "tests/support/reach_problems.h"

// Both planners get the same two postures and the same collision test, which is made outside the time taken. OMPL
// searches the limb's seven joint angles, and its step is the coarsest at which 95% of its paths are really free.

namespace crewfit {
namespace {

namespace ob = ompl::base;
namespace og = ompl::geometric;

struct Plan {
  double milliseconds = 0.0;
  BodyPath path;  ///< Empty if none was found.
};

template <typename Work>
double milliseconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

PathCollisionChecker checker_for(const ReachProblem& problem, double margin = PathCollisionChecker::usual_margin) {
  PathCollisionChecker checker(*problem.place->stance.body, problem.place->environment, problem.from, problem.to, {},
                               {}, margin);
  checker.set_own_body(problem.limb, whole_body, problem.place->stance.pose);
  return checker;
}

Plan plan_with_cells(const ReachProblem& problem) {
  PathCollisionChecker checker = checker_for(problem);
  Plan plan;
  plan.milliseconds = milliseconds_for([&] {
    if (PlanResult<BodyPath> path = plan_move(checker, problem.from, problem.to)) plan.path = std::move(*path);
  });
  return plan;
}

/// A rotation vector for each ball joint, and the hinge between.
class JointSpace {
 public:
  explicit JointSpace(const ReachProblem& problem)
      : problem_(problem),
        body_(*problem.place->stance.body),
        range_(*body_.limb(problem.limb).range),
        pose_(problem.place->stance.pose) {}

  static std::vector<double> values_of(const LimbAngles& angles) {
    const auto vector = [](const Eigen::AngleAxisd& turn) { return Vec3(turn.axis() * turn.angle()); };
    const Vec3 root = vector(Eigen::AngleAxisd(angles.root));
    const Vec3 end = vector(Eigen::AngleAxisd(angles.end));
    return {root.x(), root.y(), root.z(), angles.hinge, end.x(), end.y(), end.z()};
  }

  /// Round all that the joints allow.
  ob::RealVectorBounds bounds() const {
    ob::RealVectorBounds box(7);
    Random random(1);
    for (int i = 0; i < 200; ++i) {
      const LimbAngles angles = i < 2 ? (i == 0 ? problem_.from : problem_.to).limbs[problem_.limb]
                                      : random_legal_angles(body_.limb(problem_.limb), random);
      const std::vector<double> values = values_of(angles);
      for (std::size_t k = 0; k < values.size(); ++k) {
        box.low[k] = std::min(box.low[k], values[k] - 0.01);
        box.high[k] = std::max(box.high[k], values[k] + 0.01);
      }
    }
    return box;
  }

  /// As with the cells, a joint that is asked past its limit slides along it.
  Posture posture_at(const ob::State* state) const {
    const double* const q = state->as<ob::RealVectorStateSpace::StateType>()->values;
    const auto turn = [](const Vec3& vector) { return Quat(Eigen::AngleAxisd(vector.norm(), vector.normalized())); };
    Posture posture = problem_.from;
    set_limb(posture, problem_.limb,
             {range_.root.clamp(turn({q[0], q[1], q[2]})), range_.hinge.clamp(q[3]),
              range_.end.clamp(turn({q[4], q[5], q[6]}))});
    return posture;
  }

  bool is_free(PathCollisionChecker& checker, const Posture& posture) {
    place_limb(body_.skeleton, posture, problem_.limb, pose_);
    place_digits(body_.skeleton, posture, problem_.limb, pose_);
    return !checker.check_limb(problem_.limb, pose_);
  }

 private:
  const ReachProblem& problem_;
  const Body& body_;
  const LimbRange& range_;
  Pose pose_;
};

Plan plan_with_ompl(const ReachProblem& problem, double step) {
  PathCollisionChecker checker = checker_for(problem);
  JointSpace joints(problem);
  const auto space = std::make_shared<ob::RealVectorStateSpace>(7);
  space->setBounds(joints.bounds());
  space->setLongestValidSegmentFraction(step / space->getMaximumExtent());
  og::SimpleSetup setup(space);
  setup.setStateValidityChecker(
      [&](const ob::State* state) { return joints.is_free(checker, joints.posture_at(state)); });
  ob::ScopedState<> start(space);
  ob::ScopedState<> goal(space);
  start = JointSpace::values_of(problem.from.limbs[problem.limb]);
  goal = JointSpace::values_of(problem.to.limbs[problem.limb]);
  setup.setStartAndGoalStates(start, goal);
  setup.setPlanner(std::make_shared<og::RRTConnect>(setup.getSpaceInformation()));
  setup.setup();
  Plan plan{milliseconds_for([&] {
    if (setup.solve(0.5) == ob::PlannerStatus::EXACT_SOLUTION) setup.simplifySolution();
  })};
  if (!setup.haveExactSolutionPath()) return plan;
  og::PathGeometric& found = setup.getSolutionPath();
  found.interpolate(static_cast<unsigned>(found.length() / 0.02) + 2);
  for (const ob::State* const state : found.getStates()) plan.path.push_back({0.0, joints.posture_at(state)});
  return plan;
}

/// At four times as many instants, with half the margin: what is left covers the skin.
bool is_really_free(const ReachProblem& problem, const BodyPath& path) {
  PathCollisionChecker checker = checker_for(problem, PathCollisionChecker::usual_margin / 2);
  JointSpace joints(problem);
  for (std::size_t i = 1; i < path.size(); ++i)
    for (const double share : {0.25, 0.5, 0.75, 1.0})
      if (!joints.is_free(checker, blend(path[i - 1].posture, path[i].posture, share))) return false;
  return true;
}

double hand_path(const ReachProblem& problem, const BodyPath& path) {
  const Body& body = *problem.place->stance.body;
  const Vec3 effector = body.effector(problem.aims[problem.limb]->grip, side_of(problem.limb));
  const auto at = [&](std::size_t i) {
    return pose_of(body.skeleton, path[i].posture)[end_joint(problem.limb)] * effector;
  };
  double length = 0.0;
  for (std::size_t i = 1; i < path.size(); ++i) length += (at(i) - at(i - 1)).norm();
  return length;
}

struct Tally {
  std::vector<double> milliseconds;
  std::vector<double> lengths;  ///< Zero where no path was found.
  double found = 0;
  double really_free = 0;
};

Tally tally(std::span<const ReachProblem> problems, const std::function<Plan(const ReachProblem&)>& planner) {
  Tally sum;
  for (const ReachProblem& problem : problems) {
    const Plan plan = planner(problem);
    sum.milliseconds.push_back(plan.milliseconds);
    sum.lengths.push_back(hand_path(problem, plan.path));
    sum.found += static_cast<double>(!plan.path.empty());
    sum.really_free += static_cast<double>(!plan.path.empty() && is_really_free(problem, plan.path));
  }
  return sum;
}

void reach_planning(benchmark::State& state) {
  ompl::msg::setLogLevel(ompl::msg::LOG_NONE);
  ompl::RNG::setSeed(1);
  const std::vector<ReachProblem> problems = reach_problems(1000);
  Tally ours;
  while (state.KeepRunning()) ours = tally(problems, plan_with_cells);
  Tally theirs;
  for (const double step : {0.32, 0.27, 0.23, 0.19, 0.16, 0.135, 0.11, 0.08, 0.055, 0.04, 0.028, 0.02, 0.014, 0.01}) {
    const auto planner = [step](const ReachProblem& problem) { return plan_with_ompl(problem, step); };
    if (const Tally sample = tally(std::span(problems).first(100), planner); sample.really_free < 0.9 * sample.found)
      continue;
    theirs = tally(problems, planner);
    state.counters["ompl_step_rad"] = step;
    if (theirs.really_free >= 0.95 * theirs.found) break;
  }
  for (const auto& [name, own, other] : {std::tuple{"cells", &ours, &theirs}, {"ompl", &theirs, &ours}}) {
    std::vector<double> lengths;
    for (std::size_t i = 0; i < problems.size(); ++i)
      if (own->lengths[i] > 0 && other->lengths[i] > 0) lengths.push_back(own->lengths[i]);
    const auto put = [&](const char* what, double value) { state.counters[std::string(name) + what] = value; };
    put("_median_ms", median_of(own->milliseconds).value_or(0.0));
    put("_found", own->found);
    put("_free", own->really_free);
    put("_median_path_m", median_of(lengths).value_or(0.0));
    put("_mean_path_m", std::reduce(lengths.begin(), lengths.end()) / static_cast<double>(lengths.size()));
  }
}
BENCHMARK(reach_planning)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace crewfit
