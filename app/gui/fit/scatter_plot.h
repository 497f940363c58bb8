#pragma once

#include <QWidget>
#include <functional>

#include "report/pages/charts.h"

namespace crewfit {

/// Plots the people of a fit trial on two body dimensions, coloured by verdict.
class ScatterPlot : public QWidget {
 public:
  ScatterPlot();

  /// A dot with a NaN coordinate is not drawn.
  void show_dots(std::vector<Dot> dots);
  QPointF pixel_of(std::size_t dot) const { return pixel_at(dots_[dot].place); }

  std::optional<std::size_t> chosen;
  std::function<void(std::size_t)> clicked;
  std::function<std::string(std::size_t)> describe;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  QPointF pixel_at(const Vec2& place) const;
  std::optional<std::size_t> dot_at(const QPointF& pixel) const;

  std::vector<Dot> dots_;
  Eigen::AlignedBox2d bounds_;
};

}  // namespace crewfit
