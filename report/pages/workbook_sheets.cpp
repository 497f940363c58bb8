#include "report/pages/workbook_sheets.h"

#include "report/pages/front_page.h"
#include "report/results/fit_people.h"
#include "report/results/results.h"
#include "report/wording/fix_wording.h"
#include "report/wording/warning_text.h"
#include "report/wording/wording.h"

namespace crewfit {
namespace {

std::string_view margin_unit(const Check& check, Units units) {
  if (check.kind->unit == MarginUnit::length) return units_names[index_of(units)];
  if (check.kind->unit == MarginUnit::angle) return "degrees";
  const std::string_view unit = method_unit(*check.kind->method);
  return unit.empty() ? "score" : unit;
}

Json margin_cell(const Check& check, const CheckSummary& summary, Units units) {
  const std::optional<double> margin = stated_margin(check, summary);
  if (!margin) return {};
  return check.kind->unit == MarginUnit::length ? rounded(*margin / metres_per(units), 3) : *margin;
}

WorkbookSheet summary_sheet(const CompiledStudy& study, const std::string& verdict) {
  return {"Summary",
          {{"Title", study.title},
           {"Author", study.cover.author},
           {"Revision", study.cover.revision},
           {"Verdict", verdict}}};
}

WorkbookSheet people_sheet(const FitRun& run, Units units) {
  const std::span<const Check> checks = std::span(run.trial.checks).first(run.trial.checks.size() - 1);
  WorkbookSheet sheet{"People", {{"Subject", "Sex", "Sample weight", "Result", "Fits"}}};
  for (const Check& check : checks)
    sheet.rows[0].emplace_back(fmt::format("{}: margin ({})", check.name, margin_unit(check, units)));
  for (const std::size_t dimension : main_dimensions()) sheet.rows[0].emplace_back(axis_title(dimension, units));
  for (std::size_t i = 0; i < run.roster.people.size(); ++i) {
    const auto& [id, sex, dimensions, weight] = run.roster.people[i];
    const Fitting& fitting = run.trial.fittings[i];
    TableRow row{id, sex_names[index_of(sex)], weight, verdict_names[index_of(fitting.verdict)],
                 fitting.fits() ? "yes" : "no"};
    for (std::size_t k = 0; k < checks.size(); ++k) row.push_back(margin_cell(checks[k], fitting.summaries[k], units));
    for (const std::size_t dimension : main_dimensions())
      row.push_back(dimensions.knows(dimension)
                        ? Json(rounded(shown_value(dimension, dimensions.values[dimension], units), 1))
                        : Json());
    sheet.rows.push_back(std::move(row));
  }
  return sheet;
}

}  // namespace

std::vector<WorkbookSheet> workbook_sheets(const StudyRun& run, Units units) {
  const World& world = run.world();
  WorkbookSheet summary = summary_sheet(run.compiled, verdict_text(run));
  for (const Error& warning : run.compiled.warnings) summary.rows.push_back({"Warning", warning_text(warning)});
  WorkbookSheet checks{"Requirements",
                       {{"Who", "Requirement", "Limit", "Source", "Result", "Margin", "Unit", "Remark"}}};
  for (std::size_t i = 0; i < run.compiled.checks.size(); ++i) {
    const Check& check = run.compiled.checks[i];
    const CheckResult& result = run.assessment.results[i];
    checks.rows.push_back({world.crew[check.member].name, check.name, requirement_text(check, units),
                           source_text(check), verdict_names[index_of(result.verdict)],
                           margin_cell(check, summarise_check(result), units), margin_unit(check, units),
                           remark_text(world, result, units)});
  }
  WorkbookSheet crew{"Crew", {{"Who", "Body", "Seat", "Fits"}}};
  WorkbookSheet tasks{"Tasks", {{"Who", "Task", "Start (s)", "End (s)", "Result", "Cause"}}};
  for (std::size_t member = 0; member < world.crew.size(); ++member) {
    const Member& who = world.crew[member];
    const BodyFit& fit = run.assessment.fits[member];
    crew.rows.push_back({who.name, body_text(who, units),
                         seat_text(*world.layout, who, run.assessment.frame.figures[member], units),
                         fit.fits() ? "yes" : "no: " + misfit_text(world, fit, units)});
    for (std::size_t i = 0; i < who.tasks.size(); ++i) {
      const auto& [start, end, failure] = run.timeline.rows[member].outcomes[i];
      tasks.rows.push_back({who.name, task_text(world, who.tasks[i]), rounded(start, 2), rounded(end, 2),
                            failure ? "failed" : "done", failure ? failure_text(world, *failure, units) : ""});
    }
  }
  return {summary, checks, crew, tasks};
}

std::vector<WorkbookSheet> workbook_sheets(const FitRun& run, Units units) {
  WorkbookSheet summary = summary_sheet(run.compiled, fit_verdict_text(run));
  for (const std::string& warning : fit_warnings(run)) summary.rows.push_back({"Warning", warning});
  if (run.fix) summary.rows.push_back({"Fix", fix_verdict_text(run)});
  for (const std::string& line : run.fix ? fix_lines(run, units) : std::vector<std::string>{})
    summary.rows.push_back({"", line});
  WorkbookSheet checks{"Requirements",
                       {{"Requirement", "Limit", "Source", "Women who pass (%)", "Men who pass (%)", "People who fail",
                         "Commonest cause"}}};
  const auto per_cent = [](const Share& share) {
    return share.people == 0 ? Json() : Json(shown_percent(share.share));
  };
  for (const CheckFinding& finding : run.findings.checks) {
    const Check& check = run.trial.checks[finding.check];
    checks.rows.push_back(
        {check.name, requirement_text(check, units), source_text(check), per_cent(finding.passing.of[Sex::female]),
         per_cent(finding.passing.of[Sex::male]), finding.failures,
         finding.failures > 0 ? trial_cause_text(run.trial, finding.check, finding.cause, finding.part) : ""});
  }
  return {summary, checks, people_sheet(run, units)};
}

}  // namespace crewfit
