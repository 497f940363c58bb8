#pragma once

#include "study/keys/read_fields.h"

// Saved cameras and measurements.
namespace crewfit {

ViewSpec read_view(const JsonReader& in, std::set<std::string>& taken_names);
MeasureSpec read_measure(const JsonReader& in, std::set<std::string>& taken_names);

}  // namespace crewfit
