#include "app/gui/fit/fit_panel.h"

#include <fmt/format.h>

#include <QDockWidget>
#include <QFileDialog>
#include <QGridLayout>

#include "app/gui/dialogs/survey_files.h"
#include "app/gui/widgets/form.h"
#include "app/gui/widgets/prompts.h"
#include "app/render/output/fit_files.h"
#include "app/render/qt_support.h"
#include "core/base/parallel.h"
#include "report/results/fit_people.h"
#include "report/wording/dimension_titles.h"
#include "report/wording/fix_wording.h"
#include "study/edit/additions.h"
#include "study/edit/fit_edits.h"
#include "study/fit/fix_search.h"
#include "study/keys/read_study.h"

namespace crewfit {
namespace {

std::string notes_on(const FitRun& run, bool is_whole, Units units) {
  std::vector<std::string> lines{fmt::format("{} of {} in the place of {}.",
                                             is_whole ? "A whole trial" : "A quick synthetic sample",
                                             run.roster.people.size(), run.study.fit.who.text)};
  if (run.roster.sources.empty()) lines.push_back("Drawn from: " + run.roster.population + ".");
  std::ranges::copy(opening_lines(run, units), std::back_inserter(lines));
  if (run.fix) {
    lines.push_back(fix_verdict_text(run) + ".");
    std::ranges::copy(limit_lines(run, units), std::back_inserter(lines));
  }
  for (const CheckFinding& finding : run.findings.checks)
    if (finding.failures > 0 && lines.size() < 5 && !run.fix)
      lines.push_back(fmt::format("{}: {} fail, {}", run.trial.checks[finding.check].name, finding.failures,
                                  trial_cause_text(run.trial, finding.check, finding.cause, finding.part)));
  if (run.baseline)
    lines.push_back(fmt::format("Against {}, {} gain and {} lose.", run.baseline->title,
                                run.baseline->comparison.rows[0].gained.size(),
                                run.baseline->comparison.rows[0].lost.size()));
  if (const std::size_t count = fit_warnings(run).size(); count > 0 && is_whole)
    lines.push_back(fmt::format("Cautions in the report: {}.", count));
  return fmt::to_string(fmt::join(lines, "\n"));
}

/// Says why, if the Checks panel and the trial seem to disagree.
std::string difference_from_checks(const Session& session, const FitRun& run) {
  const std::optional<std::size_t> member = session.member_index(run.study.fit.who.text);
  if (!member || !session.is_final()) return "";
  const StudyRun& own = session.run();
  bool passes = own.assessment.fits[*member].fits();
  for (std::size_t i = 0; i < own.compiled.checks.size(); ++i)
    passes &= own.compiled.checks[i].member != *member || own.assessment.results[i].verdict == Verdict::pass;
  const Share& all = run.findings.passing.all;
  if (passes == (run.has_target() ? run.meets_target() : all.count == all.people)) return "";
  const Member& who = own.world().crew[*member];
  return fmt::format(
      "\nThe Checks panel has {} {} because it is about that one person ({}), and this is about {} others in their "
      "place.",
      who.name, passes ? "passing" : "failing", who.description, run.roster.people.size());
}

std::string notes_on(const AccommodationEstimate& estimate, const FitRun& run, const Progress::State& progress) {
  if (estimate.settled() == 0)
    return "This is forecast from the trial before the move. It does not know whether the move blocks anything, and "
           "its interval does not allow for that. Pause to find out.";
  const std::string left = time_left_text(progress);
  return fmt::format("This is forecast from the trial before the move. {} of its {} people have been tried again{}{}.",
                     estimate.settled(), run.roster.people.size(), left.empty() ? "" : ", with ", left);
}

}  // namespace

FitPanel::FitPanel(Session& session, std::function<Path()> folder)
    : session_(session), folder_(std::move(folder)), verdict_(plain_label()), notes_(plain_label()) {
  setObjectName("fit_panel");
  verdict_->setObjectName("fit_verdict");
  notes_->setObjectName("fit_notes");
  QFont bold = font();
  bold.setWeight(QFont::DemiBold);
  verdict_->setFont(bold);
  auto* const column = new QVBoxLayout(this);
  column->addWidget(verdict_);
  column->addWidget(notes_);
  column->addWidget(review_, 1);
  column->addWidget(plot_area_, 1);
  tight_column(plot_area_)->addWidget(scatter_, 1);
  auto* const axis_rows = new QWidget;
  plot_area_->layout()->addWidget(axis_rows);
  auto* const rows = new QFormLayout(axis_rows);
  rows->setContentsMargins(0, 0, 0, 0);
  for (const auto& [label, box] : {std::pair{"Across", axes_[0]}, {"Up", axes_[1]}}) {
    for (const std::string_view name : dimension_titles) box->addItem(to_qt(name));
    box->setObjectName(label);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    rows->addRow(label, box);
    connect(box, &QComboBox::activated, this, [this] {
      axes_are_chosen_ = true;
      plot();
    });
  }
  add_buttons(*column);
  scatter_->clicked = [this](std::size_t person) { seat(person); };
  scatter_->describe = [this](std::size_t person) {
    return fmt::format("{}; least margin: {}", person_text(plotted_->roster.people[person], session_.view.units),
                       plotted_->trial.checks[worst_check_of(person)].name);
  };
  // Qt counts a tab that is behind another as visible, so use the dock's visibility signal instead.
  QTimer::singleShot(0, this, [this] {
    connect(qobject_cast<QDockWidget*>(parentWidget()), &QDockWidget::visibilityChanged, this, [this](bool shown) {
      is_in_view_ = shown;
      session_.notify();
    });
  });
  trial_.refined = [this] { refresh(); };
  session.watch(this, [this] { refresh(); });
}

void FitPanel::add_buttons(QLayout& column) {
  auto* const holder = new QWidget;
  auto* const grid = new QGridLayout(holder);
  grid->setContentsMargins(0, 0, 0, 0);
  const auto add = [&](const QString& text, const std::function<void()>& act) {
    return add_button(*grid, text, grid->count() / 2, grid->count() % 2, act);
  };
  add("Try everyone", [this] { run_full_trial("Trying everyone"); });
  add("Add a survey…", [this] { add_survey(); });
  add("Find a fix", [this] { find_fix(); });
  add("Allow a change…", [this] { ask_to_allow_change(this, session_); });
  add("Compare…", [this] { compare(); });
  add("Save the report…", [this] { save_report(); });
  column.addWidget(holder);
}

void FitPanel::show_verdict() {
  const std::shared_ptr<const FitRun>& run = trial_.run();
  const std::string nothing = session_.shown_member() ? "Trying people…" : "Add a person and some checks first.";
  const std::string without = trial_.error().empty() ? nothing : trial_.error();
  const std::optional<AccommodationEstimate>& estimate = trial_.estimate();
  if (estimate) {
    verdict_->setText(to_qt(estimate_text(*estimate, run->sampling())));
    notes_->setText(to_qt(notes_on(*estimate, *run, trial_.progress())));
  } else {
    verdict_->setText(to_qt(run ? fit_verdict_text(*run) : without));
    notes_->setText(run ? to_qt(notes_on(*run, trial_.is_whole(), session_.view.units) +
                                (trial_.is_current() ? difference_from_checks(session_, *run) : ""))
                        : QString());
  }
  verdict_->setEnabled(estimate || trial_.is_current());
}

void FitPanel::refresh() {
  if (check_to_show_ && session_.is_current()) {
    const CompiledStudy& compiled = session_.run().compiled;
    const std::string name = *std::exchange(check_to_show_, std::nullopt);
    for (std::size_t i = 0; i < compiled.checks.size(); ++i)
      if (compiled.checks[i].name == name && compiled.world.crew[compiled.checks[i].member].name == trial_person_name)
        session_.select({.kind = Element::Kind::check, .index = compiled.check_specs[i]});
  }
  review_->refresh(is_in_view_ && session_.is_current() ? trial_.key() : "");
  plot_area_->setVisible(review_->isHidden());
  if (!is_in_view_ || is_busy_) {
    trial_.stop();
    return;
  }
  trial_.synchronise();
  const std::shared_ptr<const FitRun>& run = trial_.run();
  show_verdict();
  if (run == plotted_ && plotted_units_ == session_.view.units) {
    if (trial_.estimate() || is_plot_estimated_) plot();
    return;
  }
  // Choose new axes only for a full or larger trial, so that they stay fixed while a control is dragged.
  const bool is_anew =
      !plotted_ || trial_.is_whole() || (run && run->roster.people.size() > plotted_->roster.people.size());
  plotted_ = run;
  scatter_->chosen.reset();
  for (std::size_t i = 0; run && is_anew && !axes_are_chosen_ && i < 2; ++i)
    axes_[i]->setCurrentIndex(static_cast<int>(discriminating_dimensions(*run)[i]));
  plot();
}

void FitPanel::plot() {
  plotted_units_ = session_.view.units;
  const std::optional<AccommodationEstimate>& estimate = trial_.estimate();
  is_plot_estimated_ = estimate && plotted_ == trial_.run();
  std::vector<Dot> dots(plotted_ ? plotted_->roster.people.size() : 0);
  for (std::size_t i = 0; i < dots.size(); ++i) {
    const auto value_on = [&](const QComboBox* axis) {
      const auto dimension = static_cast<std::size_t>(axis->currentIndex());
      return shown_value(dimension, plotted_->roster.people[i].dimensions.values[dimension], plotted_units_);
    };
    dots[i] = {{value_on(axes_[0]), value_on(axes_[1])},
               is_plot_estimated_ ? estimate->verdict_of(i) : plotted_->trial.fittings[i].verdict};
  }
  scatter_->show_dots(std::move(dots));
}

std::size_t FitPanel::worst_check_of(std::size_t person) const {
  const std::vector<CheckSummary>& summaries = plotted_->trial.fittings[person].summaries;
  return static_cast<std::size_t>(
      std::ranges::min_element(summaries, {},
                               [](const CheckSummary& summary) { return summary.linear_margin.metres; }) -
      summaries.begin());
}

void FitPanel::seat(std::size_t person) {
  const FitSpec& fit = plotted_->study.fit;
  const MemberSpec* const member = find_named(session_.study().crew, fit.who.text);
  if (member == nullptr) return;
  BodySpec body = body_spec_of(plotted_->roster, fit, person);
  body.population = member->body.population;
  session_.add("Seat " + person_text(plotted_->roster.people[person], session_.view.units),
               [&](Study& study) { return add_trial_person(study, fit.who.text, body); });
  session_.view.person = trial_person_name;
  check_to_show_ = plotted_->trial.checks[worst_check_of(person)].name;
}

void FitPanel::run_full_trial(const QString& title, const std::function<Status(FitRun&, Assets&, Progress&)>& more) {
  if (!wait_for_results(this, session_, false)) return;
  Study study = trial_.subject();
  if (study.fit.surveys.empty() && study.fit.sample == 0) study.fit.sample = default_sample_size;
  Assets assets(session_.asset_folders().folders);
  trial_.preload_meshes(assets);
  const bool has_it = trial_.is_whole() && trial_.is_current();
  Result<FitRun> run = has_it ? Result(*trial_.run()) : Error{};
  const auto work = [&](Progress& progress) {
    with_threads(session_.threads(), [&] {
      if (!has_it) run = run_fit(study, assets, &progress, {.keeps_memo = true});
      if (const Status done = run && more ? more(*run, assets, progress) : Done{}; !done) run = done.error();
    });
  };
  is_busy_ = true;
  trial_.stop();
  const bool ended = run_with_progress(this, title, work);
  is_busy_ = false;
  if (ended && run) trial_.set_full_run(std::make_shared<const FitRun>(std::move(*run)));
  if (ended && !run) show_error(this, run.error());
  session_.notify();
}

void FitPanel::add_survey() {
  const Path file = ask_for_survey(this, "Add a survey", folder_());
  if (file.empty()) return;
  session_.edit("Add a survey", [&](Study& study) {
    study.fit.sample = 0;
    if (std::ranges::count(study.fit.surveys, reference_to(study, file)) == 0)
      study.fit.surveys.push_back(reference_to(study, file));
  });
}

void FitPanel::find_fix() {
  if (!wait_for_results(this, session_, false)) return;
  Assets assets(session_.asset_folders().folders);
  trial_.preload_meshes(assets);
  if (const Status can = can_fix(trial_.subject(), assets); !can) {
    show_error(this, can.error());
    return;
  }
  run_full_trial("Finding a fix",
                 [](FitRun& run, Assets& own, Progress& progress) { return search_fix(run, own, &progress); });
  if (trial_.run() && trial_.run()->fix && trial_.is_current()) review_->offer(trial_.run(), trial_.key());
}

void FitPanel::compare() {
  const Path file = ask_for_file(this, "Compare with another design", folder_(), "Studies (*.json)");
  if (file.empty()) return;
  const Result<Study> other = read_study(file, session_.asset_folders());
  if (!other)
    show_error(this, other.error());
  else
    run_full_trial("Comparing", [&](FitRun& run, Assets& assets, Progress& progress) {
      return compare_with_baseline(run, *other, assets, &progress);
    });
}

void FitPanel::save_report() {
  const Path folder = path_of(
      QFileDialog::getExistingDirectory(this, "A folder for the report and its tables", to_qt(text_of(folder_()))));
  if (folder.empty()) return;
  const std::shared_ptr<QOffscreenSurface> surface = make_qt_surface();
  run_full_trial("Writing the report",
                 [&, units = session_.view.units, is_unsaved = session_.is_modified()](FitRun& run, Assets&,
                                                                                       Progress& progress) -> Status {
                   FitRun noted = run;
                   if (is_unsaved)
                     noted.compiled.warnings.push_back(
                         {.what = "The study had unsaved changes, which its checksum does not cover."});
                   OffscreenRenderer renderer(surface);
                   const Result<FitFiles> files = fit_files(noted, folder, units, true, renderer);
                   if (!files) return files.error();
                   return progress.is_cancelled() ? Done{} : write_files(folder, files->files);
                 });
}

}  // namespace crewfit
