#pragma once

#include "app/gui/session/session.h"

namespace crewfit {

/// The session's names as places in its last run, with whatever has been moved or posed since.
Showing showing_of(const Session& session);

/// What an element is in the last run, in order: an object with its children, a seat with its cushions, a person.
std::vector<PartId> parts_of(const Session& session, const Element& element);

/// Round all of the element that can be seen, as the last run has it; empty if it has no place.
Box bounds_of(const Session& session, const Element& element);

/// The selected check, as the shown person's.
std::optional<std::size_t> shown_check(const Session& session);

/// Of one of the shown person's tasks, once it has been run.
const TaskOutcome* outcome_of(const Session& session, const Element& task);

}  // namespace crewfit
