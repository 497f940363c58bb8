#pragma once

#include <string>

namespace crewfit {

/// Converts a report's table-based HTML to an A4 PDF. A QGuiApplication must exist, for the fonts.
std::string pdf_of(const std::string& html);

}  // namespace crewfit
