#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace crewfit {

/// Only the letters and digits, in lower case, so that "Sitting Height" and "sitting_height" are one name.
std::string column_key(std::string_view name);

std::optional<std::size_t> dimension_of_column(std::string_view name);

}  // namespace crewfit
