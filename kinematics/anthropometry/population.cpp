#include "kinematics/anthropometry/population.h"

#include <fmt/format.h>

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <numbers>

#include "core/optimise/bisection.h"

namespace crewfit {
namespace {

using Indices = std::vector<Eigen::Index>;
using Knots = std::array<double, kept_percentiles.size()>;

const Knots& kept_scores() {
  static const Knots scores = [] {
    Knots knots{};
    std::ranges::transform(kept_percentiles, knots.begin(), [](double p) { return normal_quantile(p / 100); });
    return knots;
  }();
  return scores;
}

double interpolate(const Knots& xs, const Knots& ys, double x, double slope_beyond) {
  if (x <= xs.front()) return ys.front() + (x - xs.front()) * slope_beyond;
  if (x >= xs.back()) return ys.back() + (x - xs.back()) * slope_beyond;
  const auto i = static_cast<std::size_t>(std::ranges::upper_bound(xs, x) - xs.begin());
  return std::lerp(ys[i - 1], ys[i], (x - xs[i - 1]) / (xs[i] - xs[i - 1]));
}

/// The quantile function's slope per z-score, beyond the first or last kept percentile. Where values crowd, as low
/// weights do, a full standard deviation would soon give impossible values.
double tail_slope(const Distribution& distribution, std::size_t dimension, bool is_low) {
  const std::size_t i = is_low ? 0 : kept_percentiles.size() - 2;
  const Knots& values = distribution.percentiles[dimension];
  const double last = (values[i + 1] - values[i]) / (kept_scores()[i + 1] - kept_scores()[i]);
  const double deviation = distribution.deviation.values[dimension];
  return std::clamp(1.3 * last, 0.3 * deviation, deviation);
}

struct Scores {
  Indices dimensions;
  Eigen::VectorXd values;
};

Scores standard_scores(const Distribution& distribution, const Dimensions& known) {
  Scores scores{{}, Eigen::VectorXd(dimension_count)};
  Eigen::Index count = 0;
  for (std::size_t i = 0; i < dimension_count; ++i) {
    if (!known.knows(i) || !distribution.mean.knows(i)) continue;
    scores.dimensions.push_back(static_cast<Eigen::Index>(i));
    scores.values[count++] = (known.values[i] - distribution.mean.values[i]) / distribution.deviation.values[i];
  }
  scores.values.conservativeResize(count);
  return scores;
}

/// Girths grow as the square root of weight, so linear regression makes the heaviest far too stout. Beyond the 95th
/// percentile, weight is compressed logarithmically, which has much the same effect and leaves other people unchanged.
Dimensions with_weight_damped(const Distribution& distribution, Dimensions known) {
  constexpr std::size_t weight = Dimension("weightkg").index;
  static_assert(kept_percentiles[7] == 95);
  if (const double knee = distribution.percentiles[weight][7]; knee > 0 && known.values[weight] > knee)
    known.values[weight] = knee * (1 + std::log(known.values[weight] / knee));
  return known;
}

/// Fits one dimension's mean, deviation and percentiles to pairs of a value and its sample weight.
void fit_dimension(Distribution& distribution, std::size_t dimension, std::vector<std::pair<double, double>> sample) {
  if (sample.size() < fewest_people_to_fit) return;
  std::ranges::sort(sample);
  if (sample.front().first == sample.back().first) return;
  const auto count = static_cast<Eigen::Index>(sample.size());
  Eigen::ArrayXd values(count);
  Eigen::ArrayXd weights(count);
  // Each value's rank is the midpoint of its share of the cumulative weight.
  Eigen::ArrayXd ranks(count);
  for (Eigen::Index i = 0; i < count; ++i) {
    std::tie(values[i], weights[i]) = sample[static_cast<std::size_t>(i)];
    ranks[i] = i == 0 ? 0.0 : ranks[i - 1] + (weights[i - 1] + weights[i]) / 2;
  }
  const double mean = (values * weights).sum() / weights.sum();
  const double freedom = weights.sum() - weights.square().sum() / weights.sum();
  distribution.mean.values[dimension] = mean;
  distribution.deviation.values[dimension] = std::sqrt(((values - mean).square() * weights).sum() / freedom);
  for (std::size_t i = 0; i < kept_percentiles.size(); ++i) {
    const double rank = kept_percentiles[i] / 100 * ranks[count - 1];
    const Eigen::Index above = (ranks <= rank).count();
    distribution.percentiles[dimension][i] =
        std::lerp(values[above - 1], values[above], (rank - ranks[above - 1]) / (ranks[above] - ranks[above - 1]));
  }
}

/// Pairwise or small-sample correlations may not be positive definite. Clips the eigenvalues, and rescales.
Eigen::MatrixXd make_positive_definite(const Eigen::MatrixXd& correlation, double least_variance) {
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(correlation);
  const Eigen::MatrixXd lifted = solver.eigenvectors() * solver.eigenvalues().cwiseMax(least_variance).asDiagonal() *
                                 solver.eigenvectors().transpose();
  const Eigen::VectorXd scale = lifted.diagonal().cwiseSqrt().cwiseInverse();
  return scale.asDiagonal() * lifted * scale.asDiagonal();
}

Distribution fit_distribution(const std::vector<const Subject*>& people) {
  Distribution distribution;
  if (people.size() < fewest_people_to_fit) return distribution;
  distribution.people = people.size();
  const auto rows = static_cast<Eigen::Index>(people.size());
  Eigen::MatrixXd scores = Eigen::MatrixXd::Zero(rows, dimension_count);
  Eigen::MatrixXd present = scores;
  for (std::size_t i = 0; i < dimension_count; ++i) {
    std::vector<std::pair<double, double>> sample;
    for (const Subject* person : people)
      if (person->dimensions.knows(i)) sample.emplace_back(person->dimensions.values[i], person->weight);
    fit_dimension(distribution, i, std::move(sample));
  }
  double mean_weight = 0.0;
  for (const Subject* person : people) mean_weight += person->weight / static_cast<double>(rows);
  for (Eigen::Index row = 0; row < rows; ++row) {
    const Subject& person = *people[static_cast<std::size_t>(row)];
    const Scores own = standard_scores(distribution, person.dimensions);
    const double root = std::sqrt(person.weight / mean_weight);
    scores(row, own.dimensions) = root * own.values.transpose();
    present(row, own.dimensions).setConstant(root);
  }
  const Eigen::MatrixXd pairs = present.transpose() * present;
  Eigen::MatrixXd correlation = (scores.transpose() * scores).array() / (pairs.array() - 1).max(1.0);
  correlation.diagonal().setOnes();
  distribution.correlation = make_positive_definite(correlation, std::max(0.002, 1.0 / static_cast<double>(rows)));
  return distribution;
}

}  // namespace

double normal_cdf(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

double normal_quantile(double share) {
  return bisect_to_width({-10.0, 10.0}, 1e-13, [&](double z) { return normal_cdf(z) < share; }).middle();
}

double Distribution::value_at(std::size_t dimension, double percentile) const {
  return value_at_score(dimension, normal_quantile(percentile / 100));
}

double Distribution::value_at_score(std::size_t dimension, double standard_score) const {
  return interpolate(kept_scores(), percentiles[dimension], standard_score,
                     tail_slope(*this, dimension, standard_score < 0));
}

double Distribution::percentile_of(std::size_t dimension, double value) const {
  const double z = interpolate(percentiles[dimension], kept_scores(), value,
                               1 / tail_slope(*this, dimension, value < percentiles[dimension][4]));
  return 100 * normal_cdf(z);
}

Dimensions Distribution::complete(const Dimensions& known) const {
  bool lacks_any = false;
  for (std::size_t i = 0; i < dimension_count; ++i) lacks_any = lacks_any || (!known.knows(i) && mean.knows(i));
  if (!lacks_any) return known;

  const Scores scores = standard_scores(*this, with_weight_damped(*this, known));
  Eigen::VectorXd expected = Eigen::VectorXd::Zero(dimension_count);
  if (!scores.dimensions.empty()) {
    const Eigen::MatrixXd among = correlation(scores.dimensions, scores.dimensions);
    const Eigen::MatrixXd across = correlation(Eigen::all, scores.dimensions);
    expected = across * among.llt().solve(scores.values);
  }
  Dimensions whole = known;
  for (std::size_t i = 0; i < dimension_count; ++i)
    if (!known.knows(i))
      whole.values[i] =
          std::max(mean.values[i] + deviation.values[i] * expected[static_cast<Eigen::Index>(i)], mean.values[i] / 3);
  return whole;
}

Dimensions Distribution::conditional_scores(const Dimensions& known) const {
  const Scores scores = standard_scores(*this, with_weight_damped(*this, known));
  Dimensions result;
  if (scores.dimensions.empty()) return result;
  const Eigen::MatrixXd among = correlation(scores.dimensions, scores.dimensions);
  const Eigen::MatrixXd precision = among.llt().solve(Eigen::MatrixXd::Identity(among.rows(), among.cols()));
  const Eigen::VectorXd pull = precision * scores.values;
  for (Eigen::Index i = 0; i < pull.size(); ++i)
    result.values[static_cast<std::size_t>(scores.dimensions[static_cast<std::size_t>(i)])] =
        pull[i] / std::sqrt(precision(i, i));
  return result;
}

std::string Population::title() const {
  return source + (borrows_correlations ? ", with the correlations of ANSUR II" : "");
}

Distribution extended(const Distribution& own, const Distribution& base) {
  const Scores shift = standard_scores(base, own.mean);
  const Indices& known = shift.dimensions;
  const auto deviations = [](const Distribution& people) {
    return Eigen::Map<const Eigen::VectorXd>(people.deviation.values.data(), dimension_count);
  };
  // Everything below is in the base's z-scores.
  const Eigen::VectorXd stretch = deviations(own)(known).cwiseQuotient(deviations(base)(known));
  const Eigen::MatrixXd among = base.correlation(known, known);
  const Eigen::MatrixXd slopes = among.llt().solve(Eigen::MatrixXd(base.correlation(known, Eigen::all))).transpose();
  const Eigen::MatrixXd change = stretch.asDiagonal() * own.correlation(known, known) * stretch.asDiagonal() - among;
  const Eigen::MatrixXd covariance = base.correlation + slopes * change * slopes.transpose();
  const Eigen::VectorXd spreads = covariance.diagonal().cwiseSqrt();
  Distribution whole = own;
  whole.correlation = make_positive_definite(
      spreads.cwiseInverse().asDiagonal() * covariance * spreads.cwiseInverse().asDiagonal(), 0.001);
  whole.mean = base.complete(own.mean);
  for (std::size_t i = 0; i < dimension_count; ++i) {
    if (own.mean.knows(i)) continue;
    const double spread = spreads[static_cast<Eigen::Index>(i)];
    whole.deviation.values[i] = base.deviation.values[i] * spread;
    std::ranges::transform(base.percentiles[i], whole.percentiles[i].begin(),
                           [&](double value) { return whole.mean.values[i] + (value - base.mean.values[i]) * spread; });
  }
  return whole;
}

Result<Population> fit_population(std::span<const Survey> surveys) {
  EnumArray<Sex, std::vector<const Subject*>, 2> people;
  Population population;
  for (const Survey& survey : surveys) {
    population.source += (population.source.empty() ? "" : ", ") + text_of(path_from_text(survey.file).filename());
    for (const Subject& subject : survey.subjects) {
      if (!subject.sex)
        return Error{survey.file, fmt::format("line {}", subject.line),
                     R"(the sex is not known; give a "sex" column of "female" and "male", or use --sex)"};
      if (subject.has_weight()) people[*subject.sex].push_back(&subject);
    }
  }
  for (const Sex sex : both_sexes) population.sexes[sex] = fit_distribution(people[sex]);
  if (std::ranges::none_of(population.sexes,
                           [](const Distribution& d) { return d.mean.knows(Dimension("stature").index); }))
    return Error{population.source, "",
                 fmt::format("a model needs the statures of at least {} people of one sex", fewest_people_to_fit)};
  return population;
}

}  // namespace crewfit
