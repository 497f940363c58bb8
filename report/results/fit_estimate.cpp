#include "report/results/fit_estimate.h"

#include <fmt/format.h>

#include "report/wording/fit_wording.h"

namespace crewfit {

std::optional<AccommodationEstimate> estimate_for(const FitRun& run, const Study& moved, const Layout& layout) {
  if (!moved.fit.who.text.empty() && moved.fit.who != run.study.fit.who) return std::nullopt;
  if (!differs_only_by_translation(run, moved, layout)) return std::nullopt;
  return AccommodationEstimate(run.trial, moves_between(run.trial, layout));
}

std::string estimate_text(const AccommodationEstimate& estimate, const Sampling& sampling) {
  std::vector<std::string> each;
  for (const Sex sex : both_sexes)
    if (const std::optional<EstimatedShare> passing = estimate.passing(sampling, sex))
      each.push_back(fmt::format("{:.0f}% of {} ({:.0f} to {:.0f})", 100 * passing->share, group_words[sex],
                                 std::floor(100 * passing->interval.low + 1e-6),
                                 std::abs(std::ceil(100 * passing->interval.high - 1e-6))));
  return fmt::format("Estimate: {} pass every check", fmt::join(each, " and "));
}

}  // namespace crewfit
