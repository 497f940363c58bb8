#pragma once

#include "study/document/study.h"

namespace crewfit {

/// A selectable item of a study. It is identified by name where it can be, so it survives edits to other items.
struct Element {
  enum class Kind : std::uint8_t { study, object, part, site, member, check, posture, view, measure, task, volume };

  Kind kind = Kind::study;
  std::string name;       ///< For a task, its member's name.
  std::string owner;      ///< The object of a part or a site.
  std::size_t index = 0;  ///< A part's node in its model, or the index of a check or a task.

  /// The object that this is or belongs to; empty for other kinds.
  const std::string& object() const { return kind == Kind::object ? name : owner; }

  bool operator==(const Element&) const = default;
};

bool exists(const Study& study, const Element& element);

/// Renames the element, and updates the references to it.
Status rename(Study& study, const Element& element, const std::string& name);

/// Removes the element and its dependants: an object's children, and the checks, tasks and measures that refer to it.
/// Anyone seated on it stands up.
Status remove(Study& study, const Element& element);

/// Takes one person off a check, unless they are the last on it. Returns whether it did.
bool remove_from_check(Study& study, std::size_t check, const std::string& person);

/// Returns the copy. An object is copied with its descendants.
Result<Element> duplicate(Study& study, const Element& element);

}  // namespace crewfit
