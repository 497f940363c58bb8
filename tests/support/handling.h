#pragma once

#include <string>

#include "study/run/run_study.h"

namespace crewfit {

constexpr std::string_view plain_table = R"({"name": "table", "box": [0.8, 1.4, 0.04], "position": [0.68, 0, 0.83]})";
constexpr std::string_view pilot_seat = R"({"name": "seat", "use": "pilot_seat.object.json"})";

/// One of the library, named "it". `keys` has its place.
std::string from_library(std::string_view stem, std::string_view keys);

/// A person named "a" does the tasks. The objects follow one another in the study.
StudyRun handle(const std::vector<std::string_view>& objects, std::string_view tasks, std::string_view member = "");

const Reasoning& reasoning_of(const StudyRun& run, std::size_t task = 0);
FailureCause failure_cause_of(const StudyRun& run, std::size_t task = 0);

/// How far the thing named "it" is from where it started.
Transform place_of_it(const StudyRun& run, double time);

}  // namespace crewfit
