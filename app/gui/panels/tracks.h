#pragma once

#include <QWidget>

#include "app/gui/session/session.h"

namespace crewfit {

/// A ruler, and under it a row of tasks for each person. Clicking selects a task or a person, and dragging scrubs.
class Tracks : public QWidget {
 public:
  Tracks(Session& session, std::function<void(double)> scrub);

  /// The rectangle of a task's bar, in pixels.
  QRectF bar_of(std::size_t member, std::size_t task) const;
  double x_of(double time) const;
  double time_at(double x) const;

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  double span() const;

  int ruler_top() const;
  std::optional<std::size_t> member_at(const QPointF& point) const;
  std::optional<std::size_t> task_at(std::size_t member, const QPointF& point) const;
  void paint_row(QPainter& painter, std::size_t member) const;
  void paint_ruler(QPainter& painter) const;

  Session& session_;
  std::function<void(double)> scrub_;
  double zoom_ = 1.0;
  double first_time_ = 0.0;  ///< The time at the left edge, in seconds.
};

}  // namespace crewfit
