#include "app/gui/panels/checks_panel.h"

#include <fmt/format.h>

#include <QHeaderView>
#include <QToolButton>

#include "app/gui/view/session_view.h"
#include "app/gui/widgets/form.h"
#include "app/gui/widgets/icons.h"
#include "app/render/qt_support.h"
#include "report/wording/wording.h"

namespace crewfit {
namespace {

constexpr int check_role = Qt::UserRole;
constexpr int task_role = Qt::UserRole + 1;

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

/// Fills the rows under one person's name.
class RowWriter {
 public:
  RowWriter(QTreeWidgetItem& heading, bool is_final) : heading_(heading), is_final_(is_final) {}
  ~RowWriter() { keep_children(heading_, count_); }
  RowWriter(const RowWriter&) = delete;
  RowWriter& operator=(const RowWriter&) = delete;

  /// Adds a row. A single cell spans all the columns, and a row with no verdict is a remark.
  QTreeWidgetItem& add(std::optional<Verdict> verdict, std::vector<std::string> cells, const QVariant& check = {}) {
    QTreeWidgetItem& item = nth_child(heading_, count_++);
    item.setFirstColumnSpanned(cells.size() == 1);
    item.setIcon(0, verdict ? badge_icon(*verdict) : QIcon());
    item.setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    item.setData(0, check_role, check);
    item.setData(0, task_role, {});
    item.setFlags(verdict ? Qt::ItemIsEnabled | Qt::ItemIsSelectable : Qt::NoItemFlags);
    if (!check.isValid()) item.setSelected(false);
    cells.resize(3);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      item.setText(static_cast<int>(i), to_qt(cells[i]));
      item.setToolTip(static_cast<int>(i), plain_tooltip(cells[i]));
      item.setData(static_cast<int>(i), Qt::ForegroundRole,
                   is_final_ && verdict ? QVariant() : item.treeWidget()->palette().placeholderText().color());
    }
    return item;
  }

  void add_faults(const std::string& title, const std::vector<std::string>& faults) {
    constexpr std::size_t most = 3;
    for (std::size_t i = 0; i < std::min(faults.size(), most); ++i) add(Verdict::unsolved, {title + faults[i]});
    if (faults.size() > most) add({}, {fmt::format("      and {} more, in the report", faults.size() - most)});
  }

 private:
  QTreeWidgetItem& heading_;
  bool is_final_;
  int count_ = 0;
};

std::string_view short_cause(const CheckResult& result) {
  if (result.verdict == Verdict::pass) return result.is_marginal() ? "marginal" : "";
  if (result.cause == Cause::blocked) return result.kind->blocked.substr(0, result.kind->blocked.rfind(" by"));
  constexpr std::array<std::string_view, cause_names.size()> words{"",           "too far",  "joint limit", "blocked",
                                                                   "balance",    "unsolved", "past limit",  "no score",
                                                                   "task fails", "too weak"};
  return words[index_of(result.cause)];
}

}  // namespace

ChecksPanel::ChecksPanel(Session& session, const Actions& actions)
    : session_(session), summary_(plain_label()), rows_(new QTreeWidget) {
  summary_->setObjectName("verdict");
  rows_->setObjectName("checks");
  rows_->setHeaderLabels({"Check", "Margin", "Cause"});
  rows_->headerItem()->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
  rows_->setIndentation(10);
  rows_->setUniformRowHeights(true);
  rows_->setExpandsOnDoubleClick(false);
  rows_->header()->resizeSection(1, fontMetrics().horizontalAdvance("+0000 mm") + 12);
  rows_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
  rows_->header()->resizeSection(2, fontMetrics().horizontalAdvance("no checks") + 14);
  rows_->header()->setStretchLastSection(false);
  auto* const add = new QToolButton;
  add->setDefaultAction(actions.add_checks);
  add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  auto* const top = new QHBoxLayout;
  top->setContentsMargins(10, 0, 4, 4);
  top->addWidget(summary_, 1);
  top->addWidget(add);
  QVBoxLayout* const column = tight_column(this);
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
  if (const QVariant task = item->data(0, task_role); task.isValid())
    session_.select({.kind = Element::Kind::task, .name = person, .index = task.toUInt()});
  else
    session_.select(check.isValid() ? Element{.kind = Element::Kind::check, .index = check.toUInt()}
                                    : Element{Element::Kind::member, person});
}

void ChecksPanel::fill_member(QTreeWidgetItem& heading, std::size_t member) {
  const StudyRun& run = session_.run();
  const Units units = session_.view.units;
  RowWriter rows(heading, session_.is_final());
  rows.add({}, {run.world().crew[member].description});
  std::vector<std::string> overlaps;
  const BodyFit& fit = run.assessment.fits[member];
  if (!fit.fits()) rows.add(Verdict::fail, {"Does not fit: " + misfit_text(run.world(), fit, units)});
  for (const Overlap& overlap : run.assessment.overlaps[member])
    if (!fit.worst || overlap.region != fit.worst->region || overlap.part != fit.worst->part)
      overlaps.push_back(overlap_text(run.world(), overlap, units));
  rows.add_faults("", overlaps);
  int checks = 0;
  int passes = 0;
  for (std::size_t i = 0; i < run.compiled.checks.size(); ++i) {
    const Check& check = run.compiled.checks[i];
    if (check.member != member) continue;
    const CheckResult& result = run.assessment.results[i];
    const auto spec = static_cast<uint>(run.compiled.check_specs[i]);
    QTreeWidgetItem& item =
        rows.add(result.verdict, {check.name, margin_text(result, units), std::string(short_cause(result))}, spec);
    item.setToolTip(0, plain_tooltip(check.name + ": " + requirement_text(check, units)));
    if (result.cause == Cause::blocked || result.lost_hold) rows.add({}, {"      " + cause_text(run.world(), result)});
    if (shown_check(session_) == i && rows_->currentItem() != &item) rows_->setCurrentItem(&item);
    item.setSelected(shown_check(session_) == i);
    ++checks;
    passes += result.verdict == Verdict::pass ? 1 : 0;
  }
  for (std::size_t i = 0; i < run.timeline.rows[member].outcomes.size(); ++i)
    if (run.timeline.rows[member].outcomes[i].failure) {
      QTreeWidgetItem& item = rows.add(Verdict::fail, {outcome_text(run, member, i, units)});
      item.setData(0, task_role, static_cast<uint>(i));
      item.setSelected(outcome_of(session_, session_.selection()) == &run.timeline.rows[member].outcomes[i]);
    }
  rows.add_faults("as posed, ", posing_faults(run, member, units));
  QFont bold = font();
  bold.setWeight(QFont::DemiBold);
  heading.setFont(0, bold);
  heading.setText(0, to_qt(run.world().crew[member].name));
  const std::vector<TaskOutcome>& tasks = run.timeline.rows[member].outcomes;
  const auto done = std::ranges::count_if(tasks, [](const TaskOutcome& task) { return !task.failure; });
  const std::string tasks_done = tasks.empty() ? "" : fmt::format("{} of {}", done, tasks.size());
  heading.setText(1, to_qt(checks == 0 ? tasks_done : fmt::format("{} of {}", passes, checks)));
  heading.setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
  const char* const without_checks = tasks.empty() ? "no checks" : "done";
  heading.setText(2, checks == 0 ? without_checks : "passed");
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
