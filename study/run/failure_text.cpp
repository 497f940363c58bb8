#include "study/run/failure_text.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace crewfit {

std::string failure_text(const World& world, const PlanFailure& failure, Units units) {
  const std::string part = world.name_of(failure.part);
  const std::string region = failure.bone ? spaced(region_of(*failure.bone)) + " " : "";
  switch (failure.cause) {
    case FailureCause::too_far:
      return "too far by " + format_length(std::max(failure.shortfall, finest_shown(units)), units);
    case FailureCause::blocked:
      if (failure.bone == Joint::l_eyeball_joint) return "the target is hidden by " + part;
      return region + (part.empty() ? "blocked" : "blocked by " + part);
    case FailureCause::no_path:
      return part.empty() ? "no path" : "no path past " + part;
    case FailureCause::seat_taken:
      return "seat taken by " + part;
    case FailureCause::endless_wait:
      return fmt::format("the wait for {} can never end", part);
    case FailureCause::hand_too_small:
      return "the hand is too small for it";
    case FailureCause::too_heavy:
      return "too heavy";
    case FailureCause::strength:
      return "the grip is not strong enough";
    case FailureCause::crushes:
      return "it would be crushed";
    case FailureCause::hand_busy:
      return part.empty() ? "the hand is busy" : part + " has it";
    case FailureCause::no_grasp:
      return "no grasp holds it";
    case FailureCause::not_held:
      return "it is not in hand";
    case FailureCause::no_tool:
      return "the tool for it is not in hand";
    case FailureCause::no_support:
      return "there is nothing level to put it on, or to stand on";
    case FailureCause::refused:
      return "its state does not allow it";
    case FailureCause::joint_limit:
      return "a joint is at its limit";
    case FailureCause::balance:
      return "too far to keep balance";
    default:
      return "the solver gave up";
  }
}

std::string touch_up_failure_text(const World& world, const PlanFailure& failure, Units units) {
  if (failure.cause == FailureCause::hand_busy) return "it would run into a task that handles an object";
  return failure.cause == FailureCause::too_far ? "it would end a reach off its target"
                                                : failure_text(world, failure, units);
}

}  // namespace crewfit
