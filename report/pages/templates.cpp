#include "report/pages/templates.h"

#include <fmt/format.h>

#include <cassert>
#include <kainjow/mustache.hpp>
#include <map>

namespace crewfit {

std::map<std::string_view, std::string_view> shipped_templates();

namespace {

namespace mustache = kainjow::mustache;

mustache::data template_data(const Json& value) {
  if (value.kind == Json::Kind::number) return fmt::to_string(value.number);
  if (value.kind == Json::Kind::text && !value.text.empty()) return value.text;
  if (value.kind != Json::Kind::array && value.kind != Json::Kind::object) return value.number != 0;
  mustache::data data(value.kind == Json::Kind::array ? mustache::data::type::list : mustache::data::type::object);
  for (const Json& item : value.items) {
    if (data.is_list())
      data.push_back(template_data(item));
    else
      data[item.key] = template_data(item);
  }
  return data;
}

}  // namespace

std::string render_template(std::string_view name, const Json& values) {
  mustache::data data = template_data(values);
  // The library looks for partials among the values. No key has a dot, so no value can be taken for a template.
  // A file's last newline is dropped, so that a partial can stand within a line.
  for (const auto& [file, text] : shipped_templates())
    data.set(std::string(file), std::string(text.substr(0, text.find_last_not_of('\n') + 1)));
  mustache::mustache page("{{>" + std::string(name) + "}}");
  std::string filled = page.render(data);
  assert(page.is_valid());
  return filled;
}

}  // namespace crewfit
