#pragma once

#include "app/gui/session/session.h"

namespace crewfit {

/// The session's view state as options for drawing its last run, with a preview of any moves and poses made since.
ViewOptions view_options_of(const Session& session);

/// An element's part ids in the last run, sorted: an object with its children, a seat with its cushions, or a person.
std::vector<PartId> parts_of(const Session& session, const Element& element);

/// The element's bounding box in the world, in the last run. Empty if it has no position.
Box bounds_of(const Session& session, const Element& element);

/// The index in the run of the selected check, for the shown person.
std::optional<std::size_t> shown_check(const Session& session);

/// The outcome of one of the shown person's tasks. Null for any other element, or until the task has been run.
const TaskOutcome* outcome_of(const Session& session, const Element& task);

}  // namespace crewfit
