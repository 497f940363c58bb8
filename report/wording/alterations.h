#pragma once

#include "core/io/json.h"
#include "kinematics/capture/performance.h"
#include "kinematics/capture/take.h"

namespace crewfit {

/// A line for each reason that a capture was altered, with each body part's largest change. `start` offsets times.
std::vector<std::string> alteration_lines(std::span<const Alteration> alterations, double start, Units units);

/// Every alteration, with its times offset by `start`.
Json alterations_json(std::span<const Alteration> alterations, double start);

/// A line for each marker that was fitted, and one that lists the rest.
std::vector<std::string> residual_lines(std::span<const MarkerResidual> markers, Units units);
Json residuals_json(std::span<const MarkerResidual> markers);

}  // namespace crewfit
