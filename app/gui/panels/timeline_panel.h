#pragma once

#include <QElapsedTimer>
#include <QLabel>

#include "app/gui/view/viewport.h"

namespace crewfit {

/// Moves the view's time. Only the picture and the timeline are told of each frame: the other panels do not change.
class Player : public QObject {
 public:
  explicit Player(Session& session);

  bool is_playing() const { return ticks_.isActive(); }
  void play(bool on);
  void go_to(double time);
  /// Back to the study as it stands, with no time.
  void stop();

  bool loops = false;
  std::function<void()> moved;

 private:
  void tick();
  void follow_selection();

  Session& session_;
  QTimer ticks_;
  QElapsedTimer clock_;
  Element followed_;
};

/// `commands` go in a row above the tracks; a null one is a gap.
QWidget* make_timeline_panel(Session& session, Player& player, Viewport& viewport, const QList<QAction*>& commands);

}  // namespace crewfit
