#pragma once

#include "study/keys/read_fields.h"

// A study's "strategies" and "volumes", both ways.

namespace crewfit {

std::vector<Strategy> read_strategies(const JsonReader& in);
VolumeSpec read_volume(const JsonReader& in, std::set<std::string>& taken_names);

Json strategy_json(const Strategy& strategy);
Json volume_json(const VolumeSpec& volume);

/// Those that ship, then the study's own.
std::vector<Strategy> strategies_of(const Study& study);

}  // namespace crewfit
