#pragma once

#include "app/gui/session/actions.h"
#include "app/gui/view/viewport.h"

namespace crewfit {

/// A strip that leads from a mesh to a fit trial, one ordinary command at a time. It appears when a mesh is imported
/// into an empty study, and when it is shown.
QWidget* make_guide(Session& session, const Actions& actions, Viewport& viewport, std::function<void()> show_trial);

}  // namespace crewfit
