#pragma once

#include "core/io/json.h"

// JSON Schemas, for editors. They know every key and the form of its value. Which keys go together, and what names
// refer to, is left to the readers.

namespace crewfit {

Json study_schema();
Json smart_object_schema();
Json requirements_schema();

}  // namespace crewfit
