#pragma once

#include <string>

#include "study/document/study.h"

namespace crewfit {

// Edits to a smart object. Each keeps it valid: every name resolves, and every state is reachable.

/// Adds a hinge or slide that moves `parts`, or the whole object if empty. `bounds` is their box in the object's frame.
void add_moving_part(ObjectSpec& object, std::vector<Reference> parts, const Box& bounds, bool is_hinge);

/// These rename an item throughout the object's state machine. An empty `to` removes it.
void rename_moving_part(ObjectSpec& object, const std::string& from, const std::string& to);
void rename_state(StateMachine& machine, const std::string& from, const std::string& to);

/// Updates only the state machine's references. The caller renames or removes the site itself.
void rename_site_references(StateMachine& machine, const std::string& from, const std::string& to);

/// The first call adds "closed" and "open". Later ones add a state with "operate" transitions to and from the first.
void add_state(ObjectSpec& object);

/// "locked = 1, turns = 2".
std::string values_text(const Values& values);
Result<Values> parse_values(std::string_view text);

}  // namespace crewfit
