#pragma once

#include <vector>

#include "core/geometry/transform.h"
#include "core/io/json.h"

/// The pieces of which a schema is made.
namespace crewfit::form {

struct Key {
  std::string name;
  Json form;
  std::string_view meaning;
};
using Keys = std::vector<Key>;

Json flag();
Json text();
Json number();
Json number(Range range);
Json whole(Range range);
Json list(const Json& item);
Json list(const Json& item, int count);
Json either(std::vector<Json> forms);

/// An object with these keys and no others.
Json record(const Keys& keys, const std::vector<std::string>& required = {});
/// An object whose keys are the user's.
Json table(const Json& value);

/// One of the schema's definitions.
Json the(std::string_view name);

template <typename Names>
Json choice(const Names& names) {
  return Json::object({{"enum", Json::array_of(names, [](std::string_view name) { return name; })}});
}

template <typename Names>
Keys each_of(const Names& names, const Json& form, std::string_view meaning = "") {
  Keys keys;
  keys.reserve(std::size(names));
  for (const std::string_view name : names) keys.push_back({std::string(name), form, meaning});
  return keys;
}

Keys operator+(Keys some, const Keys& more);

/// The definitions, by subject.
Keys object_forms();
Keys crew_forms();
Keys analysis_forms();

/// Those of an object, which a smart object's file has too.
Keys object_keys();

}  // namespace crewfit::form
