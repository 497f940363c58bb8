#pragma once

#include "study/keys/read_fields.h"

namespace crewfit {

MemberSpec read_member(const JsonReader& in, std::set<std::string>& taken_names);

}  // namespace crewfit
