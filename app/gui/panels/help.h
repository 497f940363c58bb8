#pragma once

#include "app/gui/view/viewport.h"

namespace crewfit {

/// Opens the manual in the user's browser, at the page for the panel in use, the tool or the selection.
void open_manual(QWidget& window, const Session& session, const Viewport& viewport);

}  // namespace crewfit
