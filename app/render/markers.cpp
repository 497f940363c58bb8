#include "app/render/markers.h"

#include "app/render/qt_support.h"
#include "app/render/stage.h"

namespace crewfit {
namespace {

/// Beside the point if there is room, and otherwise as little above or below as covers nothing else.
QRectF place_label(const QPointF& point, const QSizeF& label, const QRectF& picture, const std::vector<QRectF>& taken) {
  for (int step = 0; step < 50; ++step) {
    const int nth = step / 10 * 5 + step % 5;
    const int row = (nth + 1) / 2 * (nth % 2 == 0 ? 1 : -1);
    // The person is in the middle, so the outer side is tried first.
    const double x =
        (step % 10 < 5) == (point.x() > picture.center().x()) ? point.x() + 14 : point.x() - 14 - label.width();
    const QRectF box(QPointF(x, point.y() - label.height() / 2 + row * (label.height() + 2)), label);
    if (picture.contains(box) &&
        std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(box); }))
      return box;
  }
  return {};
}

}  // namespace

void paint_badge(QPainter& painter, const QPointF& centre, Verdict verdict) {
  constexpr double r = marker_radius;
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.translate(centre);
  painter.setPen(QPen(Qt::white, 1.2));
  painter.setBrush(to_qt(colour_of(verdict)));
  QList<QLineF> strokes;
  if (verdict == Verdict::pass) {
    painter.drawEllipse(QPointF(), r - 1, r - 1);
    strokes = {{-3, 0.2, -1, 2.4}, {-1, 2.4, 3, -2.4}};
  } else if (verdict == Verdict::fail) {
    painter.drawRoundedRect(QRectF(-r, -r, 2 * r, 2 * r), 2, 2);
    strokes = {{-3, -3, 3, 3}, {-3, 3, 3, -3}};
  } else {
    painter.drawPolygon(QPolygonF({{0, -r - 1}, {r + 1, 0}, {0, r + 1}, {-r - 1, 0}}));
    strokes = {{0, -3.8, 0, 0.8}, {0, 3.6, 0, 3.8}};
  }
  painter.setPen(QPen(Qt::white, 1.7, Qt::SolidLine, Qt::RoundCap));
  painter.drawLines(strokes);
  painter.restore();
}

void paint_markers(QPainter& painter, const DrawList& list, const Camera& camera, const QSizeF& size) {
  QFont font = painter.font();
  font.setPixelSize(13);
  painter.setFont(font);
  painter.setRenderHint(QPainter::Antialiasing);
  const QRectF picture(QPointF(), size);
  std::vector<std::pair<QPointF, const DrawList::Marker*>> visible;
  std::vector<QRectF> taken;
  for (const DrawList::Marker& marker : list.markers) {
    const std::optional<Vec2> pixel = camera.pixel_of(marker.point, {size.width(), size.height()});
    if (!pixel || !picture.contains(pixel->x(), pixel->y())) continue;
    visible.emplace_back(QPointF(pixel->x(), pixel->y()), &marker);
    taken.emplace_back(pixel->x() - marker_radius, pixel->y() - marker_radius, 2 * marker_radius, 2 * marker_radius);
  }
  for (const auto& [point, marker] : visible) {
    if (marker->label.empty()) continue;
    const QString text = painter.fontMetrics().elidedText(to_qt(marker->label), Qt::ElideMiddle, 260);
    const QRectF box =
        place_label(point, QSizeF(painter.fontMetrics().horizontalAdvance(text) + 10, 19), picture, taken);
    if (box.isEmpty()) continue;
    taken.push_back(box);
    painter.setPen(to_qt(colour_of(marker->verdict)));
    painter.drawLine(point, QPointF(std::clamp(point.x(), box.left(), box.right()), box.center().y()));
    painter.setBrush(QColor(255, 255, 255, 235));
    painter.drawRoundedRect(box, 3, 3);
    painter.setPen(QColor(29, 37, 48));
    painter.drawText(box, Qt::AlignCenter, text);
  }
  for (const auto& [point, marker] : visible) paint_badge(painter, point, marker->verdict);
}

}  // namespace crewfit
