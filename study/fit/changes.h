#pragma once

#include "analysis/design/remedy.h"
#include "study/compile/compile.h"

// The design changes that a study allows the search for a fix to make.
namespace crewfit {

/// Resolves each change to the parts, sites or seat travel that it moves, as they affect one member's checks. The
/// remedies have no values yet.
Result<std::vector<Remedy>> remedies_of(const Study& study, const World& world, std::size_t member);

/// Applies each change, and leaves it the rest of its range. The changes must all resolve.
Study changed_by(Study study, const Design& design);

/// "24 mm back and 3 mm up".
std::string shift_text(const Vec3& shift, Units units);

/// "move deck.battery by 24 mm back", "add 20 mm to the forward travel of left_seat".
std::string change_text(const ChangeSpec& change, const DesignValue& value, Units units);

}  // namespace crewfit
