#pragma once

#include <QComboBox>
#include <QLabel>
#include <QPushButton>

#include "app/gui/fit/fix_review.h"
#include "app/gui/fit/live_trial.h"
#include "app/gui/fit/scatter_plot.h"

namespace crewfit {

/// The fit trial panel: the share of a population that is accommodated in the shown person's place.
class FitPanel : public QWidget {
 public:
  /// `folder` is where file dialogs start.
  FitPanel(Session& session, std::function<Path()> folder);

  const LiveTrial& trial() const { return trial_; }

 private:
  void add_buttons(QLayout& column);
  void show_verdict();
  void refresh();
  void plot();
  void seat(std::size_t person);
  std::size_t worst_check_of(std::size_t person) const;

  /// Runs the trial on the full population, and then calls `more` with it on the same worker thread.
  void run_full_trial(const QString& title, const std::function<Status(FitRun&, Assets&, Progress&)>& more = {});
  void add_survey();
  void find_fix();
  void compare();
  void save_report();

  Session& session_;
  std::function<Path()> folder_;
  LiveTrial trial_{session_};
  std::shared_ptr<const FitRun> plotted_;
  Units plotted_units_ = Units::millimetres;
  bool is_plot_estimated_ = false;
  bool is_in_view_ = false;
  bool is_busy_ = false;
  bool axes_are_chosen_ = false;
  std::optional<std::string> check_to_show_;  ///< The check to select once the clicked person is seated.
  QLabel* verdict_;
  QLabel* notes_;
  std::array<QComboBox*, 2> axes_{new QComboBox, new QComboBox};
  QWidget* plot_area_ = new QWidget;  ///< It gives way to the review of a fix.
  ScatterPlot* scatter_ = new ScatterPlot;
  FixReview* review_ = new FixReview(session_);
};

/// Asks for a design change that the search for a fix may make, and adds it to the study.
void ask_to_allow_change(QWidget* parent, Session& session);

}  // namespace crewfit
