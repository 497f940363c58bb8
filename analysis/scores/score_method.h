#pragma once

#include <array>
#include <string>

#include "core/geometry/transform.h"

namespace crewfit {

/// An ergonomic assessment method.
enum class ScoreMethod : std::uint8_t { rula, reba, owas, niosh, back, strength, endurance, fatigue, comfort, time };
constexpr std::array<std::string_view, 10> method_names{"rula",     "reba",      "owas",    "niosh",   "back",
                                                        "strength", "endurance", "fatigue", "comfort", "time"};
inline constexpr std::array all_methods{
    ScoreMethod::rula,     ScoreMethod::reba,      ScoreMethod::owas,    ScoreMethod::niosh,   ScoreMethod::back,
    ScoreMethod::strength, ScoreMethod::endurance, ScoreMethod::fatigue, ScoreMethod::comfort, ScoreMethod::time};

constexpr bool needs_tasks(ScoreMethod method) { return method == ScoreMethod::niosh || method == ScoreMethod::time; }

/// The limits that a check may state, in the method's unit, and the one that a new check starts with.
Range allowed_limits(ScoreMethod method);
double usual_limit(ScoreMethod method);

/// "RULA", "Low-back compression".
std::string_view method_title(ScoreMethod method);
/// Empty for a plain score or index.
std::string_view method_unit(ScoreMethod method);

/// "5", "2,850 N", "82%". With `is_change`, it has its sign.
std::string value_text(ScoreMethod method, double value, bool is_change = false);

/// The method's action level for a value: "change soon".
std::string_view level_text(ScoreMethod method, double value);

/// The method's four action levels, from green to red.
const std::array<std::string_view, 4>& level_names(ScoreMethod method);

}  // namespace crewfit
