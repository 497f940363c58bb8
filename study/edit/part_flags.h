#pragma once

#include "study/edit/element.h"

namespace crewfit {

enum class PartFlag : std::uint8_t {
  invisible,
  see_through,
  excluded  ///< The study's `hide`: left out of the checks as well as the picture.
};

/// The pattern that matches this node and no other of the same name.
std::string pattern_for(const Model& model, std::size_t node);

/// For each of the model's nodes, whether all the parts at and under it have the flag.
std::vector<bool> flagged_nodes(const ObjectSpec& object, const Model& model, PartFlag flag);

bool has_flag(const ObjectSpec& object, PartFlag flag);

/// Sets or clears a flag on an object, or on one node of its model. The user's patterns are kept where they still hold.
void set_flag(ObjectSpec& object, const Model* model, std::optional<std::size_t> node, PartFlag flag, bool on);

}  // namespace crewfit
