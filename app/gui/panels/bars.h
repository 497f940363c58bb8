#pragma once

#include <QStatusBar>

#include "app/gui/session/actions.h"
#include "app/gui/view/viewport.h"

// The strips round the 3D view.
namespace crewfit {

/// What was refused and why, what is missing, what has changed on disk, and the study's warnings.
QWidget* make_banner(Session& session, const Actions& actions, std::function<std::vector<Path>()> changed_meshes);

/// A row for each section plane, to slide, flip or remove it.
QWidget* make_section_bar(Session& session);

/// Through the middle of the picture, taking away the camera's side.
void add_section(Session& session, const Camera& camera);

/// The tool's hint, work in progress with its Cancel button, and the snapping steps.
void fill_status_bar(QStatusBar& bar, Session& session, const Viewport& viewport);

}  // namespace crewfit
