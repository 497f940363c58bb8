#include "kinematics/anthropometry/plausibility.h"

#include <fmt/format.h>

namespace crewfit {
namespace {

// In standard deviations. Eight lets in a woman of 1.19 m or 2.23 m, and a man of 320 kg.
constexpr double unusual = 3.5;
constexpr double impossible = 8.0;

}  // namespace

std::string format_dimension(std::size_t dimension, double value, Units units) {
  if (!is_weight(dimension)) return format_length(value, units);
  return units == Units::inches ? fmt::format("{:.1f} lb", value / kilograms_per_pound)
                                : fmt::format("{:.1f} kg", value);
}

std::vector<Doubt> doubts_about_each(const Dimensions& known, const Distribution& distribution) {
  std::vector<Doubt> doubts;
  for (std::size_t i = 0; i < dimension_count; ++i) {
    if (!known.knows(i) || !distribution.mean.knows(i)) continue;
    // On a log scale, since people stray further above the mean than below it.
    const double mean = distribution.mean.values[i];
    const double distance = std::abs(std::log(known.values[i] / mean)) * mean / distribution.deviation.values[i];
    if (distance <= unusual) continue;
    const bool possible = distance <= impossible;
    doubts.push_back({i, !possible,
                      fmt::format("{} of {} is {}: 98% are between {} and {}", dimension_names[i],
                                  format_dimension(i, known.values[i]), possible ? "unusual" : "no adult's",
                                  format_dimension(i, distribution.percentiles[i].front()),
                                  format_dimension(i, distribution.percentiles[i].back()))});
  }
  std::ranges::stable_partition(doubts, &Doubt::impossible);
  return doubts;
}

std::vector<Doubt> doubts_about(const Dimensions& known, const Distribution& distribution) {
  std::vector<Doubt> doubts = doubts_about_each(known, distribution);
  if (!doubts.empty() && doubts.front().impossible) return doubts;

  const Dimensions surprise = distribution.surprise(known);
  std::vector<std::size_t> ranked;
  for (std::size_t i = 0; i < dimension_count; ++i)
    if (surprise.knows(i)) ranked.push_back(i);
  std::ranges::stable_sort(ranked, std::greater{}, [&](std::size_t i) { return std::abs(surprise.values[i]); });
  if (ranked.size() < 2 || std::abs(surprise.values[ranked[0]]) <= unusual) return doubts;

  const std::size_t worst = ranked[0];
  Dimensions others = known;
  others.values[worst] = std::numeric_limits<double>::quiet_NaN();
  const bool contradicts = std::abs(surprise.values[worst]) > impossible;
  doubts.insert(doubts.begin(), {worst, contradicts,
                                 fmt::format("{} of {} {} {}{}, which would give about {}", dimension_names[worst],
                                             format_dimension(worst, known.values[worst]),
                                             contradicts ? "contradicts" : "is unusual beside",
                                             dimension_names[ranked[1]], ranked.size() > 2 ? " and the rest" : "",
                                             format_dimension(worst, distribution.complete(others).values[worst]))});
  return doubts;
}

std::optional<Doubt> impossibility_in(const Dimensions& row, const Distribution& distribution) {
  const std::vector<Doubt> alone = doubts_about_each(row, distribution);
  if (alone.empty()) return std::nullopt;
  Doubt worst = doubts_about(row, distribution).front();
  if (!worst.impossible || std::ranges::count(alone, worst.dimension, &Doubt::dimension) == 0) return std::nullopt;
  return worst;
}

}  // namespace crewfit
