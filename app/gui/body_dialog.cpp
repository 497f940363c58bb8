#include "app/gui/body_dialog.h"

#include <QDoubleSpinBox>
#include <QHeaderView>

#include "app/render/qt_support.h"
#include "kinematics/anthropometry/plausibility.h"
#include "study/output/body_sheet.h"

namespace crewfit {

BodyDialog::BodyDialog(Session& session, QWidget* parent)
    : QDialog(parent), session_(session), summary_(new QLabel), dimensions_(new QTreeWidget) {
  setObjectName("body_dialog");
  resize(860, 520);
  auto* const form = new QFormLayout;
  add_person_choice(*form);
  add_number(*form, "Age", " years", {16, 100}, 1, [](MemberSpec& member) -> double& { return member.body.age; });
  add_number(*form, "Joint ranges", " %", {5, 100}, 100,
             [](MemberSpec& member) -> double& { return member.mobility.all; });
  add_number(*form, "Helmet", " mm", {0, 100}, 1000, [](MemberSpec& member) -> double& { return member.kit.helmet; });
  add_number(*form, "Boots", " mm", {0, 100}, 1000, [](MemberSpec& member) -> double& { return member.kit.boots; });
  add_number(*form, "Gloves", " mm", {0, 10}, 1000, [](MemberSpec& member) -> double& { return member.kit.gloves; });
  add_number(*form, "Clothing", " mm", {0, 50}, 1000,
             [](MemberSpec& member) -> double& { return member.kit.clothing; });
  summary_->setTextFormat(Qt::PlainText);
  summary_->setWordWrap(true);
  form->addRow(summary_);

  dimensions_->setObjectName("dimensions");
  dimensions_->setHeaderLabels({"Dimension", "Value", "Percentile", "Source", "On the manikin"});
  dimensions_->setRootIsDecorated(false);
  dimensions_->setAlternatingRowColors(true);
  dimensions_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  auto* const row = new QHBoxLayout(this);
  row->addLayout(form);
  row->addWidget(dimensions_, 1);
}

void BodyDialog::add_number(QFormLayout& form, const QString& name, const QString& unit, Range range, double scale,
                            const std::function<double&(MemberSpec&)>& value) {
  auto* const box = new QDoubleSpinBox;
  box->setObjectName(name);
  box->setRange(range.low, range.high);
  box->setDecimals(0);
  box->setSuffix(unit);
  box->setKeyboardTracking(false);
  form.addRow(name, box);
  connect(box, &QDoubleSpinBox::valueChanged, this, [this, value, scale](double shown) {
    session_.edit_member([&](MemberSpec& member) { value(member) = shown / scale; });
  });
  show_values_.emplace_back([box, value, scale](MemberSpec& member) {
    const QSignalBlocker quiet(box);
    box->setValue(value(member) * scale);
  });
}

void BodyDialog::add_person_choice(QFormLayout& form) {
  const auto add = [&](const QString& name, int most, const std::function<int(const BodySpec&)>& number_of,
                       const std::function<void(BodySpec&, const BodySpec&, int)>& choose) {
    auto* const box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(0, most);
    box->setSpecialValueText("no");
    box->setKeyboardTracking(false);
    form.addRow(name, box);
    connect(box, &QSpinBox::valueChanged, this, [this, choose](int number) {
      session_.edit_member([&](MemberSpec& member) {
        const BodySpec old = member.body;
        member.body = {.sex = session_.stage()->run().world().crew[*session_.showing.member].body->sex,
                       .age = old.age,
                       .population = old.population};
        if (number > 0) choose(member.body, old, number);
      });
    });
    show_values_.emplace_back([box, number_of](MemberSpec& member) {
      const QSignalBlocker quiet(box);
      box->setValue(number_of(member.body));
    });
  };
  add(
      "Boundary manikin", 99,
      [](const BodySpec& body) { return body.boundary ? static_cast<int>(body.boundary->member) : 0; },
      [](BodySpec& body, const BodySpec& old, int number) {
        body.boundary = old.boundary.value_or(BoundarySpec{});
        body.boundary->member = static_cast<std::size_t>(number);
      });
  add(
      "Synthetic person", 999'999,
      [](const BodySpec& body) { return body.synthetic ? static_cast<int>(body.synthetic->number) : 0; },
      [](BodySpec& body, const BodySpec& old, int number) {
        body.synthetic = old.synthetic.value_or(SyntheticSpec{});
        body.synthetic->number = static_cast<std::uint64_t>(number);
      });
}

void BodyDialog::refresh() {
  if (!session_.showing.member) hide();
  if (!isVisible()) return;
  MemberSpec member = session_.study().crew[*session_.showing.member];
  const CompiledBody& body = session_.stage()->run().compiled.bodies[*session_.showing.member];
  setWindowTitle(to_qt(member.name + " – body and kit"));
  summary_->setText(to_qt(body.description));
  if (!session_.has_edits_waiting())
    for (const auto& show_value : show_values_) show_value(member);
  int index = 0;
  for (const DimensionRow& row : dimension_rows(body)) {
    QTreeWidgetItem* const item =
        index < dimensions_->topLevelItemCount() ? dimensions_->topLevelItem(index) : new QTreeWidgetItem(dimensions_);
    ++index;
    const QStringList cells{to_qt(dimension_names[row.dimension]), to_qt(format_dimension(row.dimension, row.value)),
                            QString::number(row.percentile, 'f', 1), row.was_given ? "given" : "estimated",
                            row.on_manikin ? to_qt(format_dimension(row.dimension, *row.on_manikin)) : ""};
    for (int column = 0; column < cells.size(); ++column) item->setText(column, cells[column]);
  }
}

}  // namespace crewfit
