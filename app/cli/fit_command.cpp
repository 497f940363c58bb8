#include <fmt/format.h>

#include <QGuiApplication>

#include "app/cli/fit_options.h"
#include "app/cli/log.h"
#include "app/cli/progress_printer.h"
#include "app/cli/study_commands.h"
#include "app/render/output/fit_files.h"
#include "core/base/text.h"
#include "report/wording/fix_wording.h"
#include "study/fit/fix_search.h"

namespace crewfit {
namespace {

Result<FitRun> run_requested_fit(const Arguments& arguments) {
  const Result<Study> study = read_study_for_fit(arguments.input, arguments, {arguments.who, {"--who"}});
  if (!study) return study.error();
  Assets assets(arguments.asset_folders());
  // Check all the input before starting the slow trial.
  const std::string& against = arguments.fit.against;
  const Result<Study> other = against.empty() ? Study{} : read_study_for_fit(against, arguments, study->fit.who);
  if (!other) return other.error();
  if (const Status can = arguments.fit.fix ? can_fix(*study, assets) : Done{}; !can) return can.error();
  std::error_code failure;
  std::filesystem::create_directories(path_from_text(arguments.out), failure);
  if (failure) return Error{arguments.out, "", "this folder cannot be made: " + failure.message()};
  ProgressPrinter printer;
  Result<FitRun> run = run_fit(*study, assets, &printer.progress);
  if (!run) return run;
  if (const Status set = against.empty() ? Done{} : compare_with_baseline(*run, *other, assets, &printer.progress);
      !set)
    return set.error();
  if (const Status found = arguments.fit.fix ? search_fix(*run, assets, &printer.progress) : Done{}; !found)
    return found.error();
  return run;
}

std::string percent_of(const Shares& shares, Sex sex) {
  return shares.of[sex].people == 0 ? "-" : percent_text(shares.of[sex].share);
}

std::string cost_lines(const FitRun& run, Units units) {
  if (run.fix->designs.size() < 2) return "";
  constexpr std::string_view row = "{:<14}{:>8}{:>8}{:>10}{:>19}  {}";
  std::string text = "Among those whom the search did not see:\n";
  const auto add = [&](const std::string& line) { text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n"; };
  add(fmt::format(row, "", "women", "men", "cost", "for each 1% gained", ""));
  for (std::size_t i = 0; i < run.fix->designs.size(); ++i) {
    const TriedDesign& tried = run.fix->designs[i];
    add(fmt::format(row, i == 0 ? "as it stands" : design_file_name(i), percent_of(tried.held_out, Sex::female),
                    percent_of(tried.held_out, Sex::male), format_length(tried.cost, units),
                    cost_per_point_text(run, i, units), i > 0 && i == run.fix->chosen ? "chosen" : ""));
  }
  return text;
}

std::string summary_of(const FitRun& run, Units units) {
  const Findings& findings = run.findings;
  std::size_t width = 11;
  for (const Check& check : run.trial.checks) width = std::max(width, check.name.size());
  std::string text = fmt::format("{:<{}}  {:>7} {:>7} {:>7}\n", "", width, "women", "men", "alone");
  const auto add_row = [&](const std::string& name, const Shares& shares, const std::string& alone,
                           const std::string& cause) {
    text += trimmed(fmt::format("{:<{}}  {:>7} {:>7} {:>7}  {}", name, width, percent_of(shares, Sex::female),
                                percent_of(shares, Sex::male), alone, cause));
    text += "\n";
  };
  for (const CheckFinding& finding : findings.checks)
    add_row(run.trial.checks[finding.check].name, finding.passing, std::to_string(finding.alone),
            finding.failures > 0 ? trial_cause_text(run.trial, finding.check, finding.cause, finding.part) : "");
  add_row("every check", findings.passing, "", "");
  text += fmt::format("{} tried. {}.\n", run.roster.people.size(), fit_verdict_text(run));
  for (const std::string& line : opening_lines(run, run.study.report_units)) text += line + "\n";
  if (run.roster.sources.empty()) text += fmt::format("Drawn from: {}.\n", run.roster.population);
  if (!run.study.fit.filters.empty()) text += fmt::format("{} were left out by filters.\n", run.roster.filtered);
  if (run.baseline) {
    const Comparison::Row& all = run.baseline->comparison.rows[0];
    text += fmt::format("Against {}, where {} pass: {} gain and {} lose.\n", run.baseline->title,
                        sexes_text(run.baseline->comparison.before), all.gained.size(), all.lost.size());
    for (const auto& [check, gained, lost] : std::span(run.baseline->comparison.rows).subspan(1))
      if (!gained.empty() || !lost.empty())
        text += fmt::format("  {}: {} gain and {} lose\n", check, gained.size(), lost.size());
  }
  if (!run.fix) return text;
  text += fix_verdict_text(run) + ".\n";
  for (const std::string& line : fix_lines(run, units)) text += fmt::format("  {}\n", line);
  return text + cost_lines(run, units);
}

/// Warns of designs left by an earlier trial. They are not deleted, because the user may have edited them.
void warn_of_earlier_designs(const FitRun& run, const Path& folder) {
  std::error_code ignored;
  const auto warn_if_there = [&](const Path& file) {
    const bool is_there = std::filesystem::exists(file, ignored);
    if (is_there && !std::filesystem::equivalent(file, run.study.file, ignored))
      log_warning({text_of(file), "", "this is from an earlier trial, and was left as it is"});
    return is_there;
  };
  if (!run.has_changed_study()) warn_if_there(folder / "fixed.json");
  for (std::size_t i = run.fix ? run.fix->designs.size() : 1; warn_if_there(folder / design_file_name(i));) ++i;
}

}  // namespace

CommandResult fit_command(const Arguments& arguments) {
  constexpr std::size_t most_rows_logged = 10;
  const Result<FitRun> run = run_requested_fit(arguments);
  if (!run) return run.error();
  for (const std::vector<Roster::Note>* const notes : {&run->roster.refused, &run->roster.estimated})
    for (const Roster::Note& note : std::span(*notes).first(std::min(notes->size(), most_rows_logged)))
      log_warning({note.file, fmt::format("line {}, subject {}", note.line, note.id), note.reason});
  for (const std::string& caution : fit_warnings(*run)) log_warning({.what = caution});

  const std::unique_ptr<QGuiApplication> qt = start_qt_for_pictures();
  OffscreenRenderer renderer;
  const Path folder = path_from_text(arguments.out);
  const Units units = arguments.units_or(run->compiled.units);
  const Result<FitFiles> files = fit_files(*run, folder, units, arguments.fit.pdf, renderer);
  if (const Status written = files ? write_files(folder, files->files) : files.error(); !written)
    return written.error();
  if (files->error) log_warning(*files->error);
  warn_of_earlier_designs(*run, folder);
  print(arguments.json ? files->files.back().second
                       : fmt::format("{}The report is {}\n", summary_of(*run, units), text_of(folder / "report.html")));
  return run->meets_target() ? Outcome::passed : Outcome::failed;
}

}  // namespace crewfit
