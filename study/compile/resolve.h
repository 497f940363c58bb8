#pragma once

#include <fmt/format.h>

#include "core/base/text.h"
#include "study/document/find_file.h"
#include "world/world.h"

// Name resolution: from the references in a study to indices and controls.

namespace crewfit {

/// Says that nothing of this kind has the name, and suggests the nearest of `known`.
Error unknown_name(const Study& study, const Reference& name, std::string_view noun,
                   std::span<const std::string> known);

template <typename Named>
Result<std::size_t> index_by_name(const Study& study, const std::vector<Named>& list, const Reference& name,
                                  std::string_view noun) {
  const auto found = std::ranges::find(list, name.text, &Named::name);
  if (found != list.end()) return static_cast<std::size_t>(found - list.begin());
  return unknown_name(study, name, noun, names_of(list));
}

Result<Control> resolve_target(const Study& study, const Layout& layout, const TargetSpec& target);

struct ReachTarget {
  Control control;
  LimbId limb = LimbId::right_hand;
  Grip grip = Grip::fingertip;
};

/// An omitted grip defaults to the site's, or else suits the limb. An omitted limb is the right hand or foot.
Result<ReachTarget> resolve_reach(const Study& study, const Layout& layout, const TargetSpec& target,
                                  std::optional<LimbId> limb, std::optional<Grip> grip, const Origin& origin);

Result<std::vector<HeldLimb>> resolve_holding(const Study& study, const Layout& layout, const HoldingSpec& holding,
                                              const Origin& origin);

}  // namespace crewfit
