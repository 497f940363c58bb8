#pragma once

#include "core/io/json.h"

namespace crewfit {

/// Puts `value` where the pointer (RFC 6901) leads, and returns what was there. An object that lacks the last key gains
/// it, and null is returned. Any other pointer to nothing gives an error that suggests the nearest one.
Result<Json> replace_at(Json& document, std::string_view pointer, Json value);

}  // namespace crewfit
