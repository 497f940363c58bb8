#pragma once

#include <QComboBox>
#include <QListWidget>
#include <QPushButton>

#include "app/gui/session/session.h"
#include "study/fit/fit_run.h"

namespace crewfit {

/// Lists the designs that a search proposed, draws the ticked changes of one as ghosts, and applies them.
class FixReview : public QWidget {
 public:
  explicit FixReview(Session& session);

  /// Offers the run's fix whenever the study is the one that `key` stands for, as it is again after an undo.
  void offer(std::shared_ptr<const FitRun> run, std::string key);
  /// `key` stands for the study as it is now, and is empty if nothing is to be shown.
  void refresh(const std::string& key);

 private:
  void list_changes();
  const TriedDesign& tried() const { return run_->fix->designs[designs_->currentData().toULongLong()]; }
  Design ticked() const;
  void show_ghosts();
  void apply();

  Session& session_;
  std::shared_ptr<const FitRun> run_;
  std::string key_;
  QComboBox* designs_ = new QComboBox;
  QListWidget* changes_ = new QListWidget;
  QPushButton* apply_ = nullptr;
};

}  // namespace crewfit
