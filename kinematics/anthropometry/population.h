#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/enum_array.h"
#include "core/geometry/transform.h"
#include "kinematics/anthropometry/survey.h"

namespace crewfit {

/// The percentiles that a model keeps for each dimension, since weights and girths are far from normal.
constexpr std::array<double, 9> kept_percentiles{1, 5, 10, 25, 50, 75, 90, 95, 99};

/// The people of one sex, as a multivariate normal distribution over the dimensions that their survey has.
struct Distribution {
  std::size_t people = 0;
  Dimensions mean;
  Dimensions deviation;
  std::array<std::array<double, kept_percentiles.size()>, dimension_count> percentiles{};
  Eigen::MatrixXd correlation = Eigen::MatrixXd::Identity(dimension_count, dimension_count);

  /// The quantile function and its inverse. Tails beyond the kept percentiles are normal, or tighter if values crowd.
  double value_at(std::size_t dimension, double percentile) const;
  double value_at_score(std::size_t dimension, double standard_score) const;
  double percentile_of(std::size_t dimension, double value) const;

  /// Fills in each unknown dimension with its conditional mean, given the known ones.
  Dimensions complete(const Dimensions& known) const;

  /// For each known dimension, its z-score conditional on the other known ones.
  Dimensions conditional_scores(const Dimensions& known) const;
};

struct Population {
  std::string source;
  EnumArray<Sex, Distribution, 2> sexes;
  bool borrows_correlations = false;  ///< True if fitted to summary statistics, so that correlations are ANSUR II's.

  const Distribution& of(Sex sex) const { return sexes[sex]; }
  /// The source, and whether correlations are borrowed, for display.
  std::string title() const;
};

constexpr std::size_t fewest_people_to_fit = 20;

/// Adds the dimensions that `own` lacks, by their regression in `base` on those that it has.
Distribution extended(const Distribution& own, const Distribution& base);

/// Fits a distribution to each sex, using the sample weights. A sex with too few people is left empty, and so is a
/// dimension with too few values.
Result<Population> fit_population(std::span<const Survey> surveys);

/// Fitted to ANSUR II: soldiers of the US Army, 2010 to 2012.
const Population& shipped_population();

/// Fitted to NHANES: adults of the United States, 2015 and 2016.
const Population& civilian_population();

/// The names of those two populations in a study, and their titles for display.
constexpr std::array<std::string_view, 2> population_names{"us_army", "us_civilians"};
constexpr std::array<std::string_view, 2> population_titles{"US soldiers (ANSUR II)",
                                                            "US civilians (NHANES 2015-2016)"};

double normal_cdf(double z);
double normal_quantile(double share);

}  // namespace crewfit
