#include "study/edit/element.h"

#include <fmt/format.h>

#include <set>

#include "core/base/text.h"
#include "study/edit/fit_edits.h"
#include "study/edit/placement.h"
#include "study/edit/smart_object_edits.h"
#include "study/edit/task_edits.h"
#include "study/edit/volume_edits.h"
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

/// Whether a reference such as "cabin" or "cabin/Yoke" names this object or its parts.
bool is_of_object(const Reference& parts, const std::string& object) {
  return parts.text == object || parts.text.starts_with(object + "/");
}

void rename_target_references(Study& study, const std::string& from, const std::string& to) {
  retarget_tasks(study, false, from, to);
  for (CheckSpec& check : study.checks)
    if (auto* const site = std::get_if<Reference>(&check.target); site && site->text == from) site->text = to;
  rename_site_in_fit(study, from, to);
}

void rename_object_references(Study& study, const ObjectSpec& object, const std::string& old_name) {
  const auto follow = [&](Reference* reference) {
    if (reference && is_of_object(*reference, old_name)) reference->text.replace(0, old_name.size(), object.name);
  };
  const auto follow_all = [&](std::vector<Reference>& references) {
    for (Reference& one : references) follow(&one);
  };
  for (ObjectSpec& other : study.objects) {
    if (other.parent && other.parent->text == old_name) other.parent->text = object.name;
    for (MovingPartSpec& moving : other.moving_parts) follow_all(moving.parts);
    if (other.seat) follow_all(other.seat->parts);
  }
  for (MemberSpec& member : study.crew)
    if (member.seat && member.seat->text == old_name) member.seat->text = object.name;
  retarget_tasks(study, false, old_name, object.name);
  for (MeasureSpec& measure : study.measures)
    for (EndSpec& end : measure.ends) follow(std::get_if<Reference>(&end));
  for (VolumeSpec& volume : study.volumes) follow_all(volume.on);
  rename_object_in_fit(study, old_name, object.name);
  for (const SiteSpec& site : object.sites)
    rename_target_references(study, old_name + "." + site.name, object.name + "." + site.name);
}

void rename_member_references(Study& study, const std::string& from, const std::string& to) {
  retarget_tasks(study, true, from, to);
  if (study.fit.who.text == from) study.fit.who.text = to;
  for (CheckSpec& check : study.checks)
    for (std::vector<Reference>* const names : {&check.who, &check.only, &check.but})
      for (Reference& who : *names)
        if (who.text == from) who.text = to;
  for (MeasureSpec& measure : study.measures)
    for (EndSpec& end : measure.ends)
      if (auto* const body = std::get_if<BodyEnd>(&end); body && body->who.text == from) body->who.text = to;
}

std::vector<MemberSpec*> holders_of(Study& study, const std::string& posture) {
  std::vector<MemberSpec*> holders;
  for (MemberSpec& member : study.crew)
    if (const auto* const name = std::get_if<Reference>(&member.posture); name && name->text == posture)
      holders.push_back(&member);
  return holders;
}

void remove_all_aimed_at(Study& study, const std::string& target) {
  retarget_tasks(study, false, target, "");
  rename_site_in_fit(study, target, "");
  std::erase_if(study.checks, [&](const CheckSpec& check) {
    const auto* const site = std::get_if<Reference>(&check.target);
    return site && site->text == target;
  });
}

template <typename End, typename Predicate>
void remove_measures_with(Study& study, const Predicate& is_gone) {
  std::erase_if(study.measures, [&](const MeasureSpec& measure) {
    return std::ranges::any_of(measure.ends, [&](const EndSpec& end) {
      return std::holds_alternative<End>(end) && is_gone(std::get<End>(end));
    });
  });
}

