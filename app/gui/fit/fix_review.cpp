#include "app/gui/fit/fix_review.h"

#include <fmt/format.h>

#include <QGridLayout>

#include "app/gui/widgets/form.h"
#include "app/render/qt_support.h"
#include "app/render/staging/ghosts.h"
#include "report/wording/fix_wording.h"

namespace crewfit {

FixReview::FixReview(Session& session) : session_(session) {
  setObjectName("fix_review");
  designs_->setObjectName("Design");
  designs_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  changes_->setObjectName("fix_changes");
  changes_->setWordWrap(true);
  changes_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  auto* const grid = new QGridLayout(this);
  grid->setContentsMargins(0, 0, 0, 0);
  grid->addWidget(designs_, 0, 0, 1, 2);
  grid->addWidget(changes_, 1, 0, 1, 2);
  apply_ = add_button(*grid, "Apply the fix", 2, 0, [this] { apply(); });
  add_button(*grid, "Dismiss it", 2, 1, [this] {
    key_.clear();
    session_.notify();
  });
  connect(designs_, &QComboBox::activated, this, [this] { list_changes(); });
  connect(changes_, &QListWidget::itemChanged, this, [this] { show_ghosts(); });
  hide();
}

void FixReview::offer(std::shared_ptr<const FitRun> run, std::string key) {
  run_ = std::move(run);
  key_ = run_->fix->designs.size() > 1 ? std::move(key) : "";
  designs_->clear();
  for (std::size_t i = 1; i < run_->fix->designs.size(); ++i) {
    const TriedDesign& one = run_->fix->designs[i];
    designs_->addItem(to_qt(fmt::format("{} pass, at a cost of {}", percent_text(confirmed_share(*run_, one)),
                                        format_length(one.cost, session_.view.units))),
                      static_cast<qulonglong>(i));
  }
  designs_->setCurrentIndex(std::max(static_cast<int>(run_->fix->chosen) - 1, 0));
  if (!key_.empty()) list_changes();
}

void FixReview::refresh(const std::string& key) {
  const bool is_offered = !key.empty() && key == key_;
  if (is_offered != isHidden()) return;
  setVisible(is_offered);
  show_ghosts();
}

void FixReview::list_changes() {
  changes_->clear();
  const std::vector<std::string> lines = design_lines(*run_, tried(), session_.view.units);
  auto line = lines.begin();
  for (std::size_t i = 0; i < tried().design.size(); ++i) {
    if (tried().design[i].amount == 0) continue;
    auto* const item = new QListWidgetItem(to_qt(*line++));
    item->setData(Qt::UserRole, static_cast<qulonglong>(i));
    item->setCheckState(Qt::Checked);
    changes_->addItem(item);
  }
  for (; line != lines.end(); ++line) changes_->addItem(to_qt(*line));
  show_ghosts();
}

Design FixReview::ticked() const {
  Design design(tried().design.size());
  for (int row = 0; row < changes_->count(); ++row)
    if (const QListWidgetItem& item = *changes_->item(row); item.checkState() == Qt::Checked) {
      const std::size_t change = item.data(Qt::UserRole).toULongLong();
      design[change] = tried().design[change];
    }
  return design;
}

void FixReview::show_ghosts() {
  session_.view.ghosts = isHidden() ? DrawList{} : ghosts_of(*run_, ticked(), session_.view.units);
  apply_->setEnabled(!isHidden() && ticked() != Design(tried().design.size()));
  session_.notify();
}

void FixReview::apply() {
  session_.try_edit("Apply the fix", [&](Study& study) -> Status {
    if (!run_->fix->space->is_buildable(ticked()))
      return Error{.what = "without the other changes, these would crowd or cross another part"};
    study = changed_by(study, ticked());
    return Done{};
  });
}

}  // namespace crewfit
