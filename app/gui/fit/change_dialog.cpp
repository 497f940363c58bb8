#include <QDialog>
#include <QDoubleSpinBox>
#include <QFormLayout>

#include "app/gui/fit/fit_panel.h"
#include "app/gui/widgets/prompts.h"
#include "app/render/qt_support.h"
#include "study/edit/additions.h"
#include "study/edit/placement.h"

namespace crewfit {

void ask_to_allow_change(QWidget* parent, Session& session) {
  const std::vector<std::string> seats = seat_names(session.study());
  std::vector<std::string> movable = site_names(session.study());
  std::ranges::copy(names_of(session.study().objects), std::back_inserter(movable));
  const Units units = session.view.units;
  QDialog dialog(parent);
  dialog.setWindowTitle("Allow a change");
  auto* const what = new QComboBox;
  for (const std::string& seat : seats) what->addItem(to_qt("add travel to " + seat));
  for (const std::string& name : movable) what->addItem(to_qt("move " + name));
  // The first four follow `travel_end_names`. Left and right apply only to moves, not to seat travel.
  const std::array<std::pair<std::string, Vec3>, 6> ways{{{"back", {-1, 0, 0}},
                                                          {"forward", {1, 0, 0}},
                                                          {"down", {0, 0, -1}},
                                                          {"up", {0, 0, 1}},
                                                          {"left", {0, 1, 0}},
                                                          {"right", {0, -1, 0}}}};
  auto* const way = new QComboBox;
  for (const auto& [name, direction] : ways) way->addItem(to_qt(name));
  auto* const by = new QDoubleSpinBox;
  by->setRange(0, 1 / metres_per(units));
  by->setDecimals(units == Units::inches ? 2 : 0);
  by->setValue(0.05 / metres_per(units));
  by->setSuffix(" " + to_qt(units_names[index_of(units)]));
  auto* const form = new QFormLayout(&dialog);
  for (const auto& [label, widget] :
       {std::pair<const char*, QWidget*>{"A fix may", what}, {"Towards", way}, {"By up to", by}}) {
    widget->setObjectName(label);
    form->addRow(label, widget);
  }
  form->addRow(ok_cancel_box(dialog));
  if (dialog.exec() != QDialog::Accepted || what->currentIndex() < 0) return;
  session.try_edit("Allow a change", [&](Study& study) -> Status {
    const auto chosen = static_cast<std::size_t>(what->currentIndex());
    const auto end = static_cast<std::size_t>(way->currentIndex());
    const bool is_travel = chosen < seats.size();
    if (is_travel && end >= travel_end_names.size()) return Error{.what = "a seat does not travel sideways"};
    const std::string name = is_travel ? seats[chosen] : movable[chosen - seats.size()];
    ChangeSpec change{.name = unused_name(name + " " + ways[end].first, names_of(study.fit.changes)),
                      .range = {0, by->value() * metres_per(units)}};
    if (is_travel)
      std::tie(change.seat, change.end) = std::pair(Reference{name}, end);
    else
      std::tie(change.move, change.along) = std::pair(std::vector{Reference{name}}, ways[end].second);
    study.fit.changes.push_back(change);
    return Done{};
  });
}

}  // namespace crewfit
