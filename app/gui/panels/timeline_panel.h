#pragma once

#include <QElapsedTimer>
#include <QLabel>

#include "app/gui/view/viewport.h"

namespace crewfit {

/// Plays the timeline. Each frame updates only the 3D view and the timeline panel, since the others do not change.
class Player : public QObject {
 public:
  explicit Player(Session& session);

  bool is_playing() const { return ticks_.isActive(); }
  void play(bool on);
  void go_to(double time);
  /// Stops playing and clears the time, so that the starting state is shown.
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

/// `commands` go in a tool bar above the tracks; a null one is a separator.
QWidget* make_timeline_panel(Session& session, Player& player, Viewport& viewport, const QList<QAction*>& commands);

}  // namespace crewfit
