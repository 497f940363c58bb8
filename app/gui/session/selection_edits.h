#pragma once

#include "app/gui/session/session.h"
#include "study/edit/part_flags.h"

// Edits that the menus, the tree and the property panel all make.
namespace crewfit {

/// The selection follows the new name.
void rename_element(Session& session, const Element& element, const std::string& name);

bool can_be_flagged(const Element& element);
bool is_flagged(const Session& session, const Element& element, PartFlag flag);
/// All get the opposite of what the last has now.
void toggle_flag(Session& session, const std::vector<Element>& elements, PartFlag flag);

/// A check that several people have is taken only from the one who is shown.
void delete_selection(Session& session);

/// Ends isolation, and draws all that was hidden. What is excluded from the checks stays so.
void show_everything(Session& session);

/// For the shown person: after their selected task, or else last.
void add_task_after_selection(Session& session, TaskSpec task);

/// The name that the element goes by in the window.
std::string title_of(const Study& study, const Element& element);

}  // namespace crewfit
