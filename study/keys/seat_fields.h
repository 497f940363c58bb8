#pragma once

#include "study/keys/read_fields.h"

namespace crewfit {

SeatSpec read_seat(const JsonReader& in);
Json seat_json(const SeatSpec& spec);

}  // namespace crewfit
