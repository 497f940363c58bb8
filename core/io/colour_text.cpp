#include "core/io/colour_text.h"

#include <fmt/format.h>

#include <charconv>

namespace crewfit {

std::optional<Colour> parse_colour(std::string_view text) {
  if (!text.starts_with('#') || (text.size() != 7 && text.size() != 9)) return std::nullopt;
  const std::string digits = std::string(text.substr(1)) + (text.size() == 7 ? "ff" : "");
  std::uint32_t value = 0;
  if (std::from_chars(digits.data(), digits.data() + 8, value, 16).ptr != digits.data() + 8) return std::nullopt;
  const auto channel = [&](unsigned shift) { return static_cast<float>((value >> shift) & 0xFFU) / 255; };
  return Colour{channel(24), channel(16), channel(8), channel(0)};
}

Colour read_colour(const JsonReader& in) {
  const std::string text = in.text();
  const std::optional<Colour> colour = parse_colour(text);
  if (!colour || text.size() != 7) in.fail(R"(expected a colour such as "#3366cc")");
  return colour.value_or(Colour{});
}

std::string colour_text(const Colour& colour) {
  const auto byte = [](float channel) { return std::lround(channel * 255); };
  return fmt::format("#{:02x}{:02x}{:02x}", byte(colour.red), byte(colour.green), byte(colour.blue));
}

Json colour_schema() { return Json::object({{"type", "string"}, {"pattern", "^#[0-9a-fA-F]{6}$"}}); }

}  // namespace crewfit
