#pragma once

#include "core/geometry/mesh.h"
#include "core/io/json_reader.h"

namespace crewfit {

/// Parses "#RRGGBB" or "#RRGGBBAA".
std::optional<Colour> parse_colour(std::string_view text);

// Colours are written as "#3366cc".
Colour read_colour(const JsonReader& in);
std::string colour_text(const Colour& colour);
Json colour_schema();

}  // namespace crewfit
