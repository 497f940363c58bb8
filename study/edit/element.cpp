#include "study/edit/element.h"

#include <fmt/format.h>

#include <set>

#include "core/base/text.h"
#include "study/document/lookups.h"
#include "study/edit/placement.h"
#include "study/edit/references.h"
#include "study/edit/task_edits.h"
#include "study/keys/declarations.h"

namespace crewfit {
namespace {

using Kind = Element::Kind;

/// Calls `visit` with the list of named things that the element is in, if there is one.
template <typename AnyStudy, typename Visitor>
void visit_list(AnyStudy& study, const Element& element, const Visitor& visit) {
  if (element.kind == Kind::object) visit(study.objects);
  if (element.kind == Kind::member) visit(study.crew);
  if (element.kind == Kind::posture) visit(study.postures);
  if (element.kind == Kind::view) visit(study.views);
  if (element.kind == Kind::measure) visit(study.measures);
  if (element.kind == Kind::volume) visit(study.volumes);
  if (auto* const owner = find_named(study.objects, element.owner); owner && element.kind == Kind::site)
    visit(owner->sites);
}

std::string duplicate_object(Study& study, const std::string& name) {
  const std::vector<std::string> subtree = subtree_of(study, name);
  Study copies;
  for (const std::string& member : subtree) copies.objects.push_back(*find_named(study.objects, member));
  std::vector<std::string> taken = names_of(study.objects);
  for (ObjectSpec& copy : copies.objects) {
    if (copy.seat) copy.seat->adjusters.clear();
    // Parts of other objects stay with the original seat, since a part shared by two seats moves with neither.
    if (copy.seat)
      std::erase_if(copy.seat->parts, [&](const Reference& parts) {
        const auto owns = [&](const std::string& object) { return is_of_object(parts, object); };
        return std::ranges::any_of(names_of(study.objects), owns) && std::ranges::none_of(subtree, owns);
      });
  }
  for (ObjectSpec& copy : copies.objects) {
    taken.push_back(unused_name(copy.name, taken));
    rename_references(copies, {Kind::object, copy.name}, taken.back());
    copy.name = taken.back();
  }
  study.objects.insert(study.objects.end(), copies.objects.begin(), copies.objects.end());
  return copies.objects.front().name;
}

}  // namespace

bool exists(const Study& study, const Element& element) {
  if (element.kind == Kind::check) return element.index < study.checks.size();
  if (element.kind == Kind::part) return find_named(study.objects, element.owner) != nullptr;
  if (element.kind == Kind::task) {
    const MemberSpec* const member = find_named(study.crew, element.name);
    return member != nullptr && element.index < member->tasks.size();
  }
  bool found = element.kind == Kind::study;
  visit_list(study, element, [&](const auto& list) { found = find_named(list, element.name) != nullptr; });
  return found;
}

Status rename(Study& study, const Element& element, const std::string& name) {
  if (!exists(study, element) || element.kind == Kind::part)
    return Error{.what = "a part has the name that its file gives it"};
  if (element.kind == Kind::task) return rename_task(study, element, name);
  if (element.kind == Kind::study) study.title = name;
  if (element.kind == Kind::check) study.checks[element.index].name = name;
  if (element.kind == Kind::study || element.kind == Kind::check || name == element.name) return Done{};
  if (trimmed(name).empty()) return Error{.what = "a name may not be empty"};
  if (element.kind == Kind::object && name.find('/') != std::string::npos)
    return Error{.what = "an object's name may not hold a /, which stands between it and its parts"};
  if (exists(study, {element.kind, name, element.owner}))
    return Error{.what = fmt::format("the name \"{}\" is taken", name)};
  rename_references(study, element, name);
  visit_list(study, element, [&](auto& list) { find_named(list, element.name)->name = name; });
  return Done{};
}

Status remove(Study& study, const Element& element) {
  if (element.kind == Kind::part)
    return Error{.what = "a part of a mesh cannot be deleted; exclude it from the checks instead"};
  if (!exists(study, element)) return Done{};
  if (element.kind == Kind::check && !study.checks[element.index].shared_from.empty())
    return Error{.what = "this check is shared; take it out of " + study.checks[element.index].shared_from};
  std::vector<std::string> names{element.name};
  if (element.kind == Kind::object) names = subtree_of(study, element.name);
  for (const std::string& name : names) rename_references(study, {element.kind, name, element.owner}, "");
  if (element.kind == Kind::task) remove_task(study, element);
  if (element.kind == Kind::check)
    study.checks.erase(study.checks.begin() + static_cast<std::ptrdiff_t>(element.index));
  visit_list(study, element, [&](auto& list) {
    std::erase_if(list, [&](const auto& item) { return std::ranges::count(names, item.name) > 0; });
  });
  return Done{};
}

bool remove_from_check(Study& study, std::size_t check, const std::string& person) {
  std::vector<Reference> who = people_checked(study, study.checks[check]);
  // An empty list would mean everyone.
  if (std::erase(who, Reference{person}) == 0 || who.empty()) return false;
  study.checks[check].who = who;
  return true;
}

Result<Element> duplicate(Study& study, const Element& element) {
  if (!exists(study, element) || element.kind == Kind::part || element.kind == Kind::study)
    return Error{.what = "select a whole object, a person, a control, a check or something saved to duplicate"};
  if (element.kind == Kind::task) {
    TaskSpec task = task_of(study, element);
    task.name.clear();
    task.is_together = false;
    return add_task(study, element.name, task_limit, std::move(task));
  }
  Element copy = element;
  if (element.kind == Kind::object) {
    copy.name = duplicate_object(study, element.name);
    return copy;
  }
  if (element.kind == Kind::check) {
    CheckSpec check = study.checks[element.index];
    check.shared_from.clear();
    if (!check.name.empty()) check.name = unused_name(check.name, names_of(study.checks));
    study.checks.push_back(check);
    copy.index = study.checks.size() - 1;
  }
  visit_list(study, element, [&](auto& list) {
    auto item = *find_named(list, element.name);
    copy.name = item.name = unused_name(element.name, names_of(list));
    list.push_back(std::move(item));
  });
  if (element.kind == Kind::member)
    for (CheckSpec& check : study.checks)
      if (std::ranges::count(check.who, element.name, &Reference::text) > 0) check.who.push_back({copy.name});
  return copy;
}

}  // namespace crewfit
