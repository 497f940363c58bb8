#include "tests/support/reach_problems.h"

#include <fmt/format.h>

#include "behaviors/crew/multi_agent_planner.h"
#include "core/base/parallel.h"
#include "study/keys/read_study.h"
#include "tests/support/bodies.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

using Workplaces = std::vector<std::shared_ptr<const Workplace>>;

void add_workplaces(const std::string& name, StudyRun made, Workplaces& places) {
  const auto run = std::make_shared<const StudyRun>(std::move(made));
  Timeline unused;
  const MultiAgentPlanner planner(run->world(), run->assessment.frame, run->assessment.frame, unused);
  for (std::size_t member = 0; member < std::min<std::size_t>(2, run->world().crew.size()); ++member) {
    const AgentState& agent = planner.agent(member);
    places.push_back(std::make_shared<Workplace>(
        Workplace{name + ", " + run->world().crew[member].name, run, member, planner.stance(member),
                  planner.environment_with_seat(member, agent.rest, agent.seat)}));
  }
}

StudyRun without_checks(const Path& file) {
  Study study = must(read_study(file));
  study.checks.clear();
  for (MemberSpec& member : study.crew) {
    member.tasks.clear();
    member.holding = {};
  }
  Assets assets({shared_data()});
  return must(run_study(study, assets));
}

/// Bars and plates at all angles round someone who stands, or sits at a table.
StudyRun cluttered(std::uint64_t seed, bool is_seated) {
  Random random(seed);
  std::string objects = R"({"name": "seat", "use": "armchair.object.json"},
      {"name": "table", "box": [0.5, 1.0, 0.03], "position": [0.6, 0, 0.74]},
      {"name": "table leg", "cylinder": [0.05, 0.72], "position": [0.62, 0, 0.36]})";
  if (!is_seated) objects = R"({"name": "shelf", "box": [0.4, 1.2, 0.02], "position": [0.5, 0, 1.2]})";
  for (int i = 0; i < 12; ++i) {
    const double side = i % 2 == 0 ? 1 : -1;
    const double bearing = side * random.uniform(0.0, 1.5);
    const double distance = random.uniform(0.52, 0.7);
    const Vec3 size = i % 3 == 0 ? Vec3(0.02, 0.25, 0.25) : Vec3(0.03, 0.03, 0.4);
    const double height = random.uniform(0.1, is_seated ? 1.3 : 1.7);
    objects +=
        fmt::format(R"(, {{"name": "thing {}", "box": [{}], "position": [{}, {}, {}], "rotation": [{}, 0, {}]}})", i,
                    fmt::join(size, ", "), distance * std::cos(bearing) + (height < 0.7 && is_seated ? 0.15 : 0),
                    distance * std::sin(bearing), height, random.uniform(-90, 90), degrees(bearing));
  }
  const std::string_view where = is_seated ? R"(, "seat": "seat")" : "";
  return must(run_keys(fmt::format(R"("objects": [{0}], "crew": [
      {{"name": "woman", "body": {{"sex": "female", "synthetic": 1, "seed": {1}}}{2}}},
      {{"name": "man", "body": {{"sex": "male", "synthetic": 2, "seed": {1}}}{2}}}])",
                                   objects, seed, where)));
}

Workplaces workplaces() {
  Workplaces places;
  if (has_shared_data())
    for (const char* const name : {"cessna_172", "f_16"})
      add_workplaces(name, without_checks(source_folder() / "tests/field" / (std::string(name) + ".json")), places);
  add_workplaces("flight deck", without_checks(source_folder() / "data/examples/flight_deck/flight_deck.json"), places);
  add_workplaces("table", cluttered(1, true), places);
  add_workplaces("shelf", cluttered(2, false), places);
  return places;
}

