#include "app/gui/forms/declared_rows.h"

#include <cmath>

#include "app/gui/forms/form_panel.h"
#include "app/render/qt_support.h"
#include "study/edit/additions.h"

namespace crewfit {
namespace {

/// Makes the row for one field, by the type of its value.
class FieldRow {
 public:
  FieldRow(Form& form, const FormField& field, Form::Get<std::vector<FormField>> fields_in)
      : form_(form), field_(field), fields_in_(std::move(fields_in)) {}

  void operator()(Slot<bool> /*now*/) const {
    form_.flag(
        field_.label, [get = getter<bool>()](Study& study) { return get(study).value_or(false); }, setter<bool>(),
        to_qt(field_.tip));
  }

  void operator()(Slot<double> now) const {
    form_
        .number(
            field_.label, now.is_optional() ? quantity().or_empty() : quantity(),
            [get = getter<double>()](Study& study) { return get(study).value_or(std::nan("")); },
            [set = setter<double>()](Study& study, double typed) {
              set(study, std::isnan(typed) ? std::nullopt : std::optional(typed));
            })
        ->setToolTip(to_qt(field_.tip));
  }

  void operator()(const IntegerSlot& now) const {
    const auto get = [slot = finder<IntegerSlot>()](Study& study) {
      return slot(study) ? slot(study)->value : std::nullopt;
    };
    const auto set = [slot = finder<IntegerSlot>()](Study& study, std::optional<std::uint64_t> value) {
      if (const std::optional<IntegerSlot> found = slot(study)) found->set(value);
    };
    if (field_.options.empty()) {
      form_.number(
          field_.label, {}, [get](Study& study) { return static_cast<double>(get(study).value_or(0)); },
          [set](Study& study, double typed) {
            set(study, static_cast<std::uint64_t>(std::clamp(std::round(typed), 0.0, 1e16)));
          });
      return;
    }
    const std::size_t first = now.is_optional ? 1 : 0;
    form_.choice(
        field_.label,
        options_from(std::vector<std::string_view>(field_.options.begin(), field_.options.end()), field_.none),
        [=](Study& study) { return get(study) ? *get(study) + first : 0; },
        [=](Study& study, std::size_t option) -> Status {
          set(study, option < first ? std::nullopt : std::optional(option - first));
          return Done{};
        });
  }

  void operator()(Slot<std::string> /*now*/) const {
    const auto get = [get = getter<std::string>()](Study& study) { return get(study).value_or(""); };
    if (!field_.options.empty())
      add_name_choice(form_, field_.label, field_.options, field_.none, get, setter<std::string>());
    else
      form_.text(field_.label, get,
                 [&session = form_.session(), label = field_.label, set = setter<std::string>()](
                     const std::string& text) { session.edit(label, [&](Study& study) { set(study, text); }); });
  }

  void operator()(Slot<Vec3> /*now*/) const {
    if (field_.unit == FormField::Unit::direction)
      add_direction_row(form_, field_.label, field_.none, getter<Vec3>(), setter<Vec3>());
    else
      add_point(getter<Vec3>(), setter<Vec3>());
  }

  void operator()(Slot<Range> /*now*/) const {
    for (const auto& [word, end] : {std::pair{" from", &Range::low}, {" to", &Range::high}})
      form_.number(
          field_.label + word, quantity(),
          [get = getter<Range>(), which = end](Study& study) { return get(study).value_or(Range{}).*which; },
          [get = getter<Range>(), set = setter<Range>(), which = end](Study& study, double typed) {
            Range range = get(study).value_or(Range{});
            range.*which = typed;
            set(study, range);
          });
  }

  void operator()(Slot<TargetSpec> now) const {
    const auto get = getter<TargetSpec>();
    const auto set = setter<TargetSpec>();
    if (now.is_optional() || std::holds_alternative<Reference>(*now.get())) {
      add_site_choice(form_, field_.label, field_.none, get, set);
      return;
    }
    add_point(
        [get](Study& study) -> std::optional<Vec3> {
          TargetSpec target = get(study).value_or(Reference{});
          return std::holds_alternative<Vec3>(target) ? std::optional(std::get<Vec3>(target)) : std::nullopt;
        },
        [set](Study& study, const std::optional<Vec3>& point) { set(study, *point); });
  }

  void operator()(Slot<std::vector<Reference>> /*now*/) const {
    using Names = std::vector<Reference>;
    add_parts_row(
        form_, field_.label, [get = getter<Names>()](Study& study) { return get(study).value_or(Names{}); },
        setter<Names>());
  }

  void operator()(const JsonSlot& /*now*/) const {
    const auto slot = finder<JsonSlot>();
    form_.text(
        field_.label,
        [slot](Study& study) { return to_qt(slot(study).value_or(JsonSlot{}).text).simplified().toStdString(); },
        [&session = form_.session(), label = field_.label, slot](const std::string& text) {
          session.try_edit(label, [&](Study& study) {
            const std::optional<JsonSlot> found = slot(study);
            return found ? found->set(text) : Done{};
          });
        });
  }

 private:
  /// An edit may have removed the field before the form is made again.
  template <typename Value>
  Form::Get<std::optional<Value>> finder() const {
    return [fields_in = fields_in_, label = field_.label](Study& study) -> std::optional<Value> {
      for (const FormField& field : fields_in(study))
        if (field.label == label && std::holds_alternative<Value>(field.value)) return std::get<Value>(field.value);
      return std::nullopt;
    };
  }

  template <typename T>
  Form::Get<std::optional<T>> getter() const {
    return [slot = finder<Slot<T>>()](Study& study) {
      const std::optional<Slot<T>> found = slot(study);
      return found && found->get() ? std::optional(*found->get()) : std::nullopt;
    };
  }

  template <typename T>
  Form::Set<std::optional<T>> setter() const {
    return [slot = finder<Slot<T>>()](Study& study, const std::optional<T>& value) {
      if (const std::optional<Slot<T>> found = slot(study)) found->set(value);
    };
  }

  Quantity quantity() const {
    return std::array{Quantity{}, Quantity::length(), Quantity::angle(), Quantity::share(),
                      Quantity{}}[index_of(field_.unit)];
  }

  void add_point(const Form::Get<std::optional<Vec3>>& get, const Form::Set<std::optional<Vec3>>& set) const {
    form_.point(
        field_.label, Quantity::length(),
        [get](Study& study, Eigen::Index axis) { return get(study).value_or(Vec3::Zero())[axis]; },
        [get, set](Study& study, Eigen::Index axis, double typed) {
          Vec3 point = get(study).value_or(Vec3::Zero());
          point[axis] = typed;
          set(study, point);
        });
  }

  Form& form_;
  const FormField& field_;
  Form::Get<std::vector<FormField>> fields_in_;
};

}  // namespace

void add_field_rows(Form& form, const Form::Get<std::vector<FormField>>& fields_in) {
  Study copy = form.session().study();
  for (const FormField& field : fields_in(copy)) std::visit(FieldRow(form, field, fields_in), field.value);
}

std::string field_rows_key(const std::vector<FormField>& fields) {
  std::string key;
  for (const FormField& field : fields) {
    const auto* const target = std::get_if<Slot<TargetSpec>>(&field.value);
    key += "\n" + field.label + (target && target->get() ? std::to_string(target->get()->index()) : "");
  }
  return key;
}

}  // namespace crewfit
