#include "report/wording/fix_wording.h"

#include <fmt/format.h>

namespace crewfit {
namespace {

std::string change_line(const FitRun& run, const Design& design, std::size_t change, Units units) {
  const ChangeSpec& spec = run.study.fit.changes[change];
  const double amount = design[change].amount;
  const bool is_all = std::min(std::abs(amount - spec.range.low), std::abs(amount - spec.range.high)) < 1e-6;
  return fmt::format("{}: {}{}", spec.name, change_text(spec, design[change], units),
                     is_all ? ", which is all that is allowed" : "");
}

std::optional<double> cost_per_point(const FitRun& run, std::size_t design) {
  const auto share_of = [&](const TriedDesign& one) { return confirmed_share(run, one); };
  if (design == 0) return std::nullopt;
  const TriedDesign& own = run.fix->designs[design];
  const TriedDesign& cheaper = *std::ranges::max_element(std::span(run.fix->designs).first(design), {}, share_of);
  const double points = 100 * (share_of(own) - share_of(cheaper));
  return points > 1e-6 ? std::optional((own.cost - cheaper.cost) / points) : std::nullopt;
}

}  // namespace

std::string fix_verdict_text(const FitRun& run) {
  const TriedDesign& best = run.fix->best();
  if (!run.has_changed_study()) return "No allowed change was found to help";
  std::string shares = fmt::format("of {} people whom the search did not see, {} pass",
                                   best.held_out.all.people + best.held_out.all.unsettled, sexes_text(best.held_out));
  if (!run.roster.sources.empty()) shares += fmt::format(", and of everyone, {}", sexes_text(best.comparison.after));
  return (best.meets_target ? "A fix meets the target: "
                            : "No fix within the allowed changes was found. With the nearest, ") +
         shares;
}

std::vector<std::string> design_lines(const FitRun& run, const TriedDesign& tried, Units units) {
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < tried.design.size(); ++i)
    if (tried.design[i].amount != 0) lines.push_back(change_line(run, tried.design, i, units));
  for (const auto& [control, height] : tried.bosses)
    lines.push_back(fmt::format("{} then needs a boss or bracket of {}", control, format_length(height, units)));
  if (!tried.left_behind.empty())
    lines.push_back(
        fmt::format("these touch a moved part, and are left behind: {}", fmt::join(tried.left_behind, ", ")));
  for (const std::string& broken : tried.side_effects)
    lines.push_back(fmt::format("but it breaks a check of the study's own crew ({})", broken));
  return lines;
}

std::vector<std::string> fix_lines(const FitRun& run, Units units) {
  std::vector<std::string> lines = design_lines(run, run.fix->best(), units);
  std::ranges::copy(limit_lines(run, units), std::back_inserter(lines));
  return lines;
}

std::vector<std::string> limit_lines(const FitRun& run, Units units) {
  const TriedDesign& best = run.fix->best();
  std::vector<std::string> lines;
  if (best.meets_target) return lines;
  for (const CheckFinding& finding : best.failures)
    lines.push_back(fmt::format("{} still fail {}: {}", finding.failures, run.trial.checks[finding.check].name,
                                trial_cause_text(run.trial, finding.check, finding.cause, finding.part)));
  for (const auto& [change, part, amount] : run.fix->stops(run.trial)) {
    const std::string& name = run.study.fit.changes[change].name;
    lines.push_back(
        amount ? fmt::format("{} is stopped by {} after {}", name, part, format_length(std::abs(*amount), units))
               : fmt::format("{}: no better place was found on {}, within its range and spacing", name, part));
  }
  return lines;
}

double confirmed_share(const FitRun& run, const TriedDesign& tried) {
  double least = 1.0;
  for (const Sex sex : both_sexes)
    if (run.target[sex]) least = std::min(least, tried.held_out.of[sex].at_least);
  return least;
}

std::string cost_per_point_text(const FitRun& run, std::size_t design, Units units) {
  const std::optional<double> rate = cost_per_point(run, design);
  if (rate) return format_length(*rate, units);
  return design == 0 ? "" : "no gain";
}

std::string design_file_name(std::size_t design) { return design == 0 ? "" : fmt::format("design-{}.json", design); }

}  // namespace crewfit
