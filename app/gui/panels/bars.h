#pragma once

#include <QStatusBar>

#include "app/gui/session/actions.h"
#include "app/gui/view/viewport.h"

// The bars around the 3D view.
namespace crewfit {

/// Notices of rejected edits, missing geometry, meshes changed on disk, and the study's warnings.
QWidget* make_banner(Session& session, const Actions& actions, std::function<std::vector<Path>()> changed_meshes);

/// A row for each section plane, to slide, flip or remove it.
QWidget* make_section_bar(Session& session);

/// Adds a section plane through the camera's target, which removes the side nearer the camera.
void add_section(Session& session, const Camera& camera);

/// Adds the tool's hint, a progress bar with its Cancel button, and the snapping steps.
void fill_status_bar(QStatusBar& bar, Session& session, const Viewport& viewport);

}  // namespace crewfit
