#pragma once

#include "study/edit/element.h"

namespace crewfit {

/// The task that an element of kind `task` refers to.
TaskSpec& task_of(Study& study, const Element& task);

/// Inserts the task at index `place` of the member's list, or at its end if `place` is beyond it.
Element add_task(Study& study, const std::string& member, std::size_t place, TaskSpec task);

/// Swaps the task with the one before or after it, if there is one.
Element move_task(Study& study, const Element& task, bool earlier);

/// Removes the task. Anyone who waited for it waits for all of that member's tasks instead.
void remove_task(Study& study, const Element& task);
Status rename_task(Study& study, const Element& task, const std::string& name);

/// The verbs that the object supports, for the user to try.
std::vector<Verb> verbs_for(const ObjectSpec& object);

}  // namespace crewfit
