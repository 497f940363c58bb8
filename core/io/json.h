#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/result.h"

namespace crewfit {

/// A JSON value that keeps its keys in order and remembers its line, so that errors can point at it.
struct Json {
  enum class Kind : std::uint8_t { null, boolean, number, text, array, object };

  Json() = default;
  Json(bool value) : kind(Kind::boolean), number(value ? 1.0 : 0.0) {}
  Json(double value) : kind(Kind::number), number(value) {}
  Json(int value) : Json(static_cast<double>(value)) {}
  Json(std::size_t value) : Json(static_cast<double>(value)) {}
  Json(std::string value) : kind(Kind::text), text(std::move(value)) {}
  Json(std::string_view value) : Json(std::string(value)) {}
  Json(const char* value) : Json(std::string(value)) {}

  static Json array(std::vector<Json> values = {});
  static Json object(std::initializer_list<std::pair<std::string_view, Json>> members = {});

  /// An array of whatever `convert` makes of each element.
  template <typename List, typename Convert>
  static Json array_of(const List& list, const Convert& convert) {
    Json result = array();
    for (const auto& element : list) result.items.emplace_back(convert(element));
    return result;
  }

  void add(std::string_view name, Json value);
  const Json* find(std::string_view name) const;

  Kind kind = Kind::null;
  int line = 0;
  double number = 0.0;
  std::string text;
  std::string key;          ///< Its name in the object that holds it.
  std::vector<Json> items;  ///< An array's elements or an object's members.
};

constexpr std::size_t json_nesting_limit = 64;

/// Parses a file's bytes in UTF-8, UTF-16 or Windows-1252. Comments are allowed; a duplicate key is an error.
Result<Json> parse_json(std::string_view bytes, const std::string& file);

bool has_json_comments(std::string_view text);

/// Pretty-prints JSON, keeping on one line whatever fits.
std::string format_json(const Json& value);

/// Rounded to this many decimal places, so that it prints short.
double rounded(double value, int places);

}  // namespace crewfit
