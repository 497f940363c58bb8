#include "app/render/markers.h"

#include "app/render/qt_support.h"

namespace crewfit {
namespace {

/// Places a label as near to beside its point as it can go without overlapping `taken`. Empty if there is no room.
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

void paint_dimension_line(QPainter& painter, const QLineF& line, const QColor& colour) {
  QList<QLineF> strokes{line};
  const QPointF along = line.length() > 0.5 ? (line.p2() - line.p1()) / line.length() : QPointF(1, 0);
  const QPointF across(-along.y(), along.x());
  for (const auto& [end, inward] : {std::pair{line.p1(), along}, {line.p2(), -along}}) {
    strokes.emplace_back(end - across * 9, end + across * 9);
    // Put the arrows outside a gap that is too small for them.
    const QPointF shaft = line.length() > 30 ? inward : -inward;
    strokes << QLineF(end, end + shaft * 9 + across * 3) << QLineF(end, end + shaft * 9 - across * 3)
            << QLineF(end, end + shaft * 15);
  }
  for (const QPen& pen : {QPen(QColor(255, 255, 255, 210), 4, Qt::SolidLine, Qt::RoundCap),
                          QPen(colour, 1.8, Qt::SolidLine, Qt::RoundCap)}) {
    painter.setPen(pen);
    painter.drawLines(strokes);
  }
}

struct Label {
  QPointF point;
  std::string_view text;
  Colour colour;
};

void paint_labels(QPainter& painter, const std::vector<Label>& labels, const QRectF& picture, bool is_dark,
                  std::vector<QRectF> taken) {
  for (const auto& [point, words, colour] : labels) {
    const QString text = painter.fontMetrics().elidedText(to_qt(words), Qt::ElideMiddle, 280);
    const QRectF box =
        place_label(point, QSizeF(painter.fontMetrics().horizontalAdvance(text) + 12, 20), picture, taken);
    if (box.isEmpty()) continue;
    taken.push_back(box);
    painter.setPen(to_qt(colour));
    painter.drawLine(point, QPointF(std::clamp(point.x(), box.left(), box.right()), box.center().y()));
    painter.setBrush(is_dark ? QColor(28, 31, 37, 235) : QColor(255, 255, 255, 235));
    painter.drawRoundedRect(box, 4, 4);
    painter.setPen(is_dark ? QColor(232, 236, 242) : QColor(29, 37, 48));
    painter.drawText(box, Qt::AlignCenter, text);
  }
}

void paint_legend(QPainter& painter, const DrawList& list) {
  constexpr int row = 19;
  int width = 0;
  for (const DrawList::LegendEntry& key : list.legend)
    width = std::max(width, painter.fontMetrics().horizontalAdvance(to_qt(key.label)));
  if (list.legend.empty()) return;
  QColor plate = to_qt(list.background());
  plate.setAlpha(215);
  painter.fillRect(QRect(6, 6, width + 34, row * static_cast<int>(list.legend.size()) + 8), plate);
  painter.setPen(list.is_dark ? QColor(230, 233, 238) : QColor(29, 37, 48));
  int top = 10;
  for (const DrawList::LegendEntry& key : list.legend) {
    painter.fillRect(QRect(12, top + 3, 13, 13), to_qt(key.colour));
    painter.drawText(QRect(32, top, width + 4, row), Qt::AlignVCenter, to_qt(key.label));
    top += row;
  }
}

}  // namespace

void paint_badge(QPainter& painter, const QPointF& centre, std::optional<Verdict> verdict) {
  constexpr double r = marker_radius;
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.translate(centre);
  painter.setPen(QPen(Qt::white, 1.2));
  painter.setBrush(to_qt(verdict ? colour_of(*verdict) : measure_colour));
  QList<QLineF> strokes;
  if (!verdict) {
    painter.drawEllipse(QPointF(), r - 2, r - 2);
    painter.drawEllipse(QPointF(), 1.5, 1.5);
  } else if (verdict == Verdict::pass) {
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
  const auto pixel_of = [&](const Vec3& point) { return camera.pixel_of(point, {size.width(), size.height()}); };
  std::vector<std::pair<QPointF, std::optional<Verdict>>> badges;
  std::vector<Label> labels;
  std::vector<QRectF> taken;
  for (const DrawList::Marker& marker : list.markers) {
    const std::optional<Vec2> pixel = pixel_of(marker.point);
    if (!pixel || !picture.contains(to_qt(*pixel))) continue;
    badges.emplace_back(to_qt(*pixel), marker.verdict);
    taken.emplace_back(pixel->x() - marker_radius, pixel->y() - marker_radius, 2 * marker_radius, 2 * marker_radius);
    if (!marker.label.empty())
      labels.push_back({to_qt(*pixel), marker.label, marker.verdict ? colour_of(*marker.verdict) : measure_colour});
  }
  for (const DrawList::DimensionLine& dimension : list.dimensions) {
    const std::optional<Vec2> from = pixel_of(dimension.line.from);
    const std::optional<Vec2> to = pixel_of(dimension.line.to);
    if (!from || !to) continue;
    const QLineF line(to_qt(*from), to_qt(*to));
    paint_dimension_line(painter, line, to_qt(dimension.colour));
    if (!dimension.label.empty()) labels.push_back({line.center(), dimension.label, dimension.colour});
    if (line.length() < 120) taken.push_back(QRectF(line.p1(), line.p2()).normalized().adjusted(-4, -9, 4, 9));
  }
  paint_labels(painter, labels, picture, list.is_dark, std::move(taken));
  for (const auto& [point, verdict] : badges) paint_badge(painter, point, verdict);
  paint_legend(painter, list);
}

}  // namespace crewfit
