#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/gui/forms/form_panel.h"
#include "app/gui/view/session_view.h"
#include "core/base/text.h"
#include "report/wording/wording.h"
#include "study/edit/additions.h"

namespace crewfit {
namespace {

using TaskIn = Form::Get<TaskSpec&>;

void add_stops_row(Form& form, const TaskIn& task) {
  const auto stops_text = [task](Study& study) {
    std::string text;
    for (const Stop& stop : task(study).settings.stops)
      text += std::visit([&](const auto& one) { return fmt::format("{}{}", text.empty() ? "" : "; ", one); }, stop);
    return text;
  };
  form.text("To", stops_text, [&session = form.session(), task](const std::string& text) {
    session.edit("To", [&](Study& study) {
      std::vector<Stop>& stops = task(study).settings.stops;
      stops.clear();
      for (const std::string_view word : split(text, ';')) {
        const std::optional<double> share = parse_number(trimmed(word));
        if (!trimmed(word).empty()) stops.push_back(share ? Stop(*share) : Stop(std::string(trimmed(word))));
      }
    });
  });
}

void add_destination_row(Form& form, const TaskSpec& now, const TaskIn& task) {
  if (now.destination && std::holds_alternative<Vec3>(*now.destination)) {
    form.point("To", Quantity::length(),
               [task](Study& study) -> Vec3& { return std::get<Vec3>(*task(study).destination); });
    return;
  }
  const Study& study = form.session().study();
  std::vector<std::string> names = now.verb == Verb::hand_over ? names_of(study.crew) : site_names(study);
  if (now.verb == Verb::put_down || now.verb == Verb::move)
    std::ranges::copy(names_of(study.objects), std::back_inserter(names));
  if (now.verb == Verb::put_down) names.emplace_back("where it came from");
  form.choice(
      "To", names,
      [=](Study& edited) {
        const std::optional<TargetSpec>& to = task(edited).destination;
        return to ? one_based_index(names, std::get<Reference>(*to).text) - 1 : names.size() - 1;
      },
      [=, may_go_back = now.verb == Verb::put_down](Study& edited, std::size_t option) -> Status {
        task(edited).destination = Reference{names[option]};
        if (may_go_back && option + 1 == names.size()) task(edited).destination.reset();
        return Done{};
      });
}

void add_taking_rows(Form& form, const TaskSpec& now, const TaskIn& task) {
  if (const ObjectSpec* const object = find_named(form.session().study().objects, std::get<Reference>(now.target).text))
    add_name_choice(form, "Site", names_of(object->sites), "the best",
                    [task](Study& study) -> std::string& { return task(study).settings.site; });
  form.flag(
      "With both hands", [task](Study& study) { return task(study).settings.uses_both_hands; },
      [task](Study& study, bool on) {
        TaskSettings& settings = task(study).settings;
        settings.uses_both_hands = on;
        settings.site = settings.grasp = "";
        task(study).limb.reset();
      });
}

}  // namespace

void add_reasoned_rows(Form& form, const Element& element, const TaskSpec& now, const TaskIn& task) {
  form.note([&session = form.session(), element](Study&) -> std::string {
    if (outcome_of(session, element) == nullptr) return "";
    return fmt::format(
        "{}",
        fmt::join(reasoning_lines(session.run(), *session.shown_member(), element.index, session.view.units), "\n"));
  });
  std::vector<std::string> names = names_of(form.session().study().objects);
  if (works_parts(now.verb)) std::ranges::copy(site_names(form.session().study()), std::back_inserter(names));
  add_name_choice(form, "Object", names, "",
                  [task](Study& study) -> std::string& { return std::get<Reference>(task(study).target).text; });
  if (works_parts(now.verb))
    add_stops_row(form, task);
  else if (now.verb >= Verb::carry)
    add_destination_row(form, now, task);
  if (now.verb != Verb::put_down && !works_parts(now.verb)) add_taking_rows(form, now, task);
}

}  // namespace crewfit
