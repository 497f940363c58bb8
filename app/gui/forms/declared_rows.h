#pragma once

#include "app/gui/widgets/form.h"
#include "study/keys/declarations.h"

namespace crewfit {

/// Adds a row for each labelled key. `fields_in` lists them for any copy of the study.
void add_field_rows(Form& form, const Form::Get<std::vector<FormField>>& fields_in);

/// The same, for the keys that `declare` binds to one value of the study.
template <typename Get, typename Declare>
void add_declared_rows(Form& form, const Get& value, Declare declare) {
  add_field_rows(form, [=](Study& study) { return Keys::fields(keys_of(value(study), declare)); });
}

/// Changes whenever those rows would have to.
std::string field_rows_key(const std::vector<FormField>& fields);

}  // namespace crewfit
