#pragma once

#include "study/keys/read_fields.h"

namespace crewfit {

NamedPosture read_named_posture(const JsonReader& in, std::set<std::string>& taken_names);

/// A crew member's "posture" and "pins".
void read_posing(const JsonReader& in, MemberSpec& member);

TouchUp read_touch_up(const JsonReader& in);

}  // namespace crewfit
