#pragma once

#include "analysis/design/remedy.h"
#include "study/compile/compile.h"

// The changes that a study allows to be made to it.
namespace crewfit {

/// What each would do to one member's checks.
Result<std::vector<Remedy>> remedies_of(const Study& study, const World& world, std::size_t member);

/// With each made by so many metres, and allowed only what is left of its range. They must have resolved.
Study changed_by(Study study, const std::vector<double>& amounts);

/// "move deck.battery 24 mm back", "add 20 mm to the forward travel of left_seat".
std::string change_text(const ChangeSpec& change, double amount, Units units);

}  // namespace crewfit
