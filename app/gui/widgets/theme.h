#pragma once

namespace crewfit {

/// Styles the whole application. A label's look comes from its "role" property: heading, quiet, warning or title.
void apply_theme(bool is_dark);

}  // namespace crewfit
