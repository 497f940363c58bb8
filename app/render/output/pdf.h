#pragma once

#include "core/io/json.h"

namespace crewfit {

/// Fills the template of a page that is laid out by tables, as an A4 PDF. A QGuiApplication must exist, for the fonts.
std::string pdf_of(std::string_view page_template, Json values);

}  // namespace crewfit
