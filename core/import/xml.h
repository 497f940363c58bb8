#pragma once

#include <pugixml.hpp>

#include "core/import/source_file.h"

namespace crewfit {

/// `name` is that of the file within its archive, if it is in one.
pugi::xml_document parse_xml(std::string_view bytes, std::string_view name = "");

/// Without the prefix of its namespace, which each writer chooses for itself.
std::string_view local_name(std::string_view name);
std::vector<pugi::xml_node> children_named(const pugi::xml_node& parent, std::string_view name);
pugi::xml_node child_named(const pugi::xml_node& parent, std::string_view name);
std::string_view attribute_named(const pugi::xml_node& node, std::string_view name);

/// Each refuses text that is anything else. Lists are parted by spaces or commas.
double number_in(std::string_view text);
std::uint32_t index_in(std::string_view text);
std::vector<double> numbers_in(std::string_view text);
std::vector<std::uint32_t> indices_in(std::string_view text);

}  // namespace crewfit
