#include "app/gui/panels/form_panel.h"
#include "app/gui/view/session_view.h"
#include "report/wording/wording.h"
#include "study/edit/additions.h"

namespace crewfit {
namespace {

using CheckIn = Form::Get<CheckSpec&>;

void add_target_row(Form& form, const CheckSpec& now, const CheckIn& check) {
  if (now.zone > 0)
    form.note([zone = now.zone](Study&) { return "Each control of reach zone " + std::to_string(zone) + "."; });
  else if (std::holds_alternative<Vec3>(now.reach))
    form.point("Target", Quantity::length(),
               [check](Study& study) -> Vec3& { return std::get<Vec3>(check(study).reach); });
  else
    add_name_choice(form, "Target", site_names(form.session().study()), "",
                    [check](Study& study) -> std::string& { return std::get<Reference>(check(study).reach).text; });
}

void add_reach_rows(Form& form, const CheckIn& check) {
  add_optional_choice<LimbId>(form, "Limb", limb_names, "not stated (right)",
                              [check](Study& study) -> std::optional<LimbId>& { return check(study).limb; });
  add_optional_choice<Grip>(form, "Grip", grip_names, "the control's own",
                            [check](Study& study) -> std::optional<Grip>& { return check(study).grip; });
}

void add_sight_rows(Form& form, const CheckIn& check) {
  for (const auto& [label, term] :
       {std::pair{"With both eyes", &SightTerms::needs_both_eyes}, {"The head may turn", &SightTerms::head_may_turn}})
    form.flag(
        label, [check, which = term](Study& study) { return check(study).sight.*which; },
        [check, which = term](Study& study, bool on) { check(study).sight.*which = on; });
  form.number("Share in view", Quantity::share(), [check](Study& study) -> double& { return check(study).sight.share; })
      ->setToolTip("Of the part, at least");
  form.number("Angle to its face", Quantity::angle(),
              [check](Study& study) -> double& { return check(study).sight.angle; })
      ->setToolTip("At least");
  add_parts_row(form, "Mirror", [check](Study& study) -> std::vector<Reference>& { return check(study).mirror; });
}

void add_clearance_rows(Form& form, const CheckIn& check) {
  add_choice<BodyRegion>(form, "Region", body_region_names,
                         [check](Study& study) -> BodyRegion& { return check(study).clearance.region; });
  form.number("By", Quantity::length(), [check](Study& study) -> double& { return check(study).clearance.by; });
  add_parts_row(form, "Only from", [check](Study& study) -> std::vector<Reference>& { return check(study).only; });
  add_parts_row(form, "Except", [check](Study& study) -> std::vector<Reference>& { return check(study).but; });
  form.point("Sweep", Quantity::length(), [check](Study& study) -> Vec3& { return check(study).clearance.sweep; });
  form.flag(
      "Moving parts move", [check](Study& study) { return check(study).clearance.through_travel; },
      [check](Study& study, bool on) { check(study).clearance.through_travel = on; });
}

void add_hold_rows(Form& form, const CheckIn& check) {
  form.heading("Holding, instead of the working posture");
  add_holding_rows(
      form, [check](Study& study) { return check(study).holding.value_or(HoldingSpec{}); },
      [check](Study& study, const HoldingSpec& holding) {
        check(study).holding = holding == HoldingSpec{} ? std::nullopt : std::optional(holding);
      });
}

void add_restraint_rows(Form& form, const CheckIn& check) {
  add_optional_choice<Harness>(
      form, "Harness", harness_names, "the person's own",
      [check](Study& study) -> std::optional<Harness>& { return check(study).conditions.harness; });
  form.flag(
      "The shoulder may stretch", [check](Study& study) { return check(study).conditions.may_stretch; },
      [check](Study& study, bool on) { check(study).conditions.may_stretch = on; });
  add_optional_site(
      form, "While seeing", "nothing", [check](Study& study) { return check(study).seeing; },
      [check](Study& study, const std::optional<TargetSpec>& site) { check(study).seeing = site; });
}

void add_seating_rows(Form& form, const CheckIn& check) {
  add_optional_choice<SittingPosture>(
      form, "Sitting", sitting_names, "as the person does",
      [check](Study& study) -> std::optional<SittingPosture>& { return check(study).conditions.sitting; });
  form.flag(
      "Primary", [check](Study& study) { return check(study).conditions.is_primary; },
      [check](Study& study, bool on) { check(study).conditions.is_primary = on; },
      "The seat is set for primary checks before the rest.");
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
  if (is_scored(now.kind)) add_score_rows(form, now, check);
  if (has_target(now.kind) || now.score.reaches) add_target_row(form, now, check);
  if (now.kind == CheckKind::reach || now.score.reaches) add_reach_rows(form, check);
  if (now.kind == CheckKind::reach) add_restraint_rows(form, check);
  if (now.kind == CheckKind::see) add_sight_rows(form, check);
  if (now.kind == CheckKind::clear) add_clearance_rows(form, check);
  if (now.kind == CheckKind::over_nose)
    form.number("Down to", Quantity::angle(), [check](Study& study) -> double& { return check(study).sight.angle; });
  if (!needs_tasks(now.kind)) add_seating_rows(form, check);
  add_who_rows(form, element, check);
  if (!needs_tasks(now.kind)) add_hold_rows(form, check);
}

}  // namespace crewfit
