#include <QComboBox>
#include <QListWidget>
#include <QPushButton>

#include "app/gui/dialogs/dialogs.h"
#include "app/gui/widgets/form.h"
#include "app/gui/widgets/prompts.h"
#include "app/render/qt_support.h"
#include "study/edit/additions.h"

namespace crewfit {
namespace {

/// Adds a list of check boxes. If `only` is among the names, it alone is ticked; otherwise all are.
QListWidget* add_tick_list(QGridLayout& grid, int column, const QString& title, const std::vector<std::string>& names,
                           const std::string& only) {
  auto* const list = new QListWidget;
  list->setObjectName(title);
  for (const std::string& name : names)
    (new QListWidgetItem(to_qt(name), list))
        ->setCheckState(name == only || std::ranges::count(names, only) == 0 ? Qt::Checked : Qt::Unchecked);
  auto* const top = new QHBoxLayout;
  top->addWidget(new QLabel(title), 1);
  for (const auto& [label, state] : {std::pair{"All", Qt::Checked}, {"None", Qt::Unchecked}}) {
    auto* const button = new QPushButton(label);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, list, [list, wanted = state] {
      for (int i = 0; i < list->count(); ++i) list->item(i)->setCheckState(wanted);
    });
    top->addWidget(button);
  }
  grid.addLayout(top, 0, column);
  grid.addWidget(list, 1, column);
  return list;
}

std::vector<std::string> ticked_in(const QListWidget& list) {
  std::vector<std::string> names;
  for (int i = 0; i < list.count(); ++i)
    if (list.item(i)->checkState() == Qt::Checked) names.push_back(list.item(i)->text().toStdString());
  return names;
}

}  // namespace

void ask_to_add_checks(QWidget* parent, Session& session) {
  if (!wait_for_results(parent, session, false)) return;
  if (session.layout().controls.empty() || session.study().crew.empty()) {
    session.refuse("A check needs a control and a person: make a control (C) and add people (A) first.");
    return;
  }
  QDialog dialog(parent);
  dialog.setObjectName("checks_dialog");
  dialog.setWindowTitle("Add reach checks");
  dialog.resize(600, 400);
  auto* const grid = new QGridLayout(&dialog);
  const Element& chosen = session.selection();
  const QListWidget* const controls =
      add_tick_list(*grid, 0, "Controls", names_of(session.layout().controls), chosen.owner + "." + chosen.name);
  const QListWidget* const people = add_tick_list(*grid, 1, "People", names_of(session.study().crew), "");
  // A new control is left selected, but a user who has no checks yet probably wants all the controls.
  if (session.study().checks.empty())
    for (int i = 0; i < controls->count(); ++i) controls->item(i)->setCheckState(Qt::Checked);
  auto* const side = new QComboBox;
  side->addItems(
      {"With the hand or foot on the control's side", "With the left hand or foot", "With the right hand or foot"});
  grid->addWidget(side, 2, 0);
  grid->addWidget(ok_cancel_box(dialog, "Add"), 2, 1);
  if (dialog.exec() != QDialog::Accepted) return;
  session.try_edit("Add checks", [&](Study& study) -> Status {
    const std::optional<Side> limb =
        side->currentIndex() == 0 ? std::nullopt : std::optional(static_cast<Side>(side->currentIndex() - 1));
    if (add_checks(study, session.layout(), ticked_in(*controls), ticked_in(*people), limb) > 0) return Done{};
    return Error{.what = "all that was ticked is checked already"};
  });
}

}  // namespace crewfit
