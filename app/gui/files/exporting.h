#pragma once

#include "app/gui/view/viewport.h"

namespace crewfit {

/// Asks for a file name, and exports the study's final results in the format that its extension names.
void ask_and_export(QWidget* window, Session& session, const Viewport& viewport, const Path& folder);

/// Asks for another study, and writes a report that compares it with the open one.
void ask_and_compare(QWidget* window, Session& session, const Path& folder);

void ask_and_save_screenshot(QWidget* window, Viewport& viewport, const Path& folder);

}  // namespace crewfit
