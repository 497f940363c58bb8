#include <fmt/format.h>

#include <QGuiApplication>

#include "app/cli/log.h"
#include "app/cli/study_commands.h"
#include "app/render/output/offscreen_renderer.h"
#include "app/render/output/pdf.h"
#include "app/render/output/workbook.h"
#include "core/base/text.h"
#include "report/pages/score_report.h"
#include "report/pages/templates.h"
#include "report/results/results.h"
#include "report/results/score_results.h"
#include "report/results/volume_output.h"
#include "report/wording/score_wording.h"
#include "report/wording/wording.h"
#include "study/keys/read_study.h"

namespace crewfit {
namespace {

std::string task_summary(const StudyRun& run, std::size_t member, std::size_t task, Units units) {
  const World& world = run.world();
  const auto& [start, end, failure] = run.timeline.rows[member].outcomes[task];
  std::string text = fmt::format("  {:<8} {:5.2f} to {:5.2f} s  {}{}\n", failure ? "failed" : "done", start, end,
                                 task_text(world, world.crew[member].tasks[task]),
                                 failure ? ": " + failure_text(world, *failure, units) : "");
  const std::vector<std::string> lines = reasoning_lines(run, member, task, units);
  for (std::size_t k = 0; k < lines.size() && (failure || k == 0); ++k) text += fmt::format("{:11}{}\n", "", lines[k]);
  return text;
}

std::string summary_of(const StudyRun& run, const Volumes& volumes, Units units) {
  const World& world = run.world();
  std::size_t width = 0;
  for (const Check& check : run.compiled.checks) width = std::max(width, check.name.size());
  std::string text;
  for (std::size_t member = 0; member < world.crew.size(); ++member) {
    const Member& who = world.crew[member];
    text += fmt::format("{}: {}; {}\n", who.name, body_text(who, units),
                        seat_text(*world.layout, who, run.assessment.frame.figures[member], units));
    if (!run.assessment.fits[member].fits())
      text += fmt::format("  does not fit: {}\n", misfit_text(world, run.assessment.fits[member], units));
    for (std::size_t i = 0; i < run.compiled.checks.size(); ++i) {
      const CheckResult& result = run.assessment.results[i];
      if (run.compiled.checks[i].member != member) continue;
      const std::string row =
          fmt::format("{:<8} {:<{}} {:>8}  {}", verdict_names[index_of(result.verdict)], run.compiled.checks[i].name,
                      width, margin_text(result, units), remark_text(world, result, units));
      text += fmt::format("  {}\n", trimmed(row));
    }
    for (std::size_t i = 0; i < who.tasks.size(); ++i) text += task_summary(run, member, i, units);
    if (is_scored_on_request(run, member)) text += fmt::format("  at worst {}\n", scores_line(run.appraisals[member]));
    for (const Overlap& overlap : run.assessment.overlaps[member])
      text += fmt::format("  overlap  {}\n", overlap_text(world, overlap, units));
    for (const std::string& fault : posing_faults(run, member, units)) text += fmt::format("  as posed {}\n", fault);
  }
  for (std::size_t i = 0; i < run.measured.size(); ++i)
    text += fmt::format("{}: {}\n", run.compiled.measures[i].name, measure_text(run.measured[i], units));
  for (const auto& volume : volumes) text += fmt::format("{}: {}\n", volume->request.name, size_text(world, *volume));
  return text + verdict_text(run) + ".\n";
}

}  // namespace

CommandResult run_command(const Arguments& arguments) {
  const Result<Study> study = read_study(path_from_text(arguments.input), {arguments.asset_folders()});
  Assets assets(arguments.asset_folders());
  const Result<std::shared_ptr<const StudyRun>> run = study ? run_and_warn(*study, assets) : study.error();
  if (!run) return run.error();
  Arguments other = arguments;
  other.input = arguments.fit.against;
  const Result<std::shared_ptr<const StudyRun>> before = other.input.empty() ? run : run_named_study(other);
  if (!before) return before.error();
  const Path folder = path_from_text(arguments.out);
  DrawListBuilder builder(*run);
  const std::string results = format_results(**run, builder.volumes());
  const std::unique_ptr<QGuiApplication> qt = start_qt_for_pictures();

  OffscreenRenderer renderer;
  const Units units = arguments.units_or((*run)->compiled.units);
  std::optional<Error> error;
  const Path report = folder / "report.html";
  const Json values = illustrated_report(builder, find_crew_fix(*study, **run, assets), units, renderer, error);
  const Result<std::string> workbook = workbook_of(workbook_sheets(**run, units));
  if (!workbook) return workbook.error();
  NamedFiles files{{"scores.csv", format_score_table(**run)},
                   {"angles.csv", format_angle_table(**run)},
                   {"results.xlsx", *workbook},
                   {"report.html", render_template("report.html", values)}};
  if (wants_pdf(folder, arguments.fit.pdf)) files.emplace_back("report.pdf", pdf_of("report.html", values));
  std::string summary =
      fmt::format("{}The report is {}\n", summary_of(**run, builder.volumes(), units), text_of(report));
  if (!other.input.empty()) {
    DrawListBuilder earlier(*before);
    const Path comparison = folder / "comparison.html";
    files.emplace_back("comparison.html", illustrated_comparison(earlier, builder, units, renderer, error));
    summary += fmt::format("{}The comparison is {}\n", comparison_text(**before, **run), text_of(comparison));
  }
  files.emplace_back("results.json", results);
  if (const Status written = write_files(folder, files, std::array<std::string, 1>{"comparison.html"}); !written)
    return written.error();
  if (error) log_warning(*error);
  if (const Json* const why = values.find("why_no_logo")) log_warning({.what = why->text});
  print(arguments.json ? results : summary);
  return outcome_of(**run);
}

}  // namespace crewfit
