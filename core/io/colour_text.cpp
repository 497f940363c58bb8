#include "core/io/colour_text.h"

#include <fmt/format.h>

#include <charconv>

namespace crewfit {

Colour read_colour(const JsonReader& in) {
  const std::string text = in.text();
  unsigned value = 0;
  const char* const end = text.data() + text.size();
  if (text.size() != 7 || text[0] != '#' || std::from_chars(text.data() + 1, end, value, 16).ptr != end)
    in.fail(R"(expected a colour such as "#3366cc")");
  const auto channel = [&](unsigned shift) { return static_cast<float>((value >> shift) & 0xFFU) / 255; };
  return {channel(16), channel(8), channel(0)};
}

std::string colour_text(const Colour& colour) {
  const auto byte = [](float channel) { return std::lround(channel * 255); };
  return fmt::format("#{:02x}{:02x}{:02x}", byte(colour.red), byte(colour.green), byte(colour.blue));
}

Json colour_schema() { return Json::object({{"type", "string"}, {"pattern", "^#[0-9a-fA-F]{6}$"}}); }

}  // namespace crewfit
