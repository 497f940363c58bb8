#pragma once

#include "app/gui/view/viewport.h"

namespace crewfit {

/// The panel that starts and monitors live tracking of the shown person.
QWidget* make_live_panel(Session& session, Viewport& viewport);

}  // namespace crewfit
