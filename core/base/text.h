#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace crewfit {

/// Without white space, no-break spaces included, at either end.
std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> words(std::string_view text);

/// A finite number that fills the whole text, whatever the locale.
std::optional<double> parse_number(std::string_view text);

/// `*` stands for any run of characters and `?` for one. Letter case counts.
bool matches_pattern(std::string_view pattern, std::string_view text);

/// `; did you mean "nearest"?`, or nothing if there are no candidates.
std::string suggestion(std::string_view wrong, std::span<const std::string> candidates);

/// UTF-8 from the bytes of a text file in UTF-8, UTF-16 or Windows-1252, with no byte-order mark.
std::string decode_text(std::string_view bytes);

/// The same from a code page, by any of its usual names, such as "cp1251" or "shift_jis".
std::string decode_text(std::string_view bytes, const std::string& encoding);
bool is_an_encoding(const std::string& name);
bool is_unicode(std::string_view bytes);

/// The line, counted from 1, that holds this offset.
int line_at(std::string_view text, std::size_t offset);

/// Where `name` stands in a table of an enumeration's names.
template <typename Enum>
std::optional<Enum> enum_named(std::span<const std::string_view> names, std::string_view name) {
  for (std::size_t i = 0; i < names.size(); ++i)
    if (names[i] == name) return static_cast<Enum>(i);
  return std::nullopt;
}

/// Gives "left upper arm" for "left_upper_arm".
std::string spaced(std::string_view name);

/// Whether the word is in a list of words with spaces between them.
bool is_one_of(std::string_view word, std::string_view list);

}  // namespace crewfit