/// Free postures of one limb, each a short free move in joint space from an earlier one.
std::vector<Posture> wander(const Workplace& place, LimbId limb, Random& random) {
  const Body& body = *place.stance.body;
  const Posture& rest = place.stance.figure.posture;
  PathCollisionChecker checker(body, place.environment, rest, rest);
  PathCollisionChecker strict(body, place.environment, standing_posture(body, {0, 0, 100}),
                              standing_posture(body, {0, 0, 100}));
  strict.set_own_body(limb, whole_body, place.stance.pose);
  std::vector<Posture> tree{rest};
  std::vector<Posture> clear;
  for (int i = 0; i < 30'000 && clear.size() < 150; ++i) {
    const Posture from = tree[static_cast<std::size_t>(std::sqrt(random.uniform()) * static_cast<double>(tree.size()))];
    Posture towards = rest;
    LimbAngles angles = random_legal_angles(body.limb(limb), random);
    angles.end = Quat::Identity().slerp(0.5, angles.end);
    set_limb(towards, limb, angles);
    const double share = std::min(1.0, random.uniform(0.05, 0.7) / largest_turn(from, towards));
    const Posture to = constrained(blend(from, towards, share), body.skeleton.ranges);
    if (test_path(checker, straight_path(from, to, 50), only(limb), whole_body)) continue;
    tree.push_back(to);
    if (!strict.check_limb(limb, pose_of(body.skeleton, to))) clear.push_back(to);
  }
  return clear;
}

bool is_blocked(const ReachProblem& problem, const Posture& to) {
  const Body& body = *problem.place->stance.body;
  PathCollisionChecker checker(body, problem.place->environment, problem.from, to);
  const BodyPath path = straight_path(problem.from, to, 60);
  CellSpace space(checker, problem.limb, path, whole_body);
  return !space.is_free(space.start(), space.goal()) && space.error().cause == FailureCause::blocked;
}

std::vector<ReachProblem> problems_at(const std::shared_ptr<const Workplace>& place, LimbId limb, std::size_t count,
                                      std::uint64_t seed) {
  Random random(seed);
  const Body& body = *place->stance.body;
  const std::vector<Posture> postures = wander(*place, limb, random);
  const auto any = [&] {
    return postures[static_cast<std::size_t>(random.uniform() * static_cast<double>(postures.size()))];
  };
  const Grip grip = is_arm(limb) ? Grip::fingertip : Grip::foot;
  std::vector<ReachProblem> problems;
  for (int i = 0; i < 3000 && problems.size() < count && !postures.empty(); ++i) {
    ReachProblem problem{place, limb, random.uniform() < 0.5 ? place->stance.figure.posture : any(), any()};
    const auto end_of_limb = [&](const Posture& posture) {
      return pose_of(body.skeleton, posture)[end_joint(limb)] * body.effector(grip, side_of(limb));
    };
    problem.aims[limb] = {grip, end_of_limb(problem.to)};
    problem.is_blocked = (problems.size() + seed) % 7 != 0;
    if ((end_of_limb(problem.from) - end_of_limb(problem.to)).norm() < 0.1 ||
        is_blocked(problem, problem.to) != problem.is_blocked)
      continue;
    // A problem that the solver fails on is kept.
    const PlanResult<Posture> solved = solve_aims(place->stance, place->stance.figure.posture, problem.aims);
    if (!solved || !problem.is_blocked || is_blocked(problem, *solved)) problems.push_back(std::move(problem));
  }
  return problems;
}

}  // namespace

std::vector<ReachProblem> reach_problems(std::size_t count) {
  std::vector<std::pair<std::shared_ptr<const Workplace>, LimbId>> kinds;
  for (const auto& place : workplaces())
    for (const LimbId limb : all_limbs)
      // Random moves of a leg take no thought for balance, so only sitters make them.
      if (is_arm(limb) || place->stance.figure.seat) kinds.emplace_back(place, limb);
  const std::size_t each = 2 + count * 5 / (4 * kinds.size());
  std::vector<std::vector<ReachProblem>> made(kinds.size());
  parallel_for(kinds.size(), [&](std::size_t i) { made[i] = problems_at(kinds[i].first, kinds[i].second, each, i); });
  std::vector<ReachProblem> problems;
  for (std::size_t round = 0; round < each; ++round)
    for (std::vector<ReachProblem>& list : made)
      if (round < list.size() && problems.size() < count) problems.push_back(std::move(list[round]));
  return problems;
}

}  // namespace crewfit
