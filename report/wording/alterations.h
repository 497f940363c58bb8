#pragma once

#include "core/io/json.h"
#include "kinematics/capture/take.h"

namespace crewfit {

/// A line for each reason that a capture was changed for, with the most that each part was. The take began at `start`.
std::vector<std::string> alteration_lines(std::span<const Alteration> alterations, double start, Units units);

/// Every one of them.
Json alterations_json(std::span<const Alteration> alterations, double start);

}  // namespace crewfit
