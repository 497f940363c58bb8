#pragma once

#include "app/gui/panels/tracks.h"

namespace crewfit {

/// Plots the shown person's score against time, on the tracks' time axis. Clicking scrubs.
class ScoreCurve : public QWidget {
 public:
  ScoreCurve(Session& session, const Tracks& tracks, std::function<void(double)> scrub);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  Session& session_;
  const Tracks& tracks_;
  std::function<void(double)> scrub_;
};

}  // namespace crewfit
