#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace crewfit {

/// Removes white space, no-break spaces included, from both ends.
std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> words(std::string_view text);

/// Parses the whole text as a finite number, whatever the locale.
std::optional<double> parse_number(std::string_view text);

/// Case-sensitive wildcard match: `*` stands for any run of characters and `?` for one.
bool matches_pattern(std::string_view pattern, std::string_view text);

/// Returns `; did you mean "nearest"?` for the candidate at the least edit distance; empty if there are none.
std::string suggestion(std::string_view wrong, std::span<const std::string> candidates);

/// Converts a text file's bytes from UTF-8, UTF-16 or Windows-1252 to UTF-8 with no byte-order mark.
std::string decode_text(std::string_view bytes);

/// Converts to UTF-8 from a named code page, such as "cp1251" or "shift_jis".
std::string decode_text(std::string_view bytes, const std::string& encoding);
bool is_an_encoding(const std::string& name);
bool is_unicode(std::string_view bytes);

/// The line, counted from 1, that holds this offset.
int line_at(std::string_view text, std::size_t offset);

/// Looks up an enumerator by its name in the enumeration's table of names.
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
