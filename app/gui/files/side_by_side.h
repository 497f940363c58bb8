#pragma once

#include "app/gui/session/session.h"

class QWidget;

namespace crewfit {

/// Asks for another study, and shows it beside this one with linked cameras and the checks whose results differ.
void ask_and_show_side_by_side(QWidget* window, Session& session, const Path& folder);

}  // namespace crewfit
