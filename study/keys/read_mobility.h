#pragma once

#include "study/keys/read_fields.h"

namespace crewfit {

/// From a crew member's "ranges" and "spine".
Mobility read_mobility(const JsonReader& member);

}  // namespace crewfit
