#include "core/io/json_schema.h"

namespace crewfit::schema {

Json number(const Range& range, std::string_view type) {
  Json out = of_type(type);
  if (std::isfinite(range.low)) out.add("minimum", range.low);
  if (std::isfinite(range.high)) out.add("maximum", range.high);
  return out;
}

Json list(const Json& item, int count) {
  return Json::object({{"type", "array"}, {"items", item}, {"minItems", count}, {"maxItems", count}});
}

Json defined(std::string_view name) { return Json::object({{"$ref", "#/definitions/" + std::string(name)}}); }

Json document(std::string_view title, const Json& record) {
  const auto described = [](Json form, std::string_view meaning) {
    form.add("description", meaning);
    return form;
  };
  const Json with_unit = Json::object({{"type", "string"}, {"pattern", "[0-9.] *([A-Za-z]+|['\"’”′″]+) *$"}});
  Json out =
      Json::object({{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", title}, {"allowComments", true}});
  out.items.insert(out.items.end(), record.items.begin(), record.items.end());
  out.add(
      "definitions",
      Json::object(
          {{"length", described(either({of_type("number"), with_unit}), "Metres, or text with a unit, such as 32 in")},
           {"point", described(list(defined("length"), 3), "x forward, y left, z up")},
           {"span", list(defined("length"), 2)},
           {"direction", list(of_type("number"), 3)},
           {"target", described(either({text(), defined("point")}), "object.site, or a point in the world")},
           {"names", either({text(), list(text())})}}));
  return out;
}

}  // namespace crewfit::schema
