#include "kinematics/anthropometry/plausibility.h"

#include <fmt/format.h>

namespace crewfit {
namespace {

// In standard deviations. Eight lets in a woman of 1.15 m or 2.25 m.
constexpr double unusual = 3.5;
constexpr double impossible = 8.0;

std::vector<Outlier> marginal_outliers(const Dimensions& known, const Distribution& distribution) {
  std::vector<Outlier> outliers;
  for (std::size_t i = 0; i < dimension_count; ++i) {
    if (!known.knows(i) || !distribution.mean.knows(i)) continue;
    // On a log scale, since people stray further above the mean than below it.
    const double mean = distribution.mean.values[i];
    const double distance = std::abs(std::log(known.values[i] / mean)) * mean / distribution.deviation.values[i];
    if (distance <= unusual) continue;
    const bool possible = distance <= impossible;
    outliers.push_back({i, !possible,
                        fmt::format("{} of {} is {}: 98% are between {} and {}", dimension_names[i],
                                    format_dimension(i, known.values[i]), possible ? "unusual" : "no adult's",
                                    format_dimension(i, distribution.percentiles[i].front()),
                                    format_dimension(i, distribution.percentiles[i].back()))});
  }
  std::ranges::stable_partition(outliers, &Outlier::impossible);
  return outliers;
}

std::vector<Outlier> conditional_outliers(const Dimensions& known, const Distribution& distribution) {
  std::vector<Outlier> outliers = marginal_outliers(known, distribution);
  if (!outliers.empty() && outliers.front().impossible) return outliers;

  const Dimensions conditional_scores = distribution.conditional_scores(known);
  std::vector<std::size_t> ranked;
  for (std::size_t i = 0; i < dimension_count; ++i)
    if (conditional_scores.knows(i)) ranked.push_back(i);
  std::ranges::stable_sort(ranked, std::greater{},
                           [&](std::size_t i) { return std::abs(conditional_scores.values[i]); });
  if (ranked.size() < 2 || std::abs(conditional_scores.values[ranked[0]]) <= unusual) return outliers;

  const std::size_t worst = ranked[0];
  Dimensions others = known;
  others.values[worst] = std::numeric_limits<double>::quiet_NaN();
  const bool contradicts = std::abs(conditional_scores.values[worst]) > impossible;
  outliers.insert(
      outliers.begin(),
      {worst, contradicts,
       fmt::format("{} of {} {} {}{}, which would give about {}", dimension_names[worst],
                   format_dimension(worst, known.values[worst]), contradicts ? "contradicts" : "is unusual beside",
                   dimension_names[ranked[1]], ranked.size() > 2 ? " and the rest" : "",
                   format_dimension(worst, distribution.complete(others).values[worst]))});
  return outliers;
}

std::vector<Outlier> mildest_outliers(std::vector<Outlier> (*outliers)(const Dimensions&, const Distribution&),
                                      const Dimensions& known, Sex sex) {
  std::vector<Outlier> as_soldier = outliers(known, shipped_population().of(sex));
  if (as_soldier.empty()) return as_soldier;
  const auto whole = [](Sex one) { return extended(civilian_population().of(one), shipped_population().of(one)); };
  static const EnumArray<Sex, Distribution, 2> civilians{{whole(Sex::female), whole(Sex::male)}};
  // Civilians differ from soldiers in flesh and stature, but not in the proportions of their bones.
  const std::size_t worst = as_soldier.front().dimension;
  if (worst != Dimension("stature").index &&
      civilians[sex].deviation.values[worst] < 1.25 * shipped_population().of(sex).deviation.values[worst])
    return as_soldier;
  std::vector<Outlier> as_civilian = outliers(known, civilians[sex]);
  const bool is_lesser = as_civilian.empty() || (as_soldier.front().impossible && !as_civilian.front().impossible);
  return is_lesser ? as_civilian : as_soldier;
}

}  // namespace

std::string format_dimension(std::size_t dimension, double value, Units units) {
  if (!is_weight(dimension)) return format_length(value, units);
  return units == Units::inches ? fmt::format("{:.1f} lb", value / kilograms_per_pound)
                                : fmt::format("{:.1f} kg", value);
}

std::vector<Outlier> find_univariate_outliers(const Dimensions& known, Sex sex) {
  return mildest_outliers(marginal_outliers, known, sex);
}

std::vector<Outlier> find_outliers(const Dimensions& known, Sex sex) {
  return mildest_outliers(conditional_outliers, known, sex);
}

std::optional<Outlier> impossibility_in(const Dimensions& row, Sex sex) {
  const std::vector<Outlier> alone = marginal_outliers(row, shipped_population().of(sex));
  const std::vector<Outlier> together = alone.empty() ? alone : find_outliers(row, sex);
  if (together.empty() || !together.front().impossible ||
      std::ranges::count(alone, together.front().dimension, &Outlier::dimension) == 0)
    return std::nullopt;
  return together.front();
}

std::string_view extrapolation_in(const Dimensions& known, Sex sex) {
  // The extremes of ANSUR II.
  const bool is_woman = sex == Sex::female;
  const double stature = known["stature"];
  const double weight = known["weightkg"];
  if (weight > (is_woman ? 119.65 : 144.25) || weight / (stature * stature) > (is_woman ? 40.8 : 43.5))
    return "heavier";
  if (stature < (is_woman ? 1.4085 : 1.4905)) return "shorter";
  return stature > (is_woman ? 1.8295 : 1.9935) ? "taller" : "";
}

}  // namespace crewfit
