#pragma once

#include "study/fit/changes.h"

// What keeps a change to a design buildable.
namespace crewfit {

/// A part that is in the way of one of the study's changes.
struct ChangeStop {
  std::size_t change = 0;
  std::string part;
  std::optional<double> amount;  ///< The metres at which it stops. Empty if it is met only with the other changes made.
};

/// A control that a change stands off the surface that it was on.
struct Boss {
  std::string control;
  double height = 0.0;
};

/// Shortens the range of each of the study's remedies to where there is room, and says what stops them.
Result<std::vector<ChangeStop>> limit_to_free_space(const Study& study, const Layout& layout, Assets& assets,
                                                    std::span<Remedy> remedies);

/// Moves that each have room may still meet. Gives the parts that moved things cross in `after` and did not before.
std::vector<ChangeStop> clashes(const Layout& before, const Layout& after, std::span<const Remedy> remedies);

std::vector<Boss> bosses(const Layout& before, const Layout& after, std::span<const Remedy> remedies);

}  // namespace crewfit
