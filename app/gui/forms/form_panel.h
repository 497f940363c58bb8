#pragma once

#include <QScrollArea>

#include "app/gui/forms/declared_rows.h"
#include "app/gui/session/actions.h"

namespace crewfit {

/// A scrolling form that is rebuilt only when its rows change, so that the field in use keeps the keyboard focus.
class FormPanel : public QScrollArea {
 public:
  /// The form is rebuilt whenever `layout_key` returns a different string.
  FormPanel(Session& session, std::function<std::string()> layout_key, std::function<Form*()> make_form);
};

/// The properties of the selected element, or of the study if nothing is selected.
QWidget* make_properties_panel(Session& session, const Actions& actions);

/// Joint sliders, pins and named postures, for the person who is shown.
QWidget* make_posture_panel(Session& session);

// The rows for each kind of element.
void add_object_rows(Form& form, const Element& element, const Actions& actions);
void add_seat_rows(Form& form, const Element& element);
void add_part_rows(Form& form, const Element& part);
void add_site_rows(Form& form, const Element& element, const Actions& actions);
void add_member_rows(Form& form, const Element& element, const Actions& actions);
void add_check_rows(Form& form, const Element& element);
void add_fit_rows(Form& form);
std::string fit_rows_key(const FitSpec& fit);
void add_task_rows(Form& form, const Element& element);
void add_reasoned_rows(Form& form, const Element& element, const TaskSpec& now, const Form::Get<TaskSpec&>& task);
void add_play_rows(Form& form, const Element& element, const TaskSpec& now, const Form::Get<TaskSpec&>& task);
std::string play_rows_key(const Session& session, const Element& element, const TaskSpec& task);
void add_smart_rows(Form& form, const Element& element);
void add_volume_rows(Form& form, const Element& element);
std::string volume_rows_key(const Session& session, const Element& element);
std::string task_rows_key(const Session& session, const Element& element);
std::string smart_rows_key(const ObjectSpec& object);

/// Buttons that add a hinge or a slide to an object, or to the selected parts of its mesh.
std::vector<std::pair<QString, std::function<void()>>> moving_part_buttons(Session& session, const Element& element);

/// Adds a button that makes the selected parts or objects an adjuster of the shown person's seat.
void add_adjuster_button(Form& form);

// Rows shared by several kinds of element.
void add_optional_number(Form& form, const std::string& label, Quantity quantity,
                         const Form::Get<std::optional<double>&>& value);
void add_parts_row(Form& form, const std::string& label, const Form::Get<std::vector<Reference>&>& parts);
void add_parts_row(Form& form, const std::string& label, const Form::Get<std::vector<Reference>>& get,
                   const Form::Set<std::vector<Reference>>& set);
/// A choice of a site or none. A target given as a world point shows as none until another choice is made.
void add_site_choice(Form& form, const std::string& label, const std::string& none,
                     const Form::Get<std::optional<TargetSpec>>& get, const Form::Set<std::optional<TargetSpec>>& set);
void add_holding_rows(Form& form, const Form::Get<HoldingSpec>& get, const Form::Set<HoldingSpec>& set);

// In these two, `none` is the label for no value. If it is empty, a value is required.
void add_name_choice(Form& form, const std::string& label, std::vector<std::string> names, const std::string& none,
                     const Form::Get<std::string&>& value);
void add_name_choice(Form& form, const std::string& label, std::vector<std::string> names, const std::string& none,
                     const Form::Get<std::string>& get, const Form::Set<std::string>& set);
void add_direction_row(Form& form, const std::string& label, const std::string& none,
                       const Form::Get<std::optional<Vec3>>& get, const Form::Set<std::optional<Vec3>>& set);

template <typename Enum>
void add_choice(Form& form, const std::string& label, std::span<const std::string_view> names,
                const Form::Get<Enum&>& value) {
  form.choice(
      label, options_from(names), [value](Study& study) { return index_of(value(study)); },
      [value](Study& study, std::size_t option) -> Status {
        value(study) = static_cast<Enum>(option);
        return Done{};
      });
}

/// The index of `name` in `names`, counting from 1; 0 if it is absent.
std::size_t one_based_index(const std::vector<std::string>& names, const std::string& name);

/// A choice of an optional enumeration, whose first option is none.
template <typename Enum>
void add_optional_choice(Form& form, const std::string& label, std::span<const std::string_view> names,
                         std::string_view none, const Form::Get<std::optional<Enum>&>& value) {
  form.choice(
      label, options_from(names, none),
      [value](Study& study) { return value(study) ? index_of(*value(study)) + 1 : 0; },
      [value](Study& study, std::size_t option) -> Status {
        value(study) = option == 0 ? std::nullopt : std::optional(static_cast<Enum>(option - 1));
        return Done{};
      });
}

}  // namespace crewfit
