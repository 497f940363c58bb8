#include <QDialog>
#include <QDoubleSpinBox>
#include <QFormLayout>

#include "app/gui/fit/fit_panel.h"
#include "app/gui/widgets/prompts.h"
#include "app/render/qt_support.h"
#include "study/edit/additions.h"
#include "study/edit/placement.h"

namespace crewfit {
namespace {

/// The first four follow `travel_end_names`, and the last two need a surface.
constexpr std::array<std::string_view, 8> way_names{"back", "forward", "down",         "up",
                                                    "left", "right",   "on a surface", "off a surface"};
constexpr int on_a_surface = 6;

/// The parts that a site or object touches or nearly does, the nearest first.
std::vector<std::string> parts_beside(const Layout& layout, const std::string& name) {
  const Control* const site = find_named(layout.controls, name);
  const PlacedObject* const object = find_named(layout.objects, name);
  if (site == nullptr && object == nullptr) return {};
  const std::vector<PartId>& own = site != nullptr ? site->parts : object->parts;
  Box bounds;
  for (const PartId part : own) bounds.extend(layout.scene.part(part).bounds);
  if (site != nullptr && own.empty() && site->position) bounds.extend(*site->position);
  std::map<PartId, double> gaps;
  const double within = bounds.diagonal().norm() / 2 + 0.05;
  for (const auto& tree : layout.scene.assemblies)
    tree->visit_near({bounds.center(), bounds.center()}, within, [&](PartId part, const Triangle& face) {
      const double gap = (nearest_point(face, bounds.center()) - bounds.center()).norm();
      if (gap < within && std::ranges::count(own, part) == 0)
        gaps[part] = std::min(gaps.try_emplace(part, gap).first->second, gap);
    });
  std::vector<std::pair<PartId, double>> nearest(gaps.begin(), gaps.end());
  std::ranges::stable_sort(nearest, {}, &std::pair<PartId, double>::second);
  std::vector<std::string> names(nearest.size());
  std::ranges::transform(nearest, names.begin(),
                         [&](const auto& one) { return layout.scene.part(one.first).full_name(); });
  return names;
}

Status set_way(ChangeSpec& change, int way, const std::string& surface) {
  if (!change.seat.text.empty()) {
    change.end = static_cast<std::size_t>(way);
    if (change.end >= travel_end_names.size()) return Error{.what = "a seat travels back, forward, down or up"};
  } else if (way < on_a_surface) {
    change.along = std::array<Vec3, 6>{
        {{-1, 0, 0}, {1, 0, 0}, {0, 0, -1}, {0, 0, 1}, {0, 1, 0}, {0, -1, 0}}}[static_cast<std::size_t>(way)];
  } else {
    if (surface.empty()) return Error{.what = change.move[0].text + " is not on any part"};
    (way == on_a_surface ? change.on : change.off) = {{surface}};
  }
  return Done{};
}

}  // namespace

void ask_to_allow_change(QWidget* parent, Session& session) {
  const std::vector<std::string> seats = seat_names(session.study());
  std::vector<std::string> names = seats;
  std::ranges::copy(site_names(session.study()), std::back_inserter(names));
  std::ranges::copy(names_of(session.study().objects), std::back_inserter(names));
  const Units units = session.view.units;
  QDialog dialog(parent);
  dialog.setWindowTitle("Allow a change");
  auto* const what = new QComboBox;
  for (const std::string& name : names)
    what->addItem(to_qt((what->count() < std::ssize(seats) ? "add travel to " : "move ") + name), to_qt(name));
  auto* const way = new QComboBox;
  for (const std::string_view name : way_names) way->addItem(to_qt(name));
  auto* const surface = new QComboBox;
  const auto list_surfaces = [&] {
    surface->clear();
    surface->setEnabled(way->currentIndex() >= on_a_surface);
    if (!surface->isEnabled()) return;
    for (const std::string& name : parts_beside(session.layout(), what->currentData().toString().toStdString()))
      surface->addItem(to_qt(name));
  };
  for (const QComboBox* const box : {what, way})
    QObject::connect(box, &QComboBox::currentIndexChanged, &dialog, list_surfaces);
  list_surfaces();
  auto* const by = new QDoubleSpinBox;
  by->setRange(0, 1 / metres_per(units));
  by->setDecimals(units == Units::inches ? 2 : 0);
  by->setValue(0.05 / metres_per(units));
  by->setSuffix(" " + to_qt(units_names[index_of(units)]));
  auto* const form = new QFormLayout(&dialog);
  for (const auto& [label, widget] : {std::pair<const char*, QWidget*>{"A fix may", what},
                                      {"Towards", way},
                                      {"Surface", surface},
                                      {"By up to", by}}) {
    widget->setObjectName(label);
    form->addRow(label, widget);
  }
  form->addRow(ok_cancel_box(dialog));
  if (dialog.exec() != QDialog::Accepted || what->currentIndex() < 0) return;
  session.try_edit("Allow a change", [&](Study& study) -> Status {
    const std::string name = what->currentData().toString().toStdString();
    ChangeSpec change{.name = unused_name(name + " " + way->currentText().toStdString(), names_of(study.fit.changes)),
                      .range = {0, by->value() * metres_per(units)}};
    if (what->currentIndex() < std::ssize(seats))
      change.seat = {name};
    else
      change.move = {{name}};
    const Status set = set_way(change, way->currentIndex(), surface->currentText().toStdString());
    if (set) study.fit.changes.push_back(change);
    return set;
  });
}

}  // namespace crewfit
