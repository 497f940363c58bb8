#pragma once

#include <QAction>

namespace crewfit {

/// The commands that panels offer as well as the menus.
struct Actions {
  QAction* new_study = nullptr;
  QAction* open = nullptr;
  QAction* import = nullptr;
  QAction* reload = nullptr;
  QAction* relink = nullptr;
  QAction* state_units = nullptr;
  QAction* start_page = nullptr;
  QAction* rename = nullptr;
  QAction* duplicate = nullptr;
  QAction* remove = nullptr;
  QAction* hide = nullptr;
  QAction* isolate = nullptr;
  QAction* see_through = nullptr;
  QAction* exclude = nullptr;
  QAction* frame = nullptr;
  QAction* add_people = nullptr;
  QAction* add_checks = nullptr;
  QAction* dimensions = nullptr;
  QAction* show_view = nullptr;
  QAction* update_view = nullptr;
};

/// Wraps an action as a button's callback.
inline std::function<void()> trigger(QAction* action) {
  return [action] { action->trigger(); };
}

}  // namespace crewfit
