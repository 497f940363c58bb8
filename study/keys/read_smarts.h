#pragma once

#include "core/io/json_reader.h"
#include "study/document/study.h"

namespace crewfit {

constexpr std::array<std::string_view, 11> smart_keys{"category",     "mass",         "centre_of_mass", "friction",
                                                      "crushes_at",   "moving_parts", "variables",      "state",
                                                      "interactions", "states",       "outlines"};

constexpr std::size_t moving_part_limit = 1000;
constexpr std::size_t state_limit = 200;

/// Over whatever the object has already, whose sites must have been read. It is then checked as a whole.
void read_smarts(const JsonReader& in, ObjectSpec& object);

}  // namespace crewfit
