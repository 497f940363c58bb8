#include <QDockWidget>
#include <QMenuBar>
#include <QToolBar>

#include "app/gui/main_window.h"
#include "app/gui/session/selection_edits.h"
#include "app/gui/widgets/icons.h"
#include "app/gui/widgets/prompts.h"
#include "kinematics/motion/timing.h"

namespace crewfit {

QList<QAction*> MainWindow::add_task_commands(QMenu* menu) {
  const std::array<Command, verb_names.size()> commands{
      {{"&Reach", "Shift+R", "", "Click a control or any point"},
       {"&Look", "Shift+L", "", "Click a control or any point"},
       {"&Sit", "Shift+S", "", "Click a seat: they walk to it and sit down"},
       {"Stand &up", "Shift+U"},
       {"&Walk", "Shift+W", "", "Click the floor"},
       {"Wa&it", "", "", "For a time, or for another person"},
       {"&Get", "Shift+G", "", "Click an object; with Shift, in order to use it"},
       {"Pic&k up"},
       {"Li&ft"},
       {"C&arry"},
       {"Put &down", "Shift+D"},
       {"&Move"},
       {"Hand o&ver"},
       {"&Open", "Shift+O"},
       {"&Close"},
       {"&Press", "Shift+P"},
       {"&Turn"},
       {"Op&erate"},
       {"Play a c&apture…", "Shift+C", "", "Captured motion: markers, or a skeleton"},
       {"S&quat"},
       {"K&neel"},
       {"Lie down"}}};
  auto* const handling = new QMenu("&Handle", menu);
  handling->menuAction()->setToolTip("Get, carry, open or operate an object");
  QList<QAction*> actions;
  for (std::size_t i = 0; i < commands.size(); ++i) {
    const auto verb = static_cast<Verb>(i);
    const bool is_pointed = verb != Verb::stand && verb != Verb::wait && verb < Verb::play;
    const auto is_armed = [this, verb] {
      return viewport_->tool_kind() == ToolKind::task && session_.view.verb == verb;
    };
    const auto start = [=, this] {
      timeline_dock_->show();
      if (verb == Verb::play) {
        if (const std::optional<Reference> file = ask_for_asset(
                this, session_, "Play a capture", "Motion (*.c3d *.trc *.mvnx *.amc *.bvh *.glb *.gltf *.fbx *.csv)"))
          add_task_after_selection(session_, {.verb = verb, .play = {*file}});
        return;
      }
      if (!is_pointed) {
        add_task_after_selection(session_, {.verb = verb, .seconds = verb == Verb::wait ? 1.0 : 0.0});
        return;
      }
      const bool was_armed = is_armed();
      viewport_->use(ToolKind::select);
      session_.view.verb = verb;
      if (!was_armed) viewport_->use(ToolKind::task);
    };
    QAction* const action = add_command(is_reasoned(verb) ? handling : menu, commands[i], start,
                                        [this] { return session_.shown_member().has_value(); });
    action->setCheckable(is_pointed);
    session_.watch(action, [action, is_armed] { action->setChecked(is_armed()); });
    if (verb < Verb::get) actions << action;
  }
  menu->addMenu(handling);
  return actions << handling->menuAction();
}

void MainWindow::add_tasks_menu(QToolBar& bar) {
  QMenu* const menu = menuBar()->addMenu("Tas&ks");
  const auto has_motion = [this] { return session_.run().timeline.seconds() > 0; };
  QAction* const play =
      add_command(menu, {"&Play", "Space", "play"}, [this] { player_.play(!player_.is_playing()); }, has_motion);
  session_.watch(play, [this, play] { play->setIcon(icon(player_.is_playing() ? "pause" : "play")); });
  QList<QAction*> commands{
      play,
      add_command(
          menu, {"S&top", "Shift+Space", "stop", "Back to the study as it starts"}, [this] { player_.stop(); },
          [this] { return session_.view.time.has_value(); }),
      add_toggle(
          menu, {"L&oop", "", "turn"}, [this] { return player_.loops; }, [this](bool on) { player_.loops = on; }),
      add_toggle(menu, {"Tra&ces", "", "trace", "The paths of the pelvis, and of the hands and feet that reach"},
                 &ViewState::traces),
      nullptr};
  for (const auto& [command, frames] : {std::pair{Command{"A frame &back", ","}, -1}, {Command{"A frame o&n", "."}, 1}})
    add_command(
        menu, command, [this, frames] { player_.go_to(session_.view.time.value_or(0) + frames / frame_rate); },
        has_motion);
  menu->addSeparator();
  commands << add_task_commands(menu) << nullptr;

  timeline_dock_ = new QDockWidget("Timeline");
  timeline_dock_->setObjectName("Timeline panel");
  timeline_dock_->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
  timeline_dock_->setWidget(make_timeline_panel(session_, player_, *viewport_, commands));
  setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
  setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  addDockWidget(Qt::BottomDockWidgetArea, timeline_dock_);
  resizeDocks({timeline_dock_}, {175}, Qt::Vertical);
  timeline_dock_->hide();
  timeline_dock_->toggleViewAction()->setIcon(icon("play"));
  timeline_dock_->toggleViewAction()->setIconVisibleInMenu(false);
  bar.addAction(timeline_dock_->toggleViewAction());
  bar.addSeparator();
  session_.watch(this, [this, opening = std::make_shared<int>(-1)] {
    if (std::exchange(*opening, session_.open_count()) == session_.open_count()) return;
    player_.stop();
    timeline_dock_->setVisible(
        std::ranges::any_of(session_.study().crew, [](const MemberSpec& member) { return !member.tasks.empty(); }));
  });
}

}  // namespace crewfit
