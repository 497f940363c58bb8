#pragma once

#include "core/io/files.h"
#include "core/io/json.h"

namespace crewfit {

/// Fills the template of a page that is laid out by tables, as an A4 PDF. A QGuiApplication must exist, for the fonts.
std::string pdf_of(std::string_view page_template, Json values);

/// An earlier run's PDF is replaced whether or not one is asked for, so that a stale one is not left beside new
/// results.
bool wants_pdf(const Path& folder, bool is_asked_for);

}  // namespace crewfit
