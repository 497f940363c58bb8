#include "report/results/sweep_results.h"

#include <fmt/format.h>

#include "core/io/table.h"
#include "report/results/results.h"
#include "report/wording/fit_wording.h"
#include "report/wording/wording.h"
#include "study/assets/input_files.h"
#include "study/edit/placement.h"
#include "study/keys/write_study.h"

namespace crewfit {
namespace {

void add_check(SweepRow& row, const std::string& name, Json value) {
  std::vector<std::string> taken{"who", "pass", "fails", "error"};
  for (const Json& check : row.checks.items) taken.push_back(check.key);
  row.checks.add(unused_name(name, taken), std::move(value));
}

SweepRow member_row(const StudyRun& run, std::size_t member) {
  const Member& who = run.world().crew[member];
  SweepRow row{who.name};
  std::vector<std::string> fails;
  bool is_unsolved = false;
  if (!run.assessment.fits[member].fits()) fails.emplace_back("fits");
  for (std::size_t i = 0; i < run.compiled.checks.size(); ++i) {
    const Check& check = run.compiled.checks[i];
    const CheckResult& result = run.assessment.results[i];
    if (check.member != member) continue;
    add_check(row, check.name, margin_json(check, result));
    if (result.verdict == Verdict::fail) fails.push_back(check.name);
    is_unsolved |= result.verdict == Verdict::unsolved;
  }
  for (std::size_t i = 0; i < who.tasks.size(); ++i)
    if (run.timeline.rows[member].outcomes[i].failure) fails.push_back(task_text(run.world(), who.tasks[i]));
  if (!fails.empty() || !is_unsolved) row.pass = fails.empty() ? 1.0 : 0.0;
  row.fails = fmt::to_string(fmt::join(fails, "; "));
  return row;
}

/// Those for whom the solver gave up count as failing, as they do against a target.
SweepRow group_row(const FitRun& run, std::optional<Sex> sex) {
  const auto share_in = [&](const Shares& shares) { return rounded((sex ? shares.of[*sex] : shares.all).at_least, 6); };
  SweepRow row{std::string(sex ? group_words[*sex] : "all"), share_in(run.findings.passing)};
  std::vector<std::string> fails;
  for (std::size_t i = 0; i < run.trial.checks.size(); ++i) {
    const double share = share_in(std::ranges::find(run.findings.checks, i, &CheckFinding::check)->passing);
    add_check(row, run.trial.checks[i].name, share);
    if (share < 1) fails.push_back(run.trial.checks[i].name);
  }
  row.fails = fmt::to_string(fmt::join(fails, "; "));
  return row;
}

DesignResult crew_result(const Study& study, Assets& assets) {
  const Result<StudyRun> run = run_study(without_views(study), assets);
  if (!run) return {.error = run.error().what};
  DesignResult result;
  for (std::size_t member = 0; member < run->world().crew.size(); ++member)
    result.rows.push_back(member_row(*run, member));
  for (const Error& warning : run->compiled.warnings) result.warnings.push_back(warning.what);
  return result;
}

DesignResult population_result(const Study& study, Assets& assets, std::optional<FitRun>& last, const Progress* sweep) {
  // The trial's progress is its own, so that the sweep's can tell the time left.
  Progress own;
  const auto pass_on_cancelling = [&](std::size_t /*person*/, Verdict /*verdict*/) {
    if (is_cancelled(sweep)) own.cancel();
  };
  Result<FitRun> run = run_fit(study, assets, &own, {pass_on_cancelling, true}, last ? &*last : nullptr);
  if (!run) return {.error = run.error().what};
  DesignResult result{.warnings = fit_warnings(*run)};
  for (const Sex sex : both_sexes)
    if (std::ranges::count(run->roster.people, sex, &Participant::sex) > 0) result.rows.push_back(group_row(*run, sex));
  result.rows.push_back(group_row(*run, std::nullopt));
  last = std::move(*run);
  return result;
}

std::optional<DesignResult> kept_result(const Path& file) {
  const Result<std::string> bytes = read_file(file, 256 * megabyte);
  const Result<Json> kept = bytes ? parse_json(*bytes, text_of(file)) : bytes.error();
  if (!kept || kept->items.size() != 3) return std::nullopt;
  DesignResult design;
  for (const Json& row : kept->items[0].items) {
    if (row.items.size() != 4) return std::nullopt;
    design.rows.push_back({row.items[0].text, std::nullopt, row.items[2], row.items[3].text});
    if (row.items[1].kind == Json::Kind::number) design.rows.back().pass = row.items[1].number;
  }
  for (const Json& warning : kept->items[2].items) design.warnings.push_back(warning.text);
  return design;
}

/// A name that changes with all that a design's result depends on.
std::string kept_name(const Study& study, const Assets& assets, bool tries_population, std::string_view version) {
  std::string all = fmt::format("{} {} {}", version, tries_population, format_study(study));
  for (const Path& file : input_files(study, assets)) {
    std::error_code ignored;
    if (file != study.file)
      all += fmt::format("{} {} {}\n", text_of(std::filesystem::canonical(file, ignored)),
                         std::filesystem::file_size(file, ignored),
                         std::filesystem::last_write_time(file, ignored).time_since_epoch().count());
  }
  return fmt::format("{:016x}.json", std::hash<std::string>{}(all));
}

std::string number_cell(const Json* value) {
  return value != nullptr && value->kind == Json::Kind::number ? fmt::to_string(value->number) : "";
}

void add_once(std::vector<std::string>& list, const std::string& text) {
  if (std::ranges::count(list, text) == 0) list.push_back(text);
}

}  // namespace

std::optional<double> DesignResult::share(bool is_of_population) const {
  double least = 1.0;
  double sum = 0.0;
  for (const SweepRow& row : rows) {
    least = std::min(least, row.pass.value_or(0.0));
    sum += row.pass.value_or(0.0);
  }
  if (rows.empty()) return std::nullopt;
  return is_of_population ? least : sum / static_cast<double>(rows.size());
}

std::vector<std::string> SweepResults::check_names() const {
  std::vector<std::string> names;
  for (const DesignResult& design : designs)
    for (const SweepRow& row : design.rows)
      for (const Json& check : row.checks.items) add_once(names, check.key);
  return names;
}

std::vector<std::string> SweepResults::warnings() const {
  std::vector<std::string> all;
  for (const DesignResult& design : designs)
    for (const std::string& warning : design.warnings) add_once(all, warning);
  return all;
}

DesignResult run_design(const Result<Study>& study, Assets& assets, bool tries_population, std::optional<FitRun>& last,
                        const Progress* progress) {
  if (!study) return {.error = Error{"", study.error().where, study.error().what}.message()};
  return tries_population ? population_result(*study, assets, last, progress) : crew_result(*study, assets);
}

Json design_json(const DesignResult& design) {
  const auto row_json = [](const SweepRow& row) {
    return Json::object({{"who", row.who},
                         {"pass", row.pass ? Json(*row.pass) : Json()},
                         {"checks", row.checks},
                         {"fails", row.fails}});
  };
  return Json::object({{"rows", Json::array_of(design.rows, row_json)},
                       {"error", design.error.empty() ? Json() : Json(design.error)},
                       {"warnings", Json::array_of(design.warnings, std::identity{})}});
}

Result<SweepResults> run_sweep(const Sweep& sweep, Assets& assets, const Path& unfinished, std::string_view version,
                               Progress* progress) {
  SweepResults results;
  std::optional<FitRun> last;
  const std::size_t count = sweep.design_count();
  for (std::size_t i = 0; i < count; ++i) {
    report(progress, "Sweeping", static_cast<double>(i) / static_cast<double>(count));
    const Result<Study> study = sweep.study_with(sweep.values_of(i));
    const Path kept = study ? unfinished / kept_name(*study, assets, sweep.tries_population, version) : Path();
    if (std::optional<DesignResult> earlier = kept_result(kept)) {
      results.designs.push_back(std::move(*earlier));
      ++results.resumed;
      continue;
    }
    DesignResult result = run_design(study, assets, sweep.tries_population, last, progress);
    if (is_cancelled(progress)) return Error{.what = "cancelled"};
    // An error may pass, as when a missing file is put back.
    if (const Status saved = result.error.empty() ? write_file(kept, format_json(design_json(result))) : Done{}; !saved)
      return saved.error();
    results.designs.push_back(std::move(result));
  }
  return results;
}

std::string format_sweep_table(const Sweep& sweep, const SweepResults& results) {
  const std::vector<std::string> checks = results.check_names();
  std::string text;
  for (const SweptValue& swept : sweep.swept) text += csv_cell(swept.name) + ",";
  text += "who,pass";
  for (const std::string& name : checks) text += "," + csv_cell(name);
  text += ",fails,error\n";
  for (std::size_t i = 0; i < results.designs.size(); ++i) {
    const DesignResult& design = results.designs[i];
    std::string values;
    for (const Json& value : sweep.values_of(i))
      values += (value.kind == Json::Kind::number ? number_cell(&value) : csv_cell(value_text(value))) + ",";
    for (const SweepRow& row : design.rows.empty() ? std::vector<SweepRow>(1) : design.rows) {
      text += fmt::format("{}{},{}", values, csv_cell(row.who), row.pass ? fmt::to_string(*row.pass) : "");
      for (const std::string& name : checks) text += "," + number_cell(row.checks.find(name));
      text += fmt::format(",{},{}\n", csv_cell(row.fails), csv_cell(design.error));
    }
  }
  return text;
}

std::string format_sweep_results(const Sweep& sweep, const SweepResults& results) {
  Json designs = Json::array();
  for (std::size_t i = 0; i < results.designs.size(); ++i) {
    designs.items.push_back(design_json(results.designs[i]));
    designs.items.back().add("values", Json::array(sweep.values_of(i)));
  }
  return format_json(Json::object(
      {{"swept", Json::array_of(sweep.swept, [](const SweptValue& one) { return one.name; })}, {"designs", designs}}));
}

}  // namespace crewfit
