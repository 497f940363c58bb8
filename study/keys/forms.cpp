#include "study/keys/forms.h"

namespace crewfit::form {

Json flag() { return Json::object({{"type", "boolean"}}); }
Json text() { return Json::object({{"type", "string"}}); }
Json number() { return Json::object({{"type", "number"}}); }
Json number(Range range) { return Json::object({{"type", "number"}, {"minimum", range.low}, {"maximum", range.high}}); }
Json whole(Range range) { return Json::object({{"type", "integer"}, {"minimum", range.low}, {"maximum", range.high}}); }
Json list(const Json& item) { return Json::object({{"type", "array"}, {"items", item}}); }

Json list(const Json& item, int count) {
  return Json::object({{"type", "array"}, {"items", item}, {"minItems", count}, {"maxItems", count}});
}

Json either(std::vector<Json> forms) { return Json::object({{"anyOf", Json::array(std::move(forms))}}); }

Json record(const Keys& keys, const std::vector<std::string>& required) {
  Json properties = Json::object();
  for (Key key : keys) {
    if (!key.meaning.empty()) key.form.add("description", key.meaning);
    properties.add(key.name, std::move(key.form));
  }
  Json out = Json::object({{"type", "object"}, {"properties", properties}, {"additionalProperties", false}});
  if (!required.empty()) out.add("required", Json::array_of(required, [](const std::string& name) { return name; }));
  return out;
}

Json table(const Json& value) { return Json::object({{"type", "object"}, {"additionalProperties", value}}); }
Json the(std::string_view name) { return Json::object({{"$ref", "#/definitions/" + std::string(name)}}); }

Keys operator+(Keys some, const Keys& more) {
  some.insert(some.end(), more.begin(), more.end());
  return some;
}

}  // namespace crewfit::form
