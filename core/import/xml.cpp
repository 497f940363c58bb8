#include "core/import/xml.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"

namespace crewfit {
namespace {

template <typename T>
std::vector<T> list_in(std::string_view text, T (*read)(std::string_view)) {
  std::vector<T> values;
  for (const std::string_view piece : split(text, ','))
    for (const std::string_view word : words(piece)) values.push_back(read(word));
  return values;
}

}  // namespace

pugi::xml_document parse_xml(std::string_view bytes, std::string_view name) {
  const std::string text = decode_text(bytes);
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed)
    refuse("it is damaged or cut off at line {}{}{} ({})", line_at(text, static_cast<std::size_t>(parsed.offset)),
           name.empty() ? "" : " of ", name, parsed.description());
  return document;
}

std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

std::vector<pugi::xml_node> children_named(const pugi::xml_node& parent, std::string_view name) {
  std::vector<pugi::xml_node> children;
  for (const pugi::xml_node& child : parent)
    if (local_name(child.name()) == name) children.push_back(child);
  return children;
}

pugi::xml_node child_named(const pugi::xml_node& parent, std::string_view name) {
  return parent.find_child([&](const pugi::xml_node& child) { return local_name(child.name()) == name; });
}

std::string_view attribute_named(const pugi::xml_node& node, std::string_view name) {
  return node.find_attribute([&](const pugi::xml_attribute& one) { return local_name(one.name()) == name; }).value();
}

double number_in(std::string_view text) {
  const std::optional<double> number = parse_number(text);
  if (!number) refuse(R"(it has "{}" where a number belongs)", text.substr(0, 40));
  return *number;
}

std::uint32_t index_in(std::string_view text) {
  const double number = number_in(text);
  if (number < 0 || number > UINT32_MAX || number != std::floor(number))
    refuse(R"(it has "{}" where an index belongs)", text.substr(0, 40));
  return static_cast<std::uint32_t>(number);
}

std::vector<double> numbers_in(std::string_view text) { return list_in(text, number_in); }

std::vector<std::uint32_t> indices_in(std::string_view text) { return list_in(text, index_in); }

}  // namespace crewfit
