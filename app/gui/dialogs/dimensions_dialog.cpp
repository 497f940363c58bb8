#include <QHeaderView>
#include <QTreeWidget>

#include "app/gui/dialogs/dialogs.h"
#include "app/gui/widgets/form.h"
#include "app/render/qt_support.h"
#include "kinematics/anthropometry/plausibility.h"
#include "report/results/body_sheet.h"
#include "report/wording/dimension_titles.h"

namespace crewfit {
namespace {

constexpr int value_column = 1;

/// Sets one dimension of the shown person. This converts any kind of body to one specified by its dimensions.
void set_dimension(Session& session, std::size_t dimension, const std::string& text) {
  const std::optional<std::size_t> member = session.shown_member();
  if (!member) return;
  session.try_edit(std::string(dimension_titles[dimension]), [&](Study& study) -> Status {
    const Result<double> value = parse_quantity(
        text, (is_weight(dimension) ? Quantity::mass() : Quantity::length()).or_empty(), session.view.units);
    if (!value) return value.error();
    const CompiledBody& compiled = session.run().compiled.bodies[*member];
    BodySpec& body = find_named(study.crew, session.view.person)->body;
    const bool is_by_dimensions = !body.percentile && !body.survey && !body.boundary && !body.synthetic;
    body = {.sex = compiled.body->sex,
            .dimensions = is_by_dimensions ? body.dimensions : compiled.given,
            .age = body.age,
            .population = body.population};
    body.dimensions.values[dimension] = *value;
    return Done{};
  });
}

void fill(QTreeWidget& table, const CompiledBody& body, Units units) {
  const QSignalBlocker quiet(table);
  int index = 0;
  for (const DimensionRow& row : dimension_rows(body)) {
    QTreeWidgetItem* const item =
        index < table.topLevelItemCount() ? table.topLevelItem(index) : new QTreeWidgetItem(&table);
    ++index;
    const QStringList cells{to_qt(dimension_titles[row.dimension]),
                            to_qt(format_dimension(row.dimension, row.value, units)),
                            QString::number(row.percentile, 'f', 1), row.was_given ? "given" : "estimated",
                            row.on_manikin ? to_qt(format_dimension(row.dimension, *row.on_manikin, units)) : ""};
    for (int column = 0; column < cells.size(); ++column) item->setText(column, cells[column]);
    item->setData(0, Qt::UserRole, static_cast<qulonglong>(row.dimension));
    item->setToolTip(0, to_qt(dimension_names[row.dimension]));
    item->setFlags(item->flags() | Qt::ItemIsEditable);
  }
}

}  // namespace

QDialog* make_dimensions_dialog(QWidget* parent, Session& session) {
  auto* const dialog = new QDialog(parent);
  auto* const table = new QTreeWidget;
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->resize(660, 520);
  table->setObjectName("dimensions");
  table->setHeaderLabels({"Dimension", "Value", "Percentile", "Source", "On the manikin"});
  table->setRootIsDecorated(false);
  table->setAlternatingRowColors(true);
  table->setEditTriggers(QAbstractItemView::NoEditTriggers);
  table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  auto* const column = new QVBoxLayout(dialog);
  column->addWidget(
      plain_label("Double-click a row to give its value. Clear it to have it estimated from the others."));
  column->addWidget(table);
  QObject::connect(table, &QTreeWidget::itemActivated, table,
                   [table](QTreeWidgetItem* item) { table->editItem(item, value_column); });
  QObject::connect(table, &QTreeWidget::itemChanged, table, [&session](const QTreeWidgetItem* item) {
    set_dimension(session, item->data(0, Qt::UserRole).toULongLong(), item->text(value_column).toStdString());
  });
  session.watch(dialog, [dialog, table, &session] {
    const std::optional<std::size_t> member = session.shown_member();
    table->setEnabled(member.has_value());
    if (!member || !session.is_current()) return;
    dialog->setWindowTitle(to_qt(session.view.person + " – dimensions"));
    fill(*table, session.run().compiled.bodies[*member], session.view.units);
  });
  return dialog;
}

}  // namespace crewfit
