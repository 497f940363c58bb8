#include <fmt/format.h>

#include "app/gui/forms/form_panel.h"
#include "app/gui/view/session_view.h"
#include "app/render/qt_support.h"
#include "report/wording/wording.h"
#include "study/edit/additions.h"
#include "study/edit/task_edits.h"

namespace crewfit {
namespace {

using TaskIn = Form::Get<TaskSpec&>;

void add_target_row(Form& form, const TaskSpec& now, const TaskIn& task) {
  if (std::holds_alternative<Vec3>(now.target)) {
    form.point("Target", Quantity::length(),
               [task](Study& study) -> Vec3& { return std::get<Vec3>(task(study).target); });
    return;
  }
  const Study& study = form.session().study();
  std::vector<std::string> names =
      now.verb == Verb::sit || now.verb == Verb::walk ? seat_names(study) : std::vector<std::string>{};
  if (now.verb != Verb::sit) std::ranges::copy(site_names(study), std::back_inserter(names));
  add_name_choice(form, "Target", names, "",
                  [task](Study& edited) -> std::string& { return std::get<Reference>(task(edited).target).text; });
}

void add_wait_rows(Form& form, const TaskSpec& now, const TaskIn& task) {
  add_name_choice(
      form, "Wait for", names_of(form.session().study().crew), "nobody",
      [task](Study& study) { return std::get<Reference>(task(study).target).text; },
      [task](Study& study, const std::string& name) {
        task(study).target = Reference{name};
        task(study).their_task.reset();
        if (name.empty() && task(study).seconds == 0) task(study).seconds = 1;
      });
  if (const MemberSpec* const them = find_named(form.session().study().crew, std::get<Reference>(now.target).text)) {
    std::vector<std::string> theirs = names_of(them->tasks);
    std::erase(theirs, "");
    add_name_choice(
        form, "Their task", theirs, "all of them",
        [task](Study& study) { return task(study).their_task.value_or(Reference{}).text; },
        [task](Study& study, const std::string& name) {
          task(study).their_task = name.empty() ? std::nullopt : std::optional(Reference{name});
        });
  }
}

void add_touch_up_rows(Form& form, const Element& element, std::size_t index, const TaskIn& task) {
  Session& session = form.session();
  const auto touch_up = [=](Study& study) -> TouchUp& { return task(study).touch_ups[index]; };
  const std::string title = fmt::format("Touch-up {}", index + 1);
  form.heading(to_qt(title));
  form.slider(
      "Phase", Quantity::share(), {0, 1}, [=](Study& study) { return touch_up(study).phase; },
      [=](Study& study, double phase) { touch_up(study).phase = phase; }, title + " phase");

  for (std::size_t i = pelvis_motion_count; i < joint_motion_count; ++i) {
    const JointMotion& motion = joint_motions()[i];
    if (motion.joint != session.view.touch_up_joint) continue;
    form.slider(
        spaced(motion.motion), Quantity::angle(), {radians(-60), radians(60)},
        [=](Study& study) { return touch_up(study).changes[i]; },
        [=](Study& study, double change) { touch_up(study).changes[i] = change; }, title + " " + spaced(motion.motion));
  }
  form.note([=](Study& study) {
    std::vector<std::string> changes;
    for (std::size_t i = 0; i < joint_motion_count; ++i)
      if (const double change = touch_up(study).changes[i]; change != 0)
        changes.push_back(fmt::format("{} {} {:+.0f}°", spaced(joint_motions()[i].joint),
                                      spaced(joint_motions()[i].motion), degrees(change)));
    return fmt::format("{}", fmt::join(changes, ", "));
  });
  form.buttons({{to_qt(fmt::format("Remove touch-up {}", index + 1)), [=, &session] {
                   session.edit("Remove a touch-up", [&](Study& study) {
                     if (!exists(study, element) || index >= task(study).touch_ups.size()) return;
                     task(study).touch_ups.erase(task(study).touch_ups.begin() + static_cast<std::ptrdiff_t>(index));
                   });
                 }}});
}

void add_joint_choice(Form& form) {
  std::vector<std::string> joints;
  for (const JointMotion& motion : std::span(joint_motions()).subspan(pelvis_motion_count))
    if (joints.empty() || joints.back() != motion.joint) joints.push_back(motion.joint);
  ViewState& view = form.session().view;
  form.choice(
      "Joint to touch up", options_from(std::vector<std::string_view>(joints.begin(), joints.end())),
      [joints, &view](Study&) { return one_based_index(joints, view.touch_up_joint) - 1; },
      [joints, &view](Study&, std::size_t option) -> Status {
        view.touch_up_joint = joints[option];
        return Done{};
      });
}

void touch_up_at_playhead(Session& session, const Element& element) {
  const TaskOutcome* const outcome = outcome_of(session, element);
  if (outcome == nullptr || !exists(session.study(), element)) return;
  const double time = Range{outcome->start, outcome->end}.clamp(session.view.time.value_or(outcome->end));
  const double phase = (time - outcome->start) / std::max(outcome->end - outcome->start, 1e-6);
  session.view.time = time;
  session.edit("Add a touch-up",
               [&](Study& study) { task_of(study, element).touch_ups.push_back({std::round(phase * 100) / 100}); });
}

}  // namespace

void add_task_rows(Form& form, const Element& element) {
  Session& session = form.session();
  const TaskIn task = [element](Study& study) -> TaskSpec& { return task_of(study, element); };
  const TaskSpec now = find_named(session.study().crew, element.name)->tasks[element.index];
  form.note([&session, element](Study&) -> std::string {
    const TaskOutcome* const outcome = outcome_of(session, element);
    return outcome ? outcome_text(session.run(), *session.shown_member(), element.index, session.view.units) : "";
  });
  if (is_reasoned(now.verb))
    add_reasoned_rows(form, element, now, task);
  else if (now.verb == Verb::wait)
    add_wait_rows(form, now, task);
  else if (now.verb != Verb::stand && now.verb < Verb::play)
    add_target_row(form, now, task);
  add_declared_rows(form, task, task_keys);
  if (now.verb == Verb::play) add_play_rows(form, element, now, task);
  const auto move = [&session, element](bool earlier) {
    return [&session, element, earlier] {
      if (exists(session.study(), element))
        session.add("Move a task", [&](Study& study) { return move_task(study, element, earlier); });
    };
  };
  std::vector<std::pair<QString, std::function<void()>>> buttons{{"Earlier", move(true)}, {"Later", move(false)}};
  if (!is_reasoned(now.verb))
    buttons.emplace_back("Touch up here", [&session, element] { touch_up_at_playhead(session, element); });
  form.buttons(buttons);
  if (!now.touch_ups.empty()) add_joint_choice(form);
  for (std::size_t i = 0; i < now.touch_ups.size(); ++i) add_touch_up_rows(form, element, i, task);
}

std::string task_rows_key(const Session& session, const Element& element) {
  const TaskSpec& task = find_named(session.study().crew, element.name)->tasks[element.index];
  const auto* const name = std::get_if<Reference>(&task.target);
  return fmt::format("{} {} {} {} {}", index_of(task.verb), task.destination.value_or(Reference{}).index(),
                     task.touch_ups.size(), session.view.touch_up_joint, name ? "=" + name->text : "") +
         play_rows_key(session, element, task);
}

}  // namespace crewfit
