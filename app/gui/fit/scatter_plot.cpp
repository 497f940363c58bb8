#include "app/gui/fit/scatter_plot.h"

#include <QMouseEvent>
#include <QPainter>

#include "app/gui/widgets/form.h"
#include "app/render/qt_support.h"

namespace crewfit {

ScatterPlot::ScatterPlot() {
  setObjectName("scatter");
  setMinimumHeight(200);
  setMouseTracking(true);
}

void ScatterPlot::show_dots(std::vector<Dot> dots) {
  dots_ = std::move(dots);
  bounds_.setEmpty();
  for (const Dot& dot : dots_)
    if (dot.place.allFinite()) bounds_.extend(dot.place);
  if (!bounds_.isEmpty()) {
    const Vec2 room = (bounds_.sizes() * 0.05).cwiseMax(0.1);
    bounds_ = {bounds_.min() - room, bounds_.max() + room};
  }
  update();
}

QPointF ScatterPlot::pixel_at(const Vec2& place) const {
  const QRectF plot = rect().adjusted(40, 4, -6, -20);
  const Vec2 share = (place - bounds_.min()).cwiseQuotient(bounds_.sizes());
  return {plot.left() + plot.width() * share.x(), plot.bottom() - plot.height() * share.y()};
}

void ScatterPlot::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), palette().base());
  if (bounds_.isEmpty()) return;
  const auto tick = [&](const Vec2& from, const Vec2& to, const QRectF& label, Qt::Alignment alignment, double value) {
    painter.setPen(palette().mid().color());
    painter.drawLine(pixel_at(from), pixel_at(to));
    painter.setPen(palette().text().color());
    painter.drawText(label.translated(pixel_at(from)), static_cast<int>(alignment), QString::number(value));
  };
  for (const double x : ticks_in({bounds_.min().x(), bounds_.max().x()}))
    tick({x, bounds_.min().y()}, {x, bounds_.max().y()}, {-30, 2, 60, 18}, Qt::AlignCenter, x);
  for (const double y : ticks_in({bounds_.min().y(), bounds_.max().y()}))
    tick({bounds_.min().x(), y}, {bounds_.max().x(), y}, {-40, -9, 37, 18}, Qt::AlignRight | Qt::AlignVCenter, y);
  painter.setRenderHint(QPainter::Antialiasing);
  const double size = dots_.size() > 1000 ? 1.6 : 2.6;
  for (const Verdict verdict : {Verdict::pass, Verdict::fail, Verdict::unsolved}) {
    painter.setPen(
        QPen(to_qt(colour_of(verdict)), verdict == Verdict::fail ? 1.3 : 2 * size, Qt::SolidLine, Qt::RoundCap));
    for (const Dot& dot : dots_) {
      if (dot.verdict != verdict || !dot.place.allFinite()) continue;
      const QPointF at = pixel_at(dot.place);
      if (verdict == Verdict::fail)
        painter.drawLines(QList{QLineF(at - QPointF(size, size), at + QPointF(size, size)),
                                QLineF(at + QPointF(size, -size), at - QPointF(size, -size))});
      else
        painter.drawPoint(at);
    }
  }
  painter.setPen(QPen(palette().text().color(), 1.8));
  if (chosen && *chosen < dots_.size()) painter.drawEllipse(pixel_of(*chosen), 7, 7);
}

std::optional<std::size_t> ScatterPlot::dot_at(const QPointF& pixel) const {
  std::optional<std::size_t> nearest;
  double least = 9;
  for (std::size_t i = 0; i < dots_.size(); ++i)
    if (const double distance = QLineF(pixel_of(i), pixel).length(); distance < least)
      std::tie(nearest, least) = std::pair(i, distance);
  return nearest;
}

void ScatterPlot::mousePressEvent(QMouseEvent* event) {
  chosen = dot_at(event->position());
  if (chosen) clicked(*chosen);
  update();
}

void ScatterPlot::mouseMoveEvent(QMouseEvent* event) {
  const std::optional<std::size_t> dot = dot_at(event->position());
  setToolTip(dot ? plain_tooltip(describe(*dot)) : QString());
}

}  // namespace crewfit
