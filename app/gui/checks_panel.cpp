#include "app/gui/checks_panel.h"

#include <QHeaderView>

#include "app/render/markers.h"
#include "app/render/qt_support.h"
#include "study/output/wording.h"

namespace crewfit {
namespace {

constexpr int check_role = Qt::UserRole;

QIcon badge_icon(Verdict verdict) {
  QPixmap pixmap(36, 36);
  pixmap.setDevicePixelRatio(2);
  pixmap.fill(Qt::transparent);
  QPainter painter(&pixmap);
  paint_badge(painter, {9, 9}, verdict);
  painter.end();
  return pixmap;
}

}  // namespace

ChecksPanel::ChecksPanel(Session& session) : session_(session) {
  setObjectName("checks");
  setHeaderLabels({"Check", "Margin", "Cause"});
  setRootIsDecorated(false);
  setAlternatingRowColors(true);
  header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  connect(this, &QTreeWidget::itemSelectionChanged, this, [this] {
    const QList<QTreeWidgetItem*> rows = selectedItems();
    check_chosen(rows.isEmpty() ? std::nullopt
                                : std::optional<std::size_t>(rows[0]->data(0, check_role).toULongLong()));
  });
}

void ChecksPanel::refresh() {
  const QSignalBlocker quiet(this);
  const StudyRun& run = session_.stage()->run();
  int row = 0;
  // Rows are reused, so that the list keeps its scroll position while a slider moves.
  for (std::size_t i = 0; i < run.compiled.checks.size(); ++i) {
    const ReachCheck& check = run.compiled.checks[i];
    if (check.member != session_.showing.member) continue;
    const CheckResult& result = run.assessment.results[i];
    QTreeWidgetItem* const item = row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
    ++row;
    const bool is_marginal = result.verdict == Verdict::pass && result.margin < marginal;
    const std::string cause = is_marginal ? "marginal" : cause_text(run.world(), result);
    item->setData(0, check_role, static_cast<qulonglong>(i));
    item->setIcon(0, badge_icon(result.verdict));
    item->setText(0, to_qt(check.name));
    item->setText(1, to_qt(margin_text(result)));
    item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    item->setText(2, to_qt(cause));
    item->setToolTip(
        0, to_qt(spaced(limb_names[index_of(check.limb)]) + ", " + std::string(grip_names[index_of(check.grip)])));
    item->setToolTip(2, cause.empty() ? "" : to_qt("<p>" + html_escaped(cause) + "</p>"));
    item->setSelected(session_.showing.check == i);
  }
  while (topLevelItemCount() > row) delete takeTopLevelItem(row);
}

}  // namespace crewfit
