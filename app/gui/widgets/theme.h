#pragma once

namespace crewfit {

/// For the whole application. Labels take their look from a "role" property: heading, quiet, warning or title.
void apply_theme(bool is_dark);

}  // namespace crewfit