void remove_object_references(Study& study, const ObjectSpec& object) {
  const auto is_its = [&](const Reference& parts) { return is_of_object(parts, object.name); };
  for (MemberSpec& member : study.crew)
    if (member.seat && member.seat->text == object.name) stand_up(study, member);
  for (ObjectSpec& other : study.objects) {
    if (other.seat) std::erase_if(other.seat->parts, is_its);
    // Remove a moving part that loses all of its parts, since an empty list would move the whole object.
    std::vector<std::string> emptied;
    for (MovingPartSpec& moving : other.moving_parts)
      if (std::erase_if(moving.parts, is_its) > 0 && moving.parts.empty()) emptied.push_back(moving.name);
    for (const std::string& name : emptied) rename_moving_part(other, name, "");
  }
  for (const SiteSpec& site : object.sites) remove_all_aimed_at(study, object.name + "." + site.name);
  remove_measures_with<Reference>(study, is_its);
  rename_object_in_fit(study, object.name, "");
  for (VolumeSpec& volume : study.volumes)
    if (std::erase_if(volume.on, is_its) > 0 && volume.on.empty() && volume.depth == 0) volume.depth.reset();
  retarget_tasks(study, false, object.name, "");
}

void remove_member_references(Study& study, const std::string& name) {
  retarget_tasks(study, true, name, "");
  if (study.fit.who.text == name) study.fit.who = {};
  const auto is_them = [&](const Reference& who) { return who.text == name; };
  std::erase_if(study.checks, [&](const CheckSpec& check) {
    if (!check.only.empty() && std::ranges::all_of(check.only, is_them)) return true;
    return check.who.empty() ? study.crew.size() == 1 : std::ranges::all_of(check.who, is_them);
  });
  for (CheckSpec& check : study.checks)
    for (std::vector<Reference>* const names : {&check.who, &check.only, &check.but}) std::erase_if(*names, is_them);
  remove_measures_with<BodyEnd>(study, [&](const BodyEnd& end) { return is_them(end.who); });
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
    rename_object_references(copies, copy, std::exchange(copy.name, taken.back()));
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
  bool is_taken = false;
  visit_list(study, element, [&](auto& list) {
    is_taken = find_named(list, name) != nullptr;
    if (!is_taken) find_named(list, element.name)->name = name;
  });
  if (is_taken) return Error{.what = fmt::format("the name \"{}\" is taken", name)};
  if (element.kind == Kind::object) rename_object_references(study, *find_named(study.objects, name), element.name);
  if (element.kind == Kind::site) {
    rename_target_references(study, element.owner + "." + element.name, element.owner + "." + name);
    rename_site_references(find_named(study.objects, element.owner)->affordances.machine, element.name, name);
  }
  rename_in_volumes(study, element.kind, element.name, name);
  if (element.kind == Kind::member) rename_member_references(study, element.name, name);
  if (element.kind == Kind::posture)
    for (MemberSpec* const member : holders_of(study, element.name)) member->posture = Reference{name};
  return Done{};
}

Status remove(Study& study, const Element& element) {
  if (element.kind == Kind::part)
    return Error{.what = "a part of a mesh cannot be deleted; exclude it from the checks instead"};
  if (!exists(study, element)) return Done{};
  if (element.kind == Kind::check && !study.checks[element.index].shared_from.empty())
    return Error{.what = "this check is shared; take it out of " + study.checks[element.index].shared_from};
  std::vector<std::string> names{element.name};
  if (element.kind == Kind::object) {
    names = subtree_of(study, element.name);
    for (const std::string& name : names) remove_object_references(study, *find_named(study.objects, name));
  }
  if (element.kind == Kind::site) {
    remove_all_aimed_at(study, element.owner + "." + element.name);
    rename_site_references(find_named(study.objects, element.owner)->affordances.machine, element.name, "");
  }
  if (element.kind == Kind::member) remove_member_references(study, element.name);
  if (element.kind != Kind::posture) rename_in_volumes(study, element.kind, element.name, "");
  if (element.kind == Kind::task) remove_task(study, element);
  if (element.kind == Kind::check)
    study.checks.erase(study.checks.begin() + static_cast<std::ptrdiff_t>(element.index));
  if (element.kind == Kind::posture)
    for (MemberSpec* const member : holders_of(study, element.name))
      member->posture = find_named(study.postures, element.name)->stated;
  visit_list(study, element, [&](auto& list) {
    std::erase_if(list, [&](const auto& item) { return std::ranges::count(names, item.name) > 0; });
  });
  return Done{};
}

bool remove_from_check(Study& study, std::size_t check, const std::string& person) {
  std::vector<Reference> who = study.checks[check].who;
  for (std::size_t i = 0; study.checks[check].who.empty() && i < study.crew.size(); ++i)
    who.push_back({study.crew[i].name});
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
