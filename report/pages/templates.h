#pragma once

#include "core/io/json.h"

namespace crewfit {

/// Fills a Mustache template of data/templates/, named as its file is, from the members of `values`. Every value is
/// escaped. A section is left out for null, false, empty text or an empty array. A key that an object lacks is taken
/// from the objects round it.
std::string render_template(std::string_view name, const Json& values);

}  // namespace crewfit
