#pragma once

#include <pugixml.hpp>

#include "core/import/source_file.h"

namespace crewfit {

/// Parses XML or throws. `name` is the file's name within its archive, if any, for the error message.
pugi::xml_document parse_xml(std::string_view bytes, std::string_view name = "");

/// The name without its namespace prefix, which varies between exporters. The three look-ups below ignore it too.
std::string_view local_name(std::string_view name);
std::vector<pugi::xml_node> children_named(const pugi::xml_node& parent, std::string_view name);
pugi::xml_node child_named(const pugi::xml_node& parent, std::string_view name);
std::string_view attribute_named(const pugi::xml_node& node, std::string_view name);

/// These throw on malformed text. Lists are separated by spaces or commas.
double number_in(std::string_view text);
std::uint32_t index_in(std::string_view text);
std::vector<double> numbers_in(std::string_view text);
std::vector<std::uint32_t> indices_in(std::string_view text);

}  // namespace crewfit
