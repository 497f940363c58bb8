#include "core/io/json_pointer.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "core/base/text.h"

namespace crewfit {
namespace {

using Pointer = nlohmann::json::json_pointer;

std::string token_of(const Json& parent, std::size_t item) {
  return parent.kind == Json::Kind::array ? std::to_string(item) : parent.items[item].key;
}

/// Each pointer is also listed as it would be if lists took their elements' names, which is a common mistake.
void list_pointers(const Json& value, const Pointer& here, const Pointer& by_name,
                   std::map<std::string, std::string>& pointers) {
  for (std::size_t i = 0; i < value.items.size(); ++i) {
    const Json* const name = value.kind == Json::Kind::array ? value.items[i].find("name") : nullptr;
    const Pointer next = here / token_of(value, i);
    const Pointer named = by_name / (name != nullptr ? name->text : token_of(value, i));
    pointers[named.to_string()] = pointers[next.to_string()] = next.to_string();
    list_pointers(value.items[i], next, named, pointers);
  }
}

Json* found_at(Json& document, const Pointer& pointer) {
  if (pointer.empty()) return &document;
  Json* const parent = found_at(document, pointer.parent_pointer());
  for (std::size_t i = 0; parent != nullptr && i < parent->items.size(); ++i)
    if (token_of(*parent, i) == pointer.back()) return &parent->items[i];
  return nullptr;
}

std::optional<Pointer> parsed_pointer(std::string_view text) {
  if (text.empty() || std::cmp_greater(std::ranges::count(text, '/'), json_nesting_limit)) return std::nullopt;
  try {
    return Pointer(std::string(text));
  } catch (const nlohmann::json::parse_error&) {
    return std::nullopt;
  }
}

}  // namespace

Result<Json> replace_at(Json& document, std::string_view pointer, Json value) {
  const std::optional<Pointer> parsed = parsed_pointer(pointer);
  if (Json* const place = parsed ? found_at(document, *parsed) : nullptr) {
    value.key = place->key;
    return std::exchange(*place, std::move(value));
  }
  if (Json* const parent = parsed ? found_at(document, parsed->parent_pointer()) : nullptr;
      parent != nullptr && parent->kind == Json::Kind::object) {
    parent->add(parsed->back(), std::move(value));
    return Json();
  }
  std::map<std::string, std::string> meanings;
  list_pointers(document, Pointer(), Pointer(), meanings);
  std::vector<std::string> pointers;
  for (const auto& [written, meant] : meanings)
    if (written == meant) pointers.push_back(meant);
  const auto meant = meanings.find(std::string(pointer));
  return Error{.what = "the file has no such value" +
                       suggestion(meant == meanings.end() ? pointer : meant->second, pointers)};
}

}  // namespace crewfit
