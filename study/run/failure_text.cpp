#include "study/run/failure_text.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace crewfit {

std::string hindrance_text(const World& world, const Hindrance& hindrance, Units units) {
  const std::string part = world.name_of(hindrance.part);
  const std::string region = hindrance.bone ? spaced(region_of(*hindrance.bone)) + " " : "";
  switch (hindrance.trouble) {
    case Trouble::too_far:
      return "too far by " + format_length(std::max(hindrance.shortfall, finest_shown(units)), units);
    case Trouble::blocked:
      return region + (part.empty() ? "blocked" : "blocked by " + part);
    case Trouble::no_path:
      return part.empty() ? "no path on level ground" : "no path past " + part;
    case Trouble::seat_taken:
      return "seat taken by " + part;
    case Trouble::endless_wait:
      return fmt::format("the wait for {} can never end", part);
    case Trouble::hand_too_small:
      return "the hand is too small for it";
    case Trouble::too_heavy:
      return "too heavy";
    case Trouble::strength:
      return "the grip is not strong enough";
    case Trouble::crushes:
      return "it would be crushed";
    case Trouble::hand_busy:
      return part.empty() ? "the hand is busy" : part + " has it";
    case Trouble::no_grasp:
      return "no grasp holds it";
    case Trouble::not_held:
      return "it is not in hand";
    case Trouble::no_tool:
      return "the tool for it is not in hand";
    case Trouble::no_support:
      return "there is nothing level to put it on, or to stand on";
    case Trouble::refused:
      return "its state does not allow it";
    case Trouble::joint_limit:
      return "a joint is at its limit";
    case Trouble::balance:
      return "too far to keep balance";
    default:
      return "the solver gave up";
  }
}

std::string refusal_text(const World& world, const Hindrance& hindrance, Units units) {
  if (hindrance.trouble == Trouble::hand_busy) return "it would run into a task that handles an object";
  return hindrance.trouble == Trouble::too_far ? "it would end a reach off its target"
                                               : hindrance_text(world, hindrance, units);
}

}  // namespace crewfit
