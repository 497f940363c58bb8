#pragma once

#include "behaviors/crew/multi_agent_planner.h"

// The actions of the task networks. Each plans one motion from the member's last planned state, and adds it to their
// track at or after `now`. One that fails adds nothing, and returns the reason.

namespace crewfit {

using Failure = std::optional<PlanFailure>;

/// Records that the member now stands upright on this spot, with what they hold.
void stand_on(MultiAgentPlanner& planner, std::size_t member, const Spot& spot);

/// Returns the member to the resting posture. Hands and feet let go of all but their loads.
Failure act_rest(MultiAgentPlanner& planner, std::size_t member, double now);

/// Makes these reaches together, and sets `start`. With `on_the_way`, the arms alone reach as the planned motion ends.
Failure act_reach(MultiAgentPlanner& planner, std::size_t member, std::span<const Task* const> reaches, bool on_the_way,
                  double& start);

/// Looks at these tasks' targets, from `start` for as long as the member moves.
Failure act_look(MultiAgentPlanner& planner, std::size_t member, std::span<const Task* const> tasks, double start);

Failure act_stand(MultiAgentPlanner& planner, std::size_t member, double now);
Failure act_walk(MultiAgentPlanner& planner, std::size_t member, const Vec3& to, std::optional<double> heading,
                 double now);

/// A seat, the member's posture in it, and the motion of sitting down.
struct SeatPlan {
  std::size_t seat = 0;
  Figure figure;
  SitTransition sitting;
};
PlanResult<SeatPlan> plan_seating(const MultiAgentPlanner& planner, std::size_t member, std::size_t seat,
                                  bool with_people);

Failure act_sit(MultiAgentPlanner& planner, std::size_t member, const SeatPlan& seating, double now);

}  // namespace crewfit
