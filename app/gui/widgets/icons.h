#pragma once

#include <QIcon>
#include <optional>
#include <string_view>

#include "analysis/checks/reach_check.h"

namespace crewfit {

/// A line drawing in the theme's text colour, sharp at any size.
QIcon icon(std::string_view name);

QIcon badge_icon(Verdict verdict);

}  // namespace crewfit
