#include "app/gui/panels/timeline_panel.h"

#include <fmt/format.h>

#include <QScrollArea>
#include <QToolBar>
#include <QToolButton>
#include <QVBoxLayout>

#include <QMenu>
#include "app/gui/panels/score_curve.h"
#include "app/gui/panels/tracks.h"
#include "app/gui/view/session_view.h"
#include "app/gui/widgets/form.h"
#include "app/render/qt_support.h"

namespace crewfit {

Player::Player(Session& session) : session_(session) {
  ticks_.setInterval(16);
  connect(&ticks_, &QTimer::timeout, this, &Player::tick);
  session.watch(this, [this] { follow_selection(); });
}

void Player::play(bool on) {
  if (on && session_.view.time.value_or(any_depth) >= session_.run().timeline.seconds()) go_to(0);
  if (on && session_.selection().kind == Element::Kind::check) session_.select({});
  clock_.start();
  on ? ticks_.start() : ticks_.stop();
  session_.notify();
}

void Player::go_to(double time) {
  if (!session_.view.time) session_.notify();
  session_.view.time = std::clamp(time, 0.0, session_.run().timeline.seconds());
  if (moved) moved();
}

void Player::stop() {
  session_.view.time.reset();
  play(false);
}

void Player::tick() {
  const double seconds = session_.run().timeline.seconds();
  if (!session_.view.time || seconds == 0) {
    stop();
    return;
  }
  const double time = *session_.view.time + static_cast<double>(clock_.restart()) / 1000;
  go_to(loops ? std::fmod(time, seconds) : time);
  if (time >= seconds && !loops) play(false);
}

/// When a task is newly selected or added, jumps to its end unless the playhead is already within it.
void Player::follow_selection() {
  if (!session_.is_current() || std::exchange(followed_, session_.selection()) == session_.selection()) return;
  if (followed_.kind == Element::Kind::check) stop();
  const TaskOutcome* const outcome = outcome_of(session_, followed_);
  if (outcome == nullptr || is_playing()) return;
  if (const double time = session_.view.time.value_or(-1); time <= outcome->start || time > outcome->end)
    go_to(outcome->end);
}

QWidget* make_timeline_panel(Session& session, Player& player, Viewport& viewport, const QList<QAction*>& commands) {
  auto* const panel = new QWidget;
  auto* const bar = new QToolBar;
  bar->setIconSize({16, 16});
  for (QAction* const command : commands) {
    if (command)
      bar->addAction(command);
    else
      bar->addSeparator();
    if (command != nullptr && command->menu() != nullptr)
      qobject_cast<QToolButton*>(bar->widgetForAction(command))->setPopupMode(QToolButton::InstantPopup);
  }
  auto* const clock = new QLabel;
  clock->setObjectName("clock");
  clock->setContentsMargins(8, 0, 8, 0);
  bar->addWidget(clock);
  const auto scrub = [&player](double time) {
    if (player.is_playing()) player.play(false);
    player.go_to(time);
  };
  auto* const tracks = new Tracks(session, scrub);
  auto* const curve = new ScoreCurve(session, *tracks, scrub);
  const auto show_time = [=, &session] {
    const std::string now = session.view.time ? fmt::format("{:.2f} of ", *session.view.time) : "";
    clock->setText(to_qt(fmt::format("{}{:.2f} s", now, session.run().timeline.seconds())));
    tracks->update();
    curve->update();
  };
  session.watch(clock, show_time);
  player.moved = [show_time, &viewport] {
    show_time();
    viewport.refresh();
  };
  auto* const scroller = new QScrollArea;
  scroller->setWidgetResizable(true);
  scroller->setWidget(tracks);
  QVBoxLayout* const column = tight_column(panel);
  column->addWidget(bar);
  column->addWidget(scroller);
  column->addWidget(curve);
  return panel;
}

}  // namespace crewfit
