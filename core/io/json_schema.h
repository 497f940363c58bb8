#pragma once

#include "core/geometry/transform.h"
#include "core/io/json.h"

/// Pieces of a JSON Schema (draft 7).
namespace crewfit::schema {

inline Json of_type(std::string_view type) { return Json::object({{"type", type}}); }
inline Json text() { return of_type("string"); }
Json number(const Range& range, std::string_view type = "number");

inline Json list(const Json& item) { return Json::object({{"type", "array"}, {"items", item}}); }
Json list(const Json& item, int count);
inline Json either(std::vector<Json> forms) { return Json::object({{"anyOf", Json::array(std::move(forms))}}); }

/// An object whose keys the user chooses.
inline Json table(const Json& value) { return Json::object({{"type", "object"}, {"additionalProperties", value}}); }

template <typename Names>
Json choice(const Names& names) {
  return Json::object({{"enum", Json::array_of(names, [](std::string_view name) { return name; })}});
}

/// Refers to one of the document's definitions: "length", "point", "span", "direction", "target" or "names".
Json defined(std::string_view name);

/// A whole schema, for a file that is one such object.
Json document(std::string_view title, const Json& record);

}  // namespace crewfit::schema
