#include "study/edit/references.h"

#include "study/document/lookups.h"
#include "study/edit/fit_edits.h"
#include "study/edit/placement.h"
#include "study/edit/smart_object_edits.h"
#include "study/edit/task_edits.h"

namespace crewfit {
namespace {

/// A change of name, or a removal if `to` is empty.
struct Renaming {
  std::string from;
  std::string to;
  bool with_parts = false;  ///< Whether "from/part" is meant too.

  bool matches(const Reference& one) const { return with_parts ? is_of_object(one, from) : one.text == from; }

  /// Returns whether what it refers to is gone.
  bool apply(Reference* one) const {
    if (one == nullptr || !matches(*one)) return false;
    one->text.replace(0, from.size(), to);
    return to.empty();
  }

  /// Returns whether that emptied the list.
  bool apply(std::vector<Reference>& list) const {
    if (to.empty()) return std::erase_if(list, [&](const Reference& one) { return matches(one); }) > 0 && list.empty();
    for (Reference& one : list) apply(&one);
    return false;
  }
};

/// Renames a site, object or person in all tasks. An empty `to` removes the tasks that are aimed at it.
void retarget_tasks(Study& study, bool of_person, const std::string& from, const std::string& to) {
  for (MemberSpec& member : study.crew)
    for (std::size_t i = member.tasks.size(); i-- > 0;) {
      TaskSpec& task = member.tasks[i];
      const bool is_target = (task.verb == Verb::wait) == of_person && task.target == TargetSpec(Reference{from});
      const bool is_destination =
          (task.verb == Verb::hand_over) == of_person && task.destination == TargetSpec(Reference{from});
      if (!of_person && is_reasoned(task.verb) && !task.settings.site.empty() &&
          std::get<Reference>(task.target).text + "." + task.settings.site == from)
        task.settings.site = to.substr(std::min(to.size(), from.size() - task.settings.site.size()));
      if (!is_target && !is_destination) continue;
      if (is_target) task.target = Reference{to};
      if (is_destination) task.destination = Reference{to};
      if (to.empty()) remove_task(study, {.kind = Element::Kind::task, .name = member.name, .index = i});
    }
}

void follow_site(Study& study, const Renaming& name) {
  retarget_tasks(study, false, name.from, name.to);
  const auto follow = [&](std::optional<TargetSpec>& target) {
    if (target && name.apply(std::get_if<Reference>(&*target))) target.reset();
  };
  for (MemberSpec& member : study.crew) std::ranges::for_each(member.holding, follow);
  update_or_erase(study.checks, [&](CheckSpec& check) {
    for (std::optional<TargetSpec>* const target : {&check.seeing, &check.bearing}) follow(*target);
    // Without its tool or an end of its lift, the check would ask something else.
    if (check.tool && name.apply(std::get_if<Reference>(&*check.tool))) return true;
    for (LiftSpec& lift : check.lifts)
      for (TargetSpec* const end : {&lift.from, &lift.to})
        if (name.apply(std::get_if<Reference>(end))) return true;
    if (check.holding) std::ranges::for_each(*check.holding, follow);
    return name.apply(std::get_if<Reference>(&check.target));
  });
  const Renaming moved{name.from, name.to, true};
  update_or_erase(study.fit.changes, [&](ChangeSpec& change) { return moved.apply(change.move); });
}

void follow_parts_in(Study& study, ObjectSpec& object, const Renaming& parts) {
  // Remove a moving part that loses all of its parts, since an empty list would move the whole object.
  std::vector<std::string> emptied;
  for (MovingPartSpec& moving : object.moving_parts)
    if (parts.apply(moving.parts)) emptied.push_back(moving.name);
  for (const std::string& name : emptied) rename_moving_part(object, name, "");
  if (!object.seat) return;
  parts.apply(object.seat->parts);
  for (const std::string& name : names_of(object.seat->adjusters))
    if (parts.apply(find_named(object.seat->adjusters, name)->parts)) remove_adjuster(study, object.name, name);
}

void follow_object(Study& study, const std::string& from, const std::string& to) {
  const Renaming whole{from, to};
  const Renaming parts{from, to, true};
  for (MemberSpec& member : study.crew) {
    if (to.empty() && member.seat == Reference{from}) stand_up(study, member);
    if (member.seat) whole.apply(&*member.seat);
  }
  for (ObjectSpec& other : study.objects) {
    // The children of a removed object go too, and need their parent until their occupants have stood up.
    if (other.parent && !to.empty()) whole.apply(&*other.parent);
    follow_parts_in(study, other, parts);
  }
  retarget_tasks(study, false, from, to);
  update_or_erase(study.measures, [&](MeasureSpec& measure) {
    return std::ranges::any_of(measure.ends, [&](EndSpec& end) { return parts.apply(std::get_if<Reference>(&end)); });
  });
  for (VolumeSpec& volume : study.volumes)
    if (parts.apply(volume.on) && volume.depth == 0) volume.depth.reset();
  update_or_erase(study.checks, [&](CheckSpec& check) {
    parts.apply(check.but);
    return parts.apply(check.mirror) || parts.apply(check.only);
  });
  update_or_erase(study.fit.changes, [&](ChangeSpec& change) {
    return whole.matches(change.seat) ? whole.apply(&change.seat)
                                      : parts.apply(change.move) || parts.apply(change.on) || parts.apply(change.off);
  });
  for (const SiteSpec& site : find_named(study.objects, from)->sites)
    follow_site(study, {from + "." + site.name, to.empty() ? "" : to + "." + site.name});
}

void follow_member(Study& study, const Renaming& name) {
  retarget_tasks(study, true, name.from, name.to);
  name.apply(&study.fit.who);
  const bool leaves_nobody = name.to.empty() && study.crew.size() == 1;
  update_or_erase(study.checks, [&](CheckSpec& check) {
    name.apply(check.but);
    return name.apply(check.only) || (check.who.empty() ? leaves_nobody : name.apply(check.who));
  });
  update_or_erase(study.measures, [&](MeasureSpec& measure) {
    return std::ranges::any_of(measure.ends, [&](EndSpec& end) {
      auto* const body = std::get_if<BodyEnd>(&end);
      return body != nullptr && name.apply(&body->who);
    });
  });
}

/// Anyone who held a removed posture keeps its angles.
void follow_posture(Study& study, const Renaming& name) {
  for (Strategy& strategy : study.strategies)
    if (!name.to.empty() && strategy.posture == name.from) strategy.posture = name.to;
  for (MemberSpec& member : study.crew)
    if (name.apply(std::get_if<Reference>(&member.posture)))
      member.posture = find_named(study.postures, name.from)->stated;
}

void follow_in_volumes(Study& study, Element::Kind kind, const Renaming& name) {
  std::vector<std::string> orphans;
  for (VolumeSpec& volume : study.volumes) {
    if (kind == Element::Kind::member && name.apply(&volume.who)) orphans.push_back(volume.name);
    for (Reference& operand : volume.operands)
      if (kind == Element::Kind::volume && name.apply(&operand)) orphans.push_back(volume.name);
  }
  for (const std::string& orphan : orphans) {
    std::erase_if(study.volumes, [&](const VolumeSpec& volume) { return volume.name == orphan; });
    follow_in_volumes(study, Element::Kind::volume, {orphan, ""});
  }
}

}  // namespace

void rename_references(Study& study, const Element& element, const std::string& to) {
  const Renaming name{element.name, to};
  if (element.kind == Element::Kind::object) follow_object(study, name.from, name.to);
  if (element.kind == Element::Kind::site) {
    follow_site(study, {element.owner + "." + name.from, to.empty() ? "" : element.owner + "." + to});
    rename_site_references(find_named(study.objects, element.owner)->affordances.machine, name.from, name.to);
  }
  if (element.kind == Element::Kind::member) follow_member(study, name);
  if (element.kind == Element::Kind::posture) follow_posture(study, name);
  follow_in_volumes(study, element.kind, name);
}

}  // namespace crewfit
