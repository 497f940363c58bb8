#pragma once

#include "app/gui/panels/timeline_panel.h"

namespace crewfit {

/// The panel with one scoring method's worksheet, for the shown person in the posture that is drawn.
QWidget* make_score_panel(Session& session, Player& player, Viewport& viewport, std::function<Path()> folder);

}  // namespace crewfit
