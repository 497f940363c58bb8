#include <QApplication>
#include <QClipboard>
#include <QDockWidget>
#include <QMenuBar>
#include <QToolBar>
#include <QToolButton>

#include "app/gui/dialogs/dialogs.h"
#include "app/gui/files/exporting.h"
#include "app/gui/files/side_by_side.h"
#include "app/gui/main_window.h"
#include "app/gui/panels/bars.h"
#include "app/gui/panels/help.h"
#include "app/gui/panels/scene_tree.h"
#include "app/gui/session/selection_edits.h"
#include "app/gui/widgets/icons.h"
#include "app/gui/widgets/prompts.h"
#include "app/render/qt_support.h"
#include "study/edit/additions.h"
#include "study/edit/fit_edits.h"
#include "study/edit/placement.h"
#include "study/edit/volume_edits.h"

namespace crewfit {
namespace {

using Kind = Element::Kind;

QString menu_text(std::string_view text) { return to_qt(text).replace('&', "&&"); }

/// Moves `spot` in front of any crew member who is too close to it.
Vec3 clear_of_people(const Study& study, Vec3 spot) {
  for (const MemberSpec& member : study.crew) {
    const Transform frame = frame_of(study, member);
    if ((frame.translation - spot).head<2>().norm() > 0.6) continue;
    spot.head<2>() = ((frame * Vec3(member.seat ? 0.9 : 0.6, 0, 0)).head<2>() * 20).array().round() / 20;
  }
  return spot;
}

/// Adds a check with default settings. If it needs a target, that is the selected control, or else the first.
void add_default_check(Session& session, const CheckKind& kind) {
  const Element chosen = session.selection();
  session.add("Add a check", [&](Study& study) -> Result<Element> {
    const std::vector<std::string> sites = site_names(study);
    if (kind.has_target() && sites.empty()) return Error{.what = "make a control (C) of what is to be seen first"};
    const std::string first = sites.empty() ? "" : sites[0];
    return add_check(study, kind, session.view.person,
                     chosen.kind == Kind::site ? chosen.owner + "." + chosen.name : first);
  });
}

void bring_up_panel(const QWidget& window, const QString& name) {
  auto* const dock = window.findChild<QDockWidget*>(name);
  dock->show();
  dock->raise();
}

void add_with_text(QToolBar& bar, QAction* action) {
  bar.addAction(action);
  qobject_cast<QToolButton*>(bar.widgetForAction(action))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

void add_menu_button(QToolBar& bar, QMenu* menu, std::string_view icon_name) {
  auto* const button = new QToolButton;
  button->setIcon(icon(icon_name));
  button->setText(menu->title().remove('&'));
  button->setToolTip(button->text());
  if (icon_name != "camera") button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  button->setPopupMode(QToolButton::InstantPopup);
  button->setMenu(menu);
  bar.addWidget(button);
}

}  // namespace

QAction* MainWindow::add_command(QMenu* menu, const Command& command, const std::function<void()>& run,
                                 const std::function<bool()>& is_enabled) {
  auto* const action = new QAction(icon(command.icon), command.text, this);
  action->setObjectName(QString(command.text).remove('&').remove("…"));
  QList<QKeySequence> keys;
  for (const QString& key : command.keys.split(';', Qt::SkipEmptyParts)) keys << QKeySequence(key);
  action->setShortcuts(keys);
  const QString shortcut = keys.isEmpty() ? "" : " (" + keys.front().toString(QKeySequence::NativeText) + ")";
  action->setToolTip(action->objectName() + shortcut + (command.tip.isEmpty() ? "" : "\n" + command.tip));
  menu->addAction(action);

  connect(action, &QAction::triggered, this, [this, run, is_enabled] {
    if (!is_enabled || is_enabled()) run();
    session_.notify();
  });
  if (is_enabled) session_.watch(action, [action, is_enabled] { action->setEnabled(is_enabled()); });
  return action;
}

QAction* MainWindow::add_toggle(QMenu* menu, const Command& command, const std::function<bool()>& is_on,
                                const std::function<void(bool)>& set) {
  QAction* const action = add_command(menu, command, [is_on, set] { set(!is_on()); });
  action->setCheckable(true);
  action->setIconVisibleInMenu(false);
  session_.watch(action, [action, is_on] { action->setChecked(is_on()); });
  return action;
}

QAction* MainWindow::add_toggle(QMenu* menu, const Command& command, bool ViewState::* setting) {
  return add_toggle(
      menu, command, [this, setting] { return session_.view.*setting; },
      [this, setting](bool on) { session_.view.*setting = on; });
}

void MainWindow::add_file_menu(QToolBar& bar) {
  QMenu* const menu = menuBar()->addMenu("&File");
  const auto leave_start_page_if = [this](bool done) {
    if (done) show_start_page(false);
  };
  actions_.start_page = add_toggle(
      menu, {"Start pa&ge", "Alt+Home", "home", "The examples, and recent studies"},
      [this] { return start_page_ != nullptr; }, [this](bool on) { show_start_page(on); });
  actions_.new_study =
      add_command(menu, {"&New", "Ctrl+N", "new"}, [=, this] { leave_start_page_if(studies_.start_new()); });
  actions_.open = add_command(menu, {"&Open…", "Ctrl+O", "open"}, [=, this] {
    const bool opened = studies_.ask_and_open();
    leave_start_page_if(opened);
    if (opened) meshes_.ask_for_units();
  });
  QMenu* const recent = menu->addMenu("Open &recent");
  connect(menu, &QMenu::aboutToShow, this, [this, recent] {
    recent->clear();
    for (const Path& file : StudyFiles::recent())
      recent->addAction(menu_text(text_of(file)), this, [this, file] { open_file(file); });
    recent->setEnabled(!recent->isEmpty());
  });
  add_command(
      menu, {"Re&vert", "Ctrl+F5"}, [this] { open_file(Path(session_.study().file)); },
      [this] { return !session_.study().file.empty(); });
  QAction* const save = add_command(menu, {"&Save", "Ctrl+S", "save"}, [this] { studies_.save(false); });
  add_command(menu, {"Save &as…", "Ctrl+Shift+S"}, [this] { studies_.save(true); });
  menu->addSeparator();
  actions_.import = add_command(menu, {"&Import…", "Ctrl+I", "import", "A CAD or mesh file"}, [=, this] {
    const bool added = meshes_.ask_and_import(studies_.folder());
    if (added) viewport_->frame_when_ready();
    leave_start_page_if(added);
  });
  actions_.reload = add_command(menu, {"Re&load meshes", "F5"}, [this] { meshes_.reload(); });
  actions_.relink = add_command(
      menu, {"Re-lin&k…"}, [this] { meshes_.relink(studies_.folder()); }, [this] { return meshes_.can_relink(); });
  actions_.state_units = add_command(
      menu, {"State the &unit…"}, [this] { meshes_.ask_for_units(); },
      [this] { return !session_.run().compiled.unit_ambiguities.empty(); });
  menu->addSeparator();
  QAction* const report =
      add_command(menu, {"&Export…", "Ctrl+E", "report", "The report, the results, the meshes, the motion or a film"},
                  [this] { ask_and_export(this, session_, *viewport_, studies_.folder()); });
  add_command(menu, {"Side &by side…", "Ctrl+Shift+B"},
              [this] { ask_and_show_side_by_side(this, session_, studies_.folder()); });
  add_command(menu, {"Save a &picture…", "Ctrl+Shift+P", "camera"},
              [this] { ask_and_save_screenshot(this, *viewport_, studies_.folder()); });
  add_command(menu, {"&Copy the picture", "Ctrl+Shift+C"},
              [this] { QApplication::clipboard()->setImage(viewport_->screenshot()); });
  menu->addSeparator();
  add_command(menu, {"&Quit", "Ctrl+Q"}, [this] { close(); });
  bar.addActions({actions_.start_page, actions_.open, save, actions_.import, report});
  bar.addSeparator();
}

void MainWindow::add_edit_menu(QToolBar& bar) {
  QMenu* const menu = menuBar()->addMenu("&Edit");
  QAction* const undo = add_command(
      menu, {"&Undo", "Ctrl+Z", "undo"}, [this] { session_.undo(); },
      [this] { return !session_.history().undo_label().empty(); });
  QAction* const redo = add_command(
      menu, {"&Redo", "Ctrl+Y;Ctrl+Shift+Z", "redo"}, [this] { session_.redo(); },
      [this] { return !session_.history().redo_label().empty(); });
  session_.watch(this, [=, this] {
    undo->setText("&Undo " + menu_text(session_.history().undo_label()));
    redo->setText("&Redo " + menu_text(session_.history().redo_label()));
  });
  menu->addSeparator();
  const auto is_whole = [this] {
    return session_.selection().kind != Kind::study && session_.selection().kind != Kind::part;
  };
  const auto has_shape = [this] { return can_be_flagged(session_.selection()); };
  actions_.rename = add_command(
      menu, {"Re&name", "F2"}, [this] { tree_->rename_selection(); },
      [=, this] {
        return is_whole() && session_.selection().kind != Kind::check && session_.selection().kind != Kind::task;
      });
  actions_.duplicate = add_command(
      menu, {"Du&plicate", "Ctrl+D"},
      [this] { session_.add("Duplicate", [&](Study& study) { return duplicate(study, session_.selection()); }); },
      is_whole);
  actions_.remove = add_command(
      menu, {"&Delete", "Del"}, [this] { delete_selection(session_); },
      [this] { return session_.selection().kind != Kind::study; });
  menu->addSeparator();
  const auto add_flag = [&](const Command& command, PartFlag flag) {
    QAction* const action =
        add_command(menu, command, [this, flag] { toggle_flag(session_, session_.all_selected(), flag); }, has_shape);
    action->setCheckable(true);
    session_.watch(action,
                   [this, action, flag] { action->setChecked(is_flagged(session_, session_.selection(), flag)); });
    return action;
  };
  actions_.hide = add_flag({"&Hide", "H"}, PartFlag::invisible);
  actions_.see_through = add_flag({"See &through", "T"}, PartFlag::see_through);
  actions_.exclude = add_flag({"E&xclude from the checks"}, PartFlag::excluded);
  actions_.isolate = add_toggle(
      menu, {"&Isolate", "I"}, [this] { return !session_.view.isolated.empty(); },
      [=, this](bool on) {
        session_.view.isolated = on && has_shape() ? session_.all_selected() : std::vector<Element>{};
      });
  add_command(menu, {"&Show everything", "Shift+H"}, [this] { show_everything(session_); });
  menu->addSeparator();
  add_command(menu, {"&Find", "Ctrl+F", "search"}, [this] { findChild<QWidget*>("search")->setFocus(); });
  add_command(menu, {"Cancel, or select nothing", "Esc"},
              [this] { start_page_ ? show_start_page(false) : viewport_->escape(); });
  bar.addActions({undo, redo});
  bar.addSeparator();
}

void MainWindow::add_tools_menu(QToolBar& bar) {
  QMenu* const menu = menuBar()->addMenu("&Tools");
  const std::array<Command, 8> tools{{{"&Select", "V", "select"},
                                      {"&Move", "M", "move", "Objects, controls and people; slides a sitter's seat"},
                                      {"&Turn", "R", "turn"},
                                      {"&Pose", "P", "pose", "Drag a hand, a foot, the pelvis or the gaze"},
                                      {"S&eat", "S", "seat", "Make a seat: click its pan, then its back"},
                                      {"&Control", "C", "control", "Make a control: click a part"},
                                      {"T&ape", "L", "tape", "Measure between two points"},
                                      {"&Distance", "D", "distance", "The least distance between two things"}}};
  for (std::size_t i = 0; i < tools.size(); ++i) {
    const auto kind = static_cast<ToolKind>(i);
    add_with_text(bar, add_toggle(
                           menu, tools[i], [this, kind] { return viewport_->tool_kind() == kind; },
                           [this, kind](bool) {
                             const bool was_posing = viewport_->tool_kind() == ToolKind::pose;
                             viewport_->use(kind);
                             if (kind == ToolKind::pose) posture_dock_->raise();
                             if (kind != ToolKind::pose && was_posing) findChild<QDockWidget*>("Checks panel")->raise();
                           }));
  }
  add_toggle(
      menu, {"P&robe", "B", "envelope", "Point anywhere to see how it is reached"},
      [this] { return viewport_->tool_kind() == ToolKind::probe; }, [this](bool) { viewport_->use(ToolKind::probe); });
  add_toggle(
      menu, {"Sp&lit", "Shift+X", "cut", "Make a part of a piece or a region of a mesh"},
      [this] { return viewport_->tool_kind() == ToolKind::split; }, [this](bool) { viewport_->use(ToolKind::split); });
  add_command(menu, {"&Fit trial", "Ctrl+J", "person", "Try a whole population in the shown person's place"},
              [this] { bring_up_panel(*this, "Fit trial panel"); });
  add_command(menu, {"Sc&ores", "Ctrl+M", "check", "RULA, REBA, loads, lifting, comfort and time"}, [this] {
    bring_up_panel(*this, "Scores panel");
    session_.view.scores = true;
    session_.notify();
  });
  add_command(menu, {"L&ive session", "Ctrl+Shift+L", "person", "Drive the shown person from trackers"},
              [this] { bring_up_panel(*this, "Live panel"); });
  menu->addSeparator();
  add_toggle(menu, {"S&nap", "N", "snap"}, &ViewState::snaps);
  bar.addSeparator();
}

void MainWindow::add_add_menu(QToolBar& bar) {
  QMenu* const menu = menuBar()->addMenu("&Add");
  actions_.add_people = add_command(
      menu, {"&People…", "A", "person", "By percentile, dimensions, survey subject or boundary family"}, [this] {
        const std::size_t before = session_.study().crew.size();
        ask_to_add_people(this, session_, viewport_->spot_in_view());
        if (session_.study().crew.size() > before) viewport_->frame_when_ready();
      });
  actions_.add_checks = add_command(menu, {"&Checks…", "K", "check", "Who must reach which controls"},
                                    [this] { ask_to_add_checks(this, session_); });
  for (const CheckKind* const kind : check_kinds())
    if (!kind->menu.empty())
      add_command(
          menu, {to_qt(kind->menu), "", "check"}, [this, kind] { add_default_check(session_, *kind); },
          [this] { return session_.shown_member().has_value(); });
  add_command(
      menu, {"Reach &volume", "Shift+V", "envelope", "All that the shown person can reach"},
      [this] { session_.add("Add a volume", [&](Study& study) { return add_volume(study, session_.view.person); }); },
      [this] { return session_.shown_member().has_value(); });
  menu->addSeparator();
  auto* const shapes = new QMenu("Shape", this);
  const auto add_from_library = [this] {
    const std::string stem = ask_for_library_object(this);
    const auto make = [&](Study& study) {
      return add_library_object(study, stem, clear_of_people(study, viewport_->spot_in_view()));
    };
    if (!stem.empty() && session_.add("Add " + stem, make)) viewport_->use(ToolKind::move);
  };
  menu->addAction(add_command(shapes, {"From the &library…", "Ctrl+L", "group", "Doors, controls, tools and seats"},
                              add_from_library));
  const auto add_shape = [&](const Command& command, const std::function<Element(Study&, const Vec3&)>& make) {
    menu->addAction(add_command(
        shapes, command, [this, make, label = "Add " + QString(command.text).remove('&').toLower().toStdString()] {
          if (session_.add(
                  label, [&](Study& study) { return make(study, clear_of_people(study, viewport_->spot_in_view())); }))
            viewport_->use(ToolKind::move);
        }));
  };
  const auto placed = [](const ObjectSpec& object) {
    return [object](Study& study, const Vec3& spot) {
      ObjectSpec moved = object;
      moved.position += spot;
      return add_object(study, moved);
    };
  };
  add_shape({"&Box", "", "box"}, placed({.name = "box", .position = {0, 0, 0.2}, .box = Vec3(0.4, 0.4, 0.4)}));
  add_shape({"C&ylinder", "", "cylinder"},
            placed({.name = "cylinder", .position = {0, 0, 0.2}, .cylinder = Vec2(0.2, 0.4)}));
  add_shape({"&Sphere", "", "sphere"}, placed({.name = "sphere", .position = {0, 0, 0.1}, .sphere = 0.2}));
  add_shape({"Plain s&eat", "", "seat"}, add_plain_seat);
  for (const char* const name : {"Stool", "Armchair", "Console chair", "Pilot seat"}) {
    const std::string stem = QString(name).toLower().replace(' ', '_').toStdString();
    add_shape({name, "", "seat"},
              [stem](Study& study, const Vec3& spot) { return add_library_object(study, stem, spot); });
  }
  add_shape({"&Group", "", "group"}, placed({.name = "group"}));
  add_with_text(bar, actions_.add_people);
  add_with_text(bar, actions_.add_checks);
  add_menu_button(bar, shapes, "box");
}

void MainWindow::add_camera_commands(QMenu* menu, QToolBar& bar) {
  auto* const cameras = new QMenu("Camera", this);
  const auto add = [&](const Command& command, const std::function<void()>& run) {
    QAction* const action = add_command(cameras, command, run);
    menu->addAction(action);
    return action;
  };
  const std::array<const char*, viewpoint_names.size()> labels{"&Oblique",    "&Left side", "&Front",        "&Top",
                                                               "&Right side", "R&ear",      "From the e&yes"};
  for (std::size_t i = 0; i < labels.size(); ++i)
    add({labels[i], QString("%1;Ctrl+%1").arg(i + 1)}, [this, i] { viewport_->look_from(static_cast<Viewpoint>(i)); });
  actions_.frame = add({"Fra&me the selection", "F", "frame"}, [this] { viewport_->frame_selection(); });
  menu->addAction(add_toggle(
      cameras, {"Ort&hographic", "O"}, [this] { return viewport_->stays_orthographic; },
      [this](bool on) {
        Camera camera = viewport_->camera();
        viewport_->stays_orthographic = on;
        camera.orthographic = on && !viewport_->is_first_person();
        viewport_->set_camera(camera);
      }));
  add({"Sa&ve this view…", "Ctrl+B", "camera"}, [this] {
    const std::string name =
        ask_for_name(this, "Save this view", unused_name("view", names_of(session_.study().views)));
    if (!name.empty())
      session_.add("Save a view", [&](Study& study) {
        return Element{Kind::view, study.views.emplace_back(viewport_->as_view(name)).name};
      });
  });
  auto* const unlisted = new QMenu(this);
  const auto is_view = [this] { return session_.selection().kind == Kind::view; };
  actions_.show_view = add_command(unlisted, {"Show the view"}, [=, this] {
    if (is_view()) viewport_->show_view(*find_named(session_.study().views, session_.selection().name));
  });
  actions_.update_view = add_command(
      unlisted, {"Update the view"},
      [this] {
        session_.edit("Update the view", [&](Study& study) {
          *find_named(study.views, session_.selection().name) = viewport_->as_view(session_.selection().name);
        });
      },
      is_view);
  add_menu_button(bar, cameras, "camera");
}

void MainWindow::add_view_menu(QToolBar& bar) {
  QMenu* const menu = menuBar()->addMenu("&View");
  add_camera_commands(menu, bar);
  menu->addSeparator();
  bar.addAction(add_command(
      menu, {"Add a &section", "X", "section", "A plane that you can slide"},
      [this] { add_section(session_, viewport_->camera()); },
      [this] { return session_.view.sections.size() < section_limit; }));
  bar.addAction(add_toggle(menu,
                           {"&Cut-away", "Ctrl+K", "cut", "Takes away the walls and roof on your side of the crew"},
                           &ViewState::cut_away));
  bar.addAction(add_toggle(
      menu, {"Reach vo&lumes", "Ctrl+R", "envelope", "Those last selected, or else where the fingertips reach"},
      &ViewState::envelopes));
  add_toggle(menu, {"Vision cones and &blind zones", "Ctrl+G"}, &ViewState::vision);
  add_toggle(menu, {"Colour bodies by score"}, &ViewState::scores);
  add_toggle(menu, {"One &person", "Ctrl+P"}, &ViewState::alone);
  add_toggle(menu, {"Results"}, &ViewState::results);
  add_toggle(menu, {"Measures"}, &ViewState::measures);
  actions_.dimensions = add_command(
      menu, {"Body &dimensions…"}, [this] { make_dimensions_dialog(this, session_)->show(); },
      [this] { return session_.shown_member().has_value(); });
  menu->addSeparator();
  add_toggle(
      menu, {"&Inches", "Ctrl+U"}, [this] { return session_.view.units == Units::inches; },
      [this](bool on) {
        session_.view.units = on ? Units::inches : Units::millimetres;
        session_.view.snap_length = on ? 0.5 * metres_per(Units::inches) : ViewState{}.snap_length;
      });
  add_toggle(
      menu, {"Dar&k theme", "Ctrl+T"}, [this] { return session_.view.is_dark; }, [this](bool on) { set_dark(on); });
}

void MainWindow::add_window_menu() {
  QMenu* const menu = menuBar()->addMenu("&Window");
  for (QDockWidget* const dock : findChildren<QDockWidget*>()) {
    dock->toggleViewAction()->setEnabled(true);
    menu->addAction(dock->toggleViewAction());
  }
  menu->addSeparator();
  add_command(menu, {"&Reset the layout"}, [this] { restoreState(default_layout_); });
  QMenu* const help = menuBar()->addMenu("&Help");
  add_command(help, {"&Guide me from a mesh to an answer"}, [this] {
    show_start_page(false);
    findChild<QWidget*>("guide")->show();
  });
  add_command(help, {"&Manual", "F1"}, [this] { open_manual(*this, session_, *viewport_); });
}

}  // namespace crewfit
