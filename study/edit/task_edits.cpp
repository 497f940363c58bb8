#include "study/edit/task_edits.h"

#include <fmt/format.h>

namespace crewfit {
namespace {

std::vector<TaskSpec>& tasks_of(Study& study, const std::string& member) {
  return find_named(study.crew, member)->tasks;
}

void follow_task(Study& study, const std::string& member, const std::string& from, const std::string& to) {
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
  // What went with it must not join the group before.
  if (task.index < tasks.size()) tasks[task.index].is_together &= gone.is_together;
  follow_task(study, task.name, gone.name, "");
}

Status rename_task(Study& study, const Element& task, const std::string& name) {
  TaskSpec& renamed = task_of(study, task);
  if (name != renamed.name && !name.empty() && find_named(tasks_of(study, task.name), name) != nullptr)
    return Error{.what = fmt::format("the name \"{}\" is taken", name)};
  follow_task(study, task.name, std::exchange(renamed.name, name), name);
  return Done{};
}

void retarget_tasks(Study& study, bool of_person, const std::string& from, const std::string& to) {
  for (MemberSpec& member : study.crew)
    for (std::size_t i = member.tasks.size(); i-- > 0;) {
      TaskSpec& task = member.tasks[i];
      if ((task.verb == Verb::wait) != of_person || task.target != TargetSpec(Reference{from})) continue;
      task.target = Reference{to};
      if (to.empty()) remove_task(study, {.kind = Element::Kind::task, .name = member.name, .index = i});
    }
}

}  // namespace crewfit
