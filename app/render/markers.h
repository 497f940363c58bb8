#pragma once

#include <QPainter>

#include "app/render/camera.h"
#include "app/render/draw_list.h"

namespace crewfit {

constexpr double marker_radius = 7.5;

/// Paints a verdict as a tick in a disc, a cross in a square or an exclamation mark in a diamond, so that it does not
/// rely on colour. With no verdict, it paints a plain ring.
void paint_badge(QPainter& painter, const QPointF& centre, std::optional<Verdict> verdict);

/// Paints the markers, dimension lines and legend over an image that was rendered from the same list and camera.
void paint_markers(QPainter& painter, const DrawList& list, const Camera& camera, const QSizeF& size);

}  // namespace crewfit
