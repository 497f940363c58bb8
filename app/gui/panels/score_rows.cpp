#include "app/gui/panels/form_panel.h"
#include "report/wording/score_wording.h"
#include "study/edit/additions.h"

namespace crewfit {

void add_work_rows(Form& form, const Form::Get<MemberSpec&>& member) {
  form.heading("Work, for the scores");
  for (const Side side : both_sides)
    form.number(side == Side::left ? "Load, left hand" : "Load, right hand", Quantity::mass(),
                [member, side](Study& study) -> double& { return member(study).work.load[side]; })
        ->setToolTip("Besides whatever the tasks pick up");
  for (const auto& [label, figure] :
       {std::pair{"Held, seconds", &Work::held}, {"Times a minute", &Work::per_minute}, {"Hours", &Work::hours}})
    form.number(label, {}, [member, which = figure](Study& study) -> double& { return member(study).work.*which; });
  add_choice<Coupling>(form, "Coupling", coupling_names,
                       [member](Study& study) -> Coupling& { return member(study).work.coupling; });
  for (const auto& [label, flag] : {std::pair{"Shocks", &Work::has_shocks},
                                    {"Rapid changes", &Work::is_rapid},
                                    {"Arms supported", &Work::arms_are_supported}})
    form.flag(
        label, [member, which = flag](Study& study) { return member(study).work.*which; },
        [member, which = flag](Study& study, bool on) { member(study).work.*which = on; });
}

void add_score_rows(Form& form, const CheckSpec& now, const Form::Get<CheckSpec&>& check) {
  if (now.kind == CheckKind::comfort)
    add_choice<ComfortSource>(form, "Ranges", comfort_source_names,
                              [check](Study& study) -> ComfortSource& { return check(study).score.comfort.source; });
  else
    form.number(is_higher_better(now.kind) ? "At least" : "At most", {},
                [check](Study& study) -> double& { return check(study).score.limit; })
        ->setToolTip(QString::fromStdString(std::string(method_title(now.kind))));
  std::vector<std::string> tasks;
  for (const MemberSpec& member : form.session().study().crew)
    for (const TaskSpec& task : member.tasks)
      if (!task.name.empty() && std::ranges::count(tasks, task.name) == 0) tasks.push_back(task.name);
  if (!tasks.empty() && !now.score.reaches && now.kind != CheckKind::fatigue)
    add_name_choice(form, "Task", tasks, "all of them",
                    [check](Study& study) -> std::string& { return check(study).score.task; });
  if (needs_tasks(now.kind)) return;
  form.flag(
      "While reaching", [check](Study& study) { return check(study).score.reaches; },
      [check](Study& study, bool on) {
        const std::vector<std::string> sites = site_names(study);
        CheckSpec& changed = check(study);
        changed.score.reaches = on;
        changed.score.task.clear();
        changed.reach = sites.empty() ? TargetSpec(Vec3(0.5, 0, 1)) : Reference{sites[0]};
      });
}

}  // namespace crewfit
