#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace crewfit {

/// Describes the evidence that a mesh file is truncated, if there is any. assimp silently accepts truncated files in
/// several formats, and half a cockpit passes checks that the whole one fails.
std::optional<std::string> sign_of_truncation(std::string_view extension, std::string_view bytes);

}  // namespace crewfit
