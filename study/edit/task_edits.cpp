#include "study/edit/task_edits.h"

#include <fmt/format.h>
#include <set>

namespace crewfit {
namespace {

std::vector<TaskSpec>& tasks_of(Study& study, const std::string& member) {
  return find_named(study.crew, member)->tasks;
}

void rename_task_references(Study& study, const std::string& member, const std::string& from, const std::string& to) {
  for (MemberSpec& waiter : study.crew)
    for (TaskSpec& wait : waiter.tasks)
      if (wait.their_task == Reference{from} && wait.target == TargetSpec(Reference{member}))
        wait.their_task = to.empty() ? std::nullopt : std::optional(Reference{to});
}

}  // namespace

TaskSpec& task_of(Study& study, const Element& task) { return tasks_of(study, task.name)[task.index]; }

Element add_task(Study& study, const std::string& member, std::size_t place, TaskSpec task) {
  std::vector<TaskSpec>& tasks = tasks_of(study, member);
  place = std::min(place, tasks.size());
  tasks.insert(tasks.begin() + static_cast<std::ptrdiff_t>(place), std::move(task));
  return {.kind = Element::Kind::task, .name = member, .index = place};
}

Element move_task(Study& study, const Element& task, bool earlier) {
  std::vector<TaskSpec>& tasks = tasks_of(study, task.name);
  Element moved = task;
  moved.index = earlier ? std::max<std::size_t>(task.index, 1) - 1 : std::min(task.index + 1, tasks.size() - 1);
  std::swap(tasks[task.index], tasks[moved.index]);
  return moved;
}

void remove_task(Study& study, const Element& task) {
  std::vector<TaskSpec>& tasks = tasks_of(study, task.name);
  const TaskSpec gone = tasks[task.index];
  tasks.erase(tasks.begin() + static_cast<std::ptrdiff_t>(task.index));
  // A task that ran together with the removed one must not join the group before it.
  if (task.index < tasks.size()) tasks[task.index].is_together &= gone.is_together;
  rename_task_references(study, task.name, gone.name, "");
}

Status rename_task(Study& study, const Element& task, const std::string& name) {
  TaskSpec& renamed = task_of(study, task);
  if (name != renamed.name && !name.empty() && find_named(tasks_of(study, task.name), name) != nullptr)
    return Error{.what = fmt::format("the name \"{}\" is taken", name)};
  rename_task_references(study, task.name, std::exchange(renamed.name, name), name);
  return Done{};
}

std::vector<Verb> verbs_for(const ObjectSpec& object) {
  std::set<Verb> verbs;
  if (is_kind_of(object.affordances.kind(), "thing") && (object.affordances.mass || object.moving_parts.empty()))
    verbs.insert(Verb::pick_up);
  for (const State& state : object.affordances.machine.states)
    for (const Transition& transition : state.transitions)
      if (transition.trigger != Trigger::itself)
        verbs.insert(static_cast<Verb>(index_of(Verb::open) + index_of(transition.trigger)));
  if (object.affordances.machine.states.empty() && !object.moving_parts.empty() && !object.sites.empty())
    verbs.insert(Verb::operate);
  return {verbs.begin(), verbs.end()};
}

}  // namespace crewfit
