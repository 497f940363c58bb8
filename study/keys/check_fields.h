#pragma once

#include "study/keys/read_fields.h"

namespace crewfit {

CheckSpec read_check(const JsonReader& in);
Json check_json(const CheckSpec& check);

}  // namespace crewfit
