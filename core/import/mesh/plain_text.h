#pragma once

#include <string>
#include <string_view>

namespace crewfit {

/// Rewrites a text format as people and Windows save it into the form that assimp reads without loss.
void make_plain(std::string_view extension, std::string& bytes);

}  // namespace crewfit
