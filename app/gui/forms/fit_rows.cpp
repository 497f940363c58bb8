#include <fmt/format.h>

#include "app/gui/forms/form_panel.h"
#include "app/render/qt_support.h"
#include "report/wording/dimension_titles.h"
#include "study/edit/additions.h"
#include "study/edit/fit_edits.h"

namespace crewfit {
namespace {

/// Adds the field for one bound of a filter. The field is empty if that side is unbounded.
void add_filter_end(Form& form, std::size_t index, const std::string& words, double Range::* end) {
  const std::size_t dimension = form.session().study().fit.filters[index].dimension;
  const double open = unfiltered_range(dimension).*end;
  const auto value = [index, end](Study& study) -> double& { return study.fit.filters[index].range.*end; };
  NumberField* const field = form.number(
      words, (is_weight(dimension) ? Quantity::mass() : Quantity::length()).or_empty(),
      [=](Study& study) { return value(study) == open ? std::nan("") : value(study); },
      [=](Study& study, double typed) { value(study) = std::isnan(typed) ? open : typed; });
  field->setPlaceholderText("any");
}

void add_filter_rows(Form& form) {
  Session& session = form.session();
  form.choice(
      "Add a filter", options_from(dimension_titles, "choose a dimension"), [](Study&) { return 0; },
      [](Study& study, std::size_t option) -> Status {
        if (option > 0) add_filter(study.fit, option - 1);
        return Done{};
      });
  for (std::size_t i = 0; i < session.study().fit.filters.size(); ++i) {
    const std::size_t dimension = session.study().fit.filters[i].dimension;
    form.heading(to_qt(fmt::format("Only with {}", dimension_titles[dimension])));
    add_filter_end(form, i, "At least", &Range::low);
    add_filter_end(form, i, "At most", &Range::high);
    form.buttons({{"Remove the filter", [&session, dimension] {
                     session.edit("Remove a filter", [&](Study& study) {
                       std::erase_if(study.fit.filters,
                                     [&](const FitSpec::Filter& one) { return one.dimension == dimension; });
                     });
                   }}});
  }
}

void add_change_rows(Form& form, std::size_t index) {
  Session& session = form.session();
  const ChangeSpec& now = session.study().fit.changes[index];
  const auto change = [index](Study& study) -> ChangeSpec& { return study.fit.changes[index]; };
  form.heading(to_qt("A fix may: " + now.name));
  if (!now.on.empty())
    form.number("Spacing", Quantity::length(), [change](Study& study) -> double& { return change(study).spacing; })
        ->setToolTip("The gap to keep from all else on the surface");
  if (!now.move.empty() && now.on.empty() && now.off.empty())
    form.number(
        "Backwards by", Quantity::length(), [change](Study& study) { return 0.0 - change(study).range.low; },
        [change](Study& study, double by) { change(study).range.low = 0.0 - by; });
  form.number("By up to", Quantity::length(), [change](Study& study) -> double& { return change(study).range.high; });
  form.number("Cost", {}, [change](Study& study) -> double& { return change(study).cost; })
      ->setToolTip("Of each millimetre, against the other changes");
  form.buttons({{"Remove the change", [&session, name = now.name] {
                   session.edit("Remove a change", [&](Study& study) {
                     std::erase_if(study.fit.changes, [&](const ChangeSpec& one) { return one.name == name; });
                   });
                 }}});
}

}  // namespace

void add_fit_rows(Form& form) {
  form.heading("Fit trial");
  form.number(
          "Sample", {}, [](Study& study) { return static_cast<double>(study.fit.sample); },
          [](Study& study, double count) {
            study.fit.sample = static_cast<std::size_t>(std::clamp(count, 0.0, 1e9));
            if (study.fit.sample > 0) study.fit.surveys.clear();
          })
      ->setToolTip("Synthetic people, instead of surveys");
  add_declared_rows(form, [](Study& study) -> FitSpec& { return study.fit; }, fit_keys);
  add_parts_row(form, "Requirements", [](Study& study) -> std::vector<Reference>& { return study.requirements; });
  add_filter_rows(form);
  for (std::size_t i = 0; i < form.session().study().fit.changes.size(); ++i) add_change_rows(form, i);
}

std::string fit_rows_key(const FitSpec& fit) {
  std::string key;
  for (const FitSpec::Filter& filter : fit.filters) key += fmt::format(" {}", filter.dimension);
  for (const ChangeSpec& change : fit.changes)
    key += fmt::format("\n{} {} {} {}", change.name, change.move.empty(), change.on.empty(), change.off.empty());
  return key;
}

}  // namespace crewfit
