#include "app/gui/crew_panel.h"

#include <QFormLayout>
#include <QPushButton>

#include "app/render/qt_support.h"
#include "study/output/wording.h"

namespace crewfit {
namespace {

QLabel* plain_label() {
  auto* const label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setWordWrap(true);
  return label;
}

}  // namespace

CrewPanel::CrewPanel(Session& session)
    : session_(session),
      member_(new QComboBox),
      sex_(new QComboBox),
      slider_(new QSlider(Qt::Horizontal)),
      percentile_(new QDoubleSpinBox),
      harness_(new QComboBox),
      facts_(plain_label()),
      overlaps_(plain_label()),
      body_(new BodyDialog(session, this)) {
  member_->setObjectName("member");
  slider_->setObjectName("percentile");
  harness_->setObjectName("harness");
  sex_->addItems({"woman", "man"});
  for (const std::string_view name : harness_names) harness_->addItem(to_qt(name));
  slider_->setRange(1, 99);
  slider_->setToolTip("Percentile of stature. Every other dimension becomes the average for that stature.");
  percentile_->setRange(0.1, 99.9);
  percentile_->setDecimals(1);
  percentile_->setKeyboardTracking(false);
  overlaps_->setStyleSheet("color: #b3261e");

  auto* const size = new QHBoxLayout;
  size->addWidget(slider_, 1);
  size->addWidget(percentile_);
  auto* const form = new QFormLayout(this);
  form->addRow("Who", member_);
  auto* const more = new QPushButton("Body and kit…");
  more->setObjectName("body_and_kit");
  auto* const kind = new QHBoxLayout;
  kind->addWidget(sex_, 1);
  kind->addWidget(more);
  form->addRow("Body", kind);
  form->addRow("Percentile", size);
  form->addRow("Harness", harness_);
  form->addRow(facts_);
  form->addRow(overlaps_);
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
  setEnabled(false);

  connect(more, &QPushButton::clicked, this, [this] {
    body_->show();
    body_->refresh();
  });
  connect(member_, &QComboBox::activated, this, [this](int index) { member_chosen(static_cast<std::size_t>(index)); });
  connect(sex_, &QComboBox::activated, this, [this] { resize_body(percentile_->value()); });
  connect(slider_, &QSlider::valueChanged, percentile_, &QDoubleSpinBox::setValue);
  connect(percentile_, &QDoubleSpinBox::valueChanged, this, &CrewPanel::resize_body);
  connect(harness_, &QComboBox::activated, this, [this](int index) {
    session_.edit_member([&](MemberSpec& member) { member.harness = static_cast<Harness>(index); });
  });
}

void CrewPanel::resize_body(double percentile) {
  const QSignalBlocker quiet(slider_);
  slider_->setValue(static_cast<int>(std::lround(percentile)));
  session_.edit_member([&](MemberSpec& member) {
    member.body = {.sex = static_cast<Sex>(sex_->currentIndex()),
                   .percentile = percentile,
                   .age = member.body.age,
                   .population = member.body.population};
  });
}

void CrewPanel::refresh() {
  const StudyRun& run = session_.stage()->run();
  QStringList names;
  for (const Member& member : run.world().crew) names << to_qt(member.name);
  if (member_->property("names").toStringList() != names) {
    member_->setProperty("names", names);
    member_->clear();
    member_->addItems(names);
  }
  setEnabled(session_.showing.member.has_value());
  body_->refresh();
  facts_->clear();
  overlaps_->hide();
  if (!session_.showing.member) return;

  const std::size_t index = *session_.showing.member;
  const Member& member = run.world().crew[index];
  facts_->setText(to_qt(body_text(member) + "; " + seat_text(member, run.assessment.frame.figures[index])));
  QStringList overlaps;
  for (const Overlap& overlap : run.assessment.overlaps[index]) overlaps << to_qt(overlap_text(run.world(), overlap));
  overlaps_->setText("Does not fit: " + overlaps.mid(0, 3).join("; ") + (overlaps.size() > 3 ? "; and more" : ""));
  overlaps_->setVisible(!overlaps.isEmpty());

  // An answer to an earlier edit must not pull the controls back from where the user has since put them.
  if (session_.has_edits_waiting() && member_->currentIndex() == static_cast<int>(index)) return;
  const QSignalBlocker quiet_slider(slider_);
  const QSignalBlocker quiet_number(percentile_);
  const double stature = member.body->dimensions["stature"];
  const double percentile = session_.study().crew[index].body.percentile.value_or(
      shipped_population().of(member.body->sex).percentile_of(Dimension("stature").index, stature));
  member_->setCurrentIndex(static_cast<int>(index));
  sex_->setCurrentIndex(static_cast<int>(member.body->sex));
  harness_->setCurrentIndex(static_cast<int>(member.harness));
  percentile_->setValue(percentile);
  slider_->setValue(static_cast<int>(std::lround(percentile)));
}

}  // namespace crewfit
