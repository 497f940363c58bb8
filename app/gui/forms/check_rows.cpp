#include "analysis/checks/opening.h"
#include "app/gui/forms/form_panel.h"
#include "app/gui/view/session_view.h"
#include "report/wording/wording.h"
#include "study/edit/additions.h"

namespace crewfit {
namespace {

using CheckIn = Form::Get<CheckSpec&>;

/// What a score is of: a task, a reach, or else the working posture or all the tasks.
void add_scored_rows(Form& form, const CheckSpec& now, const CheckIn& check) {
  std::vector<std::string> tasks;
  for (const MemberSpec& member : form.session().study().crew)
    for (const TaskSpec& task : member.tasks)
      if (!task.name.empty() && std::ranges::count(tasks, task.name) == 0) tasks.push_back(task.name);
  if (!tasks.empty() && !now.score.reaches && now.kind->method != ScoreMethod::fatigue)
    add_name_choice(form, "Task", tasks, "all of them",
                    [check](Study& study) -> std::string& { return check(study).score.task; });
  if (now.kind->method == ScoreMethod::niosh)
    form.flag(
        "A lift by its two ends", [check](Study& study) { return !check(study).lifts.empty(); },
        [check](Study& study, bool on) {
          CheckSpec& changed = check(study);
          changed.score.task.clear();
          changed.lifts.assign(on ? 1 : 0, {Vec3(0.4, 0, 0.3), Vec3(0.4, 0, 1.0), 10.0});
        });
  if (needs_tasks(*now.kind->method)) return;
  form.flag(
      "While reaching", [check](Study& study) { return check(study).score.reaches; },
      [check](Study& study, bool on) {
        const std::vector<std::string> sites = site_names(study);
        CheckSpec& changed = check(study);
        changed.score.reaches = on;
        changed.score.task.clear();
        changed.target = sites.empty() ? TargetSpec(Vec3(0.5, 0, 1)) : Reference{sites[0]};
      });
}

void add_hold_rows(Form& form, const CheckIn& check) {
  form.heading("Holding, instead of the working posture");
  add_holding_rows(
      form, [check](Study& study) { return check(study).holding.value_or(HoldingSpec{}); },
      [check](Study& study, const HoldingSpec& holding) {
        check(study).holding = holding == HoldingSpec{} ? std::nullopt : std::optional(holding);
      });
}

void add_who_rows(Form& form, const Element& element, const CheckIn& check) {
  form.heading("Who");
  for (const std::string& name : names_of(form.session().study().crew)) {
    const auto is_checked = [check, name](Study& study) {
      return check(study).who.empty() || std::ranges::count(check(study).who, name, &Reference::text) > 0;
    };
    form.flag(name, is_checked, [check, element, name](Study& study, bool on) {
      if (on)
        check(study).who.push_back({name});
      else
        remove_from_check(study, element.index, name);
    });
  }
}

}  // namespace

void add_check_rows(Form& form, const Element& element) {
  Session& session = form.session();
  const CheckIn check = [element](Study& study) -> CheckSpec& { return study.checks[element.index]; };
  form.note([&session](Study&) -> std::string {
    const std::optional<std::size_t> shown = shown_check(session);
    if (!shown) return "";
    const CheckResult& result = session.run().assessment.results[*shown];
    const std::string cause = cause_text(session.run().world(), result, session.view.units);
    const std::string detail = detail_text(session.run().world(), result, session.view.units);
    return session.view.person + ": " + margin_text(result, session.view.units) + (cause.empty() ? "" : ", " + cause) +
           (detail.empty() ? "" : "\n" + detail);
  });
  const CheckSpec& now = session.study().checks[element.index];
  if (!now.shared_from.empty()) {
    form.note([file = now.shared_from](Study&) {
      return "This check is shared between studies. To change it, edit " + file + ".";
    });
    return;
  }
  if (now.zone > 0)
    form.note([zone = now.zone](Study&) { return "Each control of reach zone " + std::to_string(zone) + "."; });
  add_declared_rows(form, check, check_keys);
  if (now.kind == &reach_kind)
    form.flag(
        "Find the least opening",
        [check](Study& study) { return std::as_const(check(study)).terms.as<OpeningTerms>().opening.has_value(); },
        [check](Study& study, bool on) {
          check(study).terms = {};
          if (on) check(study).terms.as<OpeningTerms>().opening = Opening{{0.5, 0, 1}, 0.3, 0.3};
        });
  if (now.kind->method) add_scored_rows(form, now, check);
  add_who_rows(form, element, check);
  if (!now.kind->method || !needs_tasks(*now.kind->method)) add_hold_rows(form, check);
}

}  // namespace crewfit
