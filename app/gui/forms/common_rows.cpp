#include <fmt/format.h>
#include <cmath>

#include "app/gui/forms/form_panel.h"
#include "core/base/text.h"
#include "study/edit/additions.h"

namespace crewfit {

void add_optional_number(Form& form, const std::string& label, Quantity quantity,
                         const Form::Get<std::optional<double>&>& value) {
  form.number(
      label, quantity.or_empty(), [value](Study& study) { return value(study).value_or(std::nan("")); },
      [value](Study& study, double typed) { value(study) = std::isnan(typed) ? std::nullopt : std::optional(typed); });
}

void add_name_choice(Form& form, const std::string& label, std::vector<std::string> names, const std::string& none,
                     const Form::Get<std::string&>& value) {
  add_name_choice(form, label, std::move(names), none, value,
                  [value](Study& study, const std::string& name) { value(study) = name; });
}

void add_name_choice(Form& form, const std::string& label, std::vector<std::string> names, const std::string& none,
                     const Form::Get<std::string>& get, const Form::Set<std::string>& set) {
  std::vector<std::string> options = names;
  if (!none.empty()) {
    options.insert(options.begin(), none);
    names.insert(names.begin(), "");
  }
  form.choice(
      label, options, [=](Study& study) { return one_based_index(names, get(study)) - 1; },
      [=](Study& study, std::size_t option) -> Status {
        set(study, names[option]);
        return Done{};
      });
}

void add_site_choice(Form& form, const std::string& label, const std::string& none,
                     const Form::Get<std::optional<TargetSpec>>& get, const Form::Set<std::optional<TargetSpec>>& set) {
  add_name_choice(
      form, label, site_names(form.session().study()), none,
      [get](Study& study) {
        const std::optional<TargetSpec> target = get(study);
        const Reference* const site = target ? std::get_if<Reference>(&*target) : nullptr;
        return site ? site->text : "";
      },
      [set](Study& study, const std::string& site) {
        set(study, site.empty() ? std::nullopt : std::optional<TargetSpec>(Reference{site}));
      });
}

void add_holding_rows(Form& form, const Form::Get<HoldingSpec>& get, const Form::Set<HoldingSpec>& set) {
  for (std::size_t limb = 0; limb < limb_names.size(); ++limb)
    add_site_choice(
        form, std::array{"Left hand", "Right hand", "Left foot", "Right foot"}[limb], "no control",
        [=](Study& study) { return get(study)[limb]; },
        [=](Study& study, const std::optional<TargetSpec>& site) {
          HoldingSpec holding = get(study);
          holding[limb] = site;
          set(study, holding);
        });
}

void add_parts_row(Form& form, const std::string& label, const Form::Get<std::vector<Reference>&>& parts) {
  add_parts_row(form, label, parts,
                [parts](Study& study, const std::vector<Reference>& typed) { parts(study) = typed; });
}

void add_parts_row(Form& form, const std::string& label, const Form::Get<std::vector<Reference>>& get,
                   const Form::Set<std::vector<Reference>>& set) {
  const auto parts_text = [get](Study& study) {
    std::string text;
    for (const Reference& part : get(study)) text += (text.empty() ? "" : "; ") + part.text;
    return text;
  };
  form.text(label, parts_text, [&session = form.session(), set](const std::string& text) {
    std::vector<Reference> parts;
    for (const std::string_view name : split(text, ';'))
      if (!trimmed(name).empty()) parts.push_back({std::string(trimmed(name))});
    session.edit("Parts", [&](Study& study) { set(study, parts); });
  });
}

void add_direction_row(Form& form, const std::string& label, const std::string& none,
                       const Form::Get<std::optional<Vec3>>& get, const Form::Set<std::optional<Vec3>>& set) {
  const auto text_of_direction = [get, none](Study& study) {
    const std::optional<Vec3> way = get(study);
    return way ? fmt::format("{:.3g} {:.3g} {:.3g}", way->x() + 0.0, way->y() + 0.0, way->z() + 0.0) : none;
  };
  form.text(label, text_of_direction, [&session = form.session(), label, none, set](std::string text) {
    std::ranges::replace(text, ',', ' ');
    std::vector<double> numbers;
    for (const std::string_view word : split(text, ' '))
      if (!word.empty()) numbers.push_back(parse_number(word).value_or(std::nan("")));
    session.try_edit(label, [&](Study& study) -> Status {
      const bool is_none = !none.empty() && (numbers.empty() || trimmed(text) == none);
      const Vec3 way = numbers.size() == 3 ? Vec3(numbers.data()) : Vec3::Zero();
      if (!is_none && (!way.allFinite() || way.isZero()))
        return Error{.what = "a direction is three numbers, like 0 0 1"};
      set(study, is_none ? std::nullopt : std::optional(way.normalized()));
      return Done{};
    });
  });
}

}  // namespace crewfit
