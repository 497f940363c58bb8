#pragma once

#include "behaviors/crew/company.h"

// What the networks' nodes do. Each plans one motion from where the member will be, and adds it to their track at or
// after `now`. One that cannot be done adds nothing, and gives the reason.

namespace crewfit {

using Failure = std::optional<Hindrance>;

/// They are upright on this spot from now on, with what they hold.
void stand_on(Company& company, std::size_t member, const Spot& spot);

/// Returns someone who carries nothing to their resting posture.
Failure act_return(Company& company, std::size_t member, double now);

/// All at once. With `on_the_way`, the arms alone do it as the member's planned motion ends. Sets when it starts.
Failure act_reach(Company& company, std::size_t member, std::span<const Task* const> reaches, bool on_the_way,
                  double& start);

/// At what these tasks are about, from `start` for as long as the member moves.
Failure act_look(Company& company, std::size_t member, std::span<const Task* const> tasks, double start);

Failure act_stand(Company& company, std::size_t member, double now);
Failure act_walk(Company& company, std::size_t member, const Vec3& to, std::optional<double> heading, double now);

/// A seat that the member will be in, and their way into it.
struct SeatPlan {
  std::size_t seat = 0;
  Figure figure;
  Sitting sitting;
};
Planned<SeatPlan> plan_seating(const Company& company, std::size_t member, std::size_t seat, bool with_people);

Failure act_sit(Company& company, std::size_t member, const SeatPlan& seating, double now);

}  // namespace crewfit
