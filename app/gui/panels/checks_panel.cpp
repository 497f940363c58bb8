#include "app/gui/panels/checks_panel.h"

#include <fmt/format.h>

#include <QHeaderView>
#include <QToolButton>

#include "app/gui/view/session_showing.h"
#include "app/gui/widgets/form.h"
#include "app/gui/widgets/icons.h"
#include "app/render/qt_support.h"
#include "study/output/wording.h"

namespace crewfit {
namespace {

constexpr int check_role = Qt::UserRole;

/// Rows are reused, so that the list keeps its scroll position while something moves.
QTreeWidgetItem& nth_child(QTreeWidgetItem& parent, int row) {
  if (row < parent.childCount()) return *parent.child(row);
  auto* const item = new QTreeWidgetItem(&parent);
  item->setExpanded(true);
  return *item;
}

void keep_children(QTreeWidgetItem& parent, int count) {
  while (parent.childCount() > count) delete parent.takeChild(count);
}

void fill_row(QTreeWidgetItem& item, Verdict verdict, const std::array<std::string, 3>& cells, bool is_final) {
  item.setIcon(0, badge_icon(verdict));
  item.setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    item.setText(static_cast<int>(i), to_qt(cells[i]));
    item.setToolTip(static_cast<int>(i), plain_tip(cells[i]));
    item.setData(static_cast<int>(i), Qt::ForegroundRole, is_final ? QVariant() : QColor(128, 136, 148));
  }
}

}  // namespace

ChecksPanel::ChecksPanel(Session& session, const Actions& actions)
    : session_(session), summary_(plain_label()), rows_(new QTreeWidget) {
  summary_->setObjectName("verdict");
  rows_->setObjectName("checks");
  rows_->setHeaderLabels({"Check", "Margin", "Cause"});
  rows_->setIndentation(10);
  rows_->setUniformRowHeights(true);
  rows_->setExpandsOnDoubleClick(false);
  rows_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
  rows_->header()->resizeSection(0, 150);
  rows_->header()->setSectionResizeMode(2, QHeaderView::ResizeToContents);
  rows_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
  rows_->header()->setStretchLastSection(false);
  auto* const add = new QToolButton;
  add->setDefaultAction(actions.add_checks);
  add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  auto* const top = new QHBoxLayout;
  top->setContentsMargins(10, 0, 4, 4);
  top->addWidget(summary_, 1);
  top->addWidget(add);
  auto* const column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  column->addLayout(top);
  column->addWidget(rows_);
  connect(rows_, &QTreeWidget::itemSelectionChanged, this, &ChecksPanel::row_chosen);
  connect(rows_, &QTreeWidget::itemDoubleClicked, actions.frame, &QAction::trigger);
  session.watch(this, [this] { refresh(); });
}

void ChecksPanel::row_chosen() {
  const QTreeWidgetItem* const item = rows_->selectedItems().value(0);
  if (item == nullptr) return;
  const std::string person = (item->parent() ? item->parent() : item)->text(0).toStdString();
  const QVariant check = item->data(0, check_role);
  session_.view.person = person;
  session_.select(check.isValid() ? Element{.kind = Element::Kind::check, .index = check.toUInt()}
                                  : Element{Element::Kind::member, person});
}

void ChecksPanel::fill_member(QTreeWidgetItem& heading, std::size_t member) {
  const StudyRun& run = session_.run();
  const Units units = session_.view.units;
  int row = 0;
  const auto add_fault = [&](const std::string& name, const std::string& amount, const std::string& cause) {
    QTreeWidgetItem& item = nth_child(heading, row++);
    fill_row(item, Verdict::unsolved, {name, amount, cause}, session_.is_final());
    item.setData(0, check_role, {});
    if (session_.selection() != Element{Element::Kind::member, run.world().crew[member].name}) item.setSelected(false);
  };
  for (const Overlap& overlap : run.assessment.overlaps[member])
    add_fault(spaced(overlap.region), format_length(-overlap.depth, units),
              "overlaps " + run.world().name_of(overlap.part));
  int checks = 0;
  int passes = 0;
  for (std::size_t i = 0; i < run.compiled.checks.size(); ++i) {
    const ReachCheck& check = run.compiled.checks[i];
    if (check.member != member) continue;
    const CheckResult& result = run.assessment.results[i];
    const bool is_marginal = result.verdict == Verdict::pass && result.margin < marginal;
    QTreeWidgetItem& item = nth_child(heading, row++);
    fill_row(item, result.verdict,
             {check.name, margin_text(result, units), is_marginal ? "marginal" : cause_text(run.world(), result)},
             session_.is_final());
    item.setToolTip(0, plain_tip(fmt::format("{}: {}, {}", check.name, spaced(limb_names[index_of(check.limb)]),
                                             grip_names[index_of(check.grip)])));
    item.setData(0, check_role, static_cast<uint>(run.compiled.check_specs[i]));
    const bool is_shown = shown_check(session_) == i;
    if (is_shown && !item.isSelected()) rows_->setCurrentItem(&item);
    item.setSelected(is_shown);
    ++checks;
    passes += result.verdict == Verdict::pass ? 1 : 0;
  }
  for (const std::string& fault : posing_faults(run, member, units)) add_fault("as posed", "", fault);
  keep_children(heading, row);
  QFont bold = font();
  bold.setWeight(QFont::DemiBold);
  heading.setFont(0, bold);
  heading.setText(0, to_qt(run.world().crew[member].name));
  heading.setText(1, checks == 0 ? "" : to_qt(fmt::format("{} of {}", passes, checks)));
  heading.setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
  heading.setText(2, checks == 0 ? "no checks" : "passed");
  if (session_.selection() != Element{Element::Kind::member, run.world().crew[member].name}) heading.setSelected(false);
}

void ChecksPanel::refresh() {
  const QSignalBlocker quiet(rows_);
  const std::size_t crew = session_.run().world().crew.size();
  for (std::size_t member = 0; member < crew; ++member)
    fill_member(nth_child(*rows_->invisibleRootItem(), static_cast<int>(member)), member);
  keep_children(*rows_->invisibleRootItem(), static_cast<int>(crew));
  const std::string_view provisional =
      session_.is_working() ? "Updating…" : "Provisional: best seat positions not found";
  summary_->setText(to_qt(session_.is_final() ? verdict_text(session_.run()) : std::string(provisional)));
  summary_->setMinimumHeight(2 * fontMetrics().height());
}

}  // namespace crewfit
