#include "core/io/json_pointer.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/text.h"

namespace crewfit {
namespace {

using Pointer = nlohmann::json::json_pointer;

std::string token_of(const Json& parent, std::size_t item) {
  return parent.kind == Json::Kind::array ? std::to_string(item) : parent.items[item].key;
}

void list_pointers(const Json& value, const Pointer& here, std::vector<std::string>& pointers) {
  for (std::size_t i = 0; i < value.items.size(); ++i) {
    pointers.push_back((here / token_of(value, i)).to_string());
    list_pointers(value.items[i], here / token_of(value, i), pointers);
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
  std::vector<std::string> pointers;
  list_pointers(document, Pointer(), pointers);
  return Error{.what = "the file has no such value" + suggestion(pointer, pointers)};
}

}  // namespace crewfit
