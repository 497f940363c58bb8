#pragma once

#include <QPainter>

#include "app/render/camera.h"
#include "app/render/draw_list.h"

namespace crewfit {

constexpr double marker_radius = 7.5;

/// A tick in a disc, a cross in a square or an exclamation mark in a diamond: shape tells them apart as well as colour.
/// With no verdict, a plain ring.
void paint_badge(QPainter& painter, const QPointF& centre, std::optional<Verdict> verdict);

/// Markers and dimensions, over a picture of this size that the renderer has drawn from the same list and camera.
void paint_markers(QPainter& painter, const DrawList& list, const Camera& camera, const QSizeF& size);

}  // namespace crewfit
