#pragma once

#include <string>

namespace crewfit {

/// Sets a report that is laid out with tables on A4 pages. A QGuiApplication must exist, for the fonts.
std::string pdf_of(const std::string& html);

}  // namespace crewfit
