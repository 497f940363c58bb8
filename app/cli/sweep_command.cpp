#include <fmt/format.h>

#include "app/cli/fit_options.h"
#include "app/cli/log.h"
#include "app/cli/progress_printer.h"
#include "app/render/output/sweep_files.h"

namespace crewfit {
namespace {

/// Makes each design a fit trial, and refuses one that could not start even on the study as it is.
Status try_population(const Arguments& arguments, Assets& assets, Sweep& sweep) {
  const Reference who{arguments.who, {"--who"}};
  const Result<Study> study = read_study_for_fit(arguments.input, arguments, who);
  if (const Result<FitRun> run = study ? prepare_fit(*study, assets) : study.error(); !run) return run.error();
  sweep.tries_population = true;
  sweep.study_with = [=, plain = sweep.study_with](std::span<const Json> values) {
    const Result<Study> design = plain(values);
    return design ? with_fit_options(*design, arguments, who) : design;
  };
  return Done{};
}

bool asks_for_a_trial(const Arguments& arguments) {
  const FitArguments& fit = arguments.fit;
  return fit.is_asked_for || arguments.sample > 0 || !fit.surveys.empty() || !arguments.who.empty() || fit.seed ||
         !arguments.sex.empty() || fit.women || !fit.filters.empty() || !fit.kit.empty() ||
         !arguments.population.empty();
}

}  // namespace

CommandResult sweep_command(const Arguments& arguments) {
  Result<Sweep> sweep = sweep_of_file(path_from_text(arguments.input), {arguments.asset_folders()}, arguments.settings);
  if (!sweep) return sweep.error();
  Assets assets(arguments.asset_folders());
  if (const Status set = asks_for_a_trial(arguments) ? try_population(arguments, assets, *sweep) : Done{}; !set)
    return set.error();
  const Path folder = path_from_text(arguments.out);
  ProgressPrinter printer;
  const Result<SweepResults> results = sweep_into(folder, *sweep, assets, printer.progress);
  if (!results) return results.error();
  for (const std::string& warning : results->warnings()) log_warning({arguments.input, "", warning});
  const auto has_error = [](const DesignResult& design) { return !design.error.empty(); };
  const auto not_run = std::ranges::count_if(results->designs, has_error);
  if (not_run > 0)
    log_warning({arguments.input, "",
                 fmt::format("{} of the designs could not be run; the first: {}", not_run,
                             std::ranges::find_if(results->designs, has_error)->error)});
  const std::string resumed =
      results->resumed > 0 ? fmt::format("An unfinished sweep had done {} of the designs.\n", results->resumed) : "";
  print(arguments.json ? format_sweep_results(*sweep, *results)
                       : fmt::format("{}{}.\nThe report is {}\n", resumed, sweep_verdict_text(*sweep, *results),
                                     text_of(folder / "report.html")));
  return not_run == std::ssize(results->designs) ? Outcome::failed : Outcome::passed;
}

}  // namespace crewfit
