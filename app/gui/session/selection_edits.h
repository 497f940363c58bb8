#pragma once

#include "app/gui/session/session.h"
#include "study/edit/part_flags.h"

// Edits that the menus, the tree and the property panel all make.
namespace crewfit {

/// Renames the element and keeps it selected.
void rename_element(Session& session, const Element& element, const std::string& name);

bool can_be_flagged(const Element& element);
bool is_flagged(const Session& session, const Element& element, PartFlag flag);
/// Sets the flag on all the elements to the opposite of its value on the last.
void toggle_flag(Session& session, const std::vector<Element>& elements, PartFlag flag);

/// Deletes the selected elements. A check shared by several people is removed only from the shown person.
void delete_selection(Session& session);

/// Ends isolation and unhides everything. Parts excluded from the checks stay excluded.
void show_everything(Session& session);

/// Adds a task for the shown person, after their selected task or else at the end.
void add_task_after_selection(Session& session, TaskSpec task);

/// The element's display name.
std::string title_of(const Study& study, const Element& element);

/// The model that contains a part element. Null if the element is not a part, or its mesh no longer has it.
const Model* model_holding(const Session& session, const Element& element);

}  // namespace crewfit
