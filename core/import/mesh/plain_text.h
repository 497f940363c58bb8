#pragma once

#include <string>
#include <string_view>

namespace crewfit {

/// Takes the first line off the text, whatever ends it, and gives it trimmed.
std::string_view take_line(std::string_view& text);

/// Rewrites a text format as people and Windows save it into the form that assimp reads without loss.
void make_plain(std::string_view extension, std::string& bytes);

}  // namespace crewfit
