#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace crewfit {

/// Why a mesh file is not whole, if it is not. assimp reads the first half of several formats without a word, and half
/// a cockpit passes checks that the whole one fails.
std::optional<std::string> sign_of_truncation(std::string_view extension, std::string_view bytes);

}  // namespace crewfit
