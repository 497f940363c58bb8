#include "kinematics/anthropometry/population.h"

#include <fmt/format.h>

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <numbers>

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

void fit_dimension(Distribution& distribution, std::size_t dimension, std::vector<double> values) {
  if (values.size() < fewest_people_to_fit) return;
  std::ranges::sort(values);
  if (values.front() == values.back()) return;
  const Eigen::Map<const Eigen::ArrayXd> column(values.data(), static_cast<Eigen::Index>(values.size()));
  const auto last = static_cast<double>(values.size() - 1);
  distribution.mean.values[dimension] = column.mean();
  distribution.deviation.values[dimension] = std::sqrt((column - column.mean()).square().sum() / last);
  for (std::size_t i = 0; i < kept_percentiles.size(); ++i) {
    const double rank = kept_percentiles[i] / 100 * last;
    const auto below = static_cast<std::size_t>(rank);
    distribution.percentiles[dimension][i] = std::lerp(values[below], values[below + 1], rank - std::floor(rank));
  }
}

/// Correlations taken pair by pair, or from few people, can contradict each other. This lifts them to ones that do not.
Eigen::MatrixXd made_consistent(const Eigen::MatrixXd& correlation, double least_variance) {
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(correlation);
  const Eigen::MatrixXd lifted = solver.eigenvectors() * solver.eigenvalues().cwiseMax(least_variance).asDiagonal() *
                                 solver.eigenvectors().transpose();
  const Eigen::VectorXd scale = lifted.diagonal().cwiseSqrt().cwiseInverse();
  return scale.asDiagonal() * lifted * scale.asDiagonal();
}

Distribution fit_distribution(const std::vector<const Dimensions*>& people) {
  Distribution distribution;
  if (people.size() < fewest_people_to_fit) return distribution;
  distribution.people = people.size();
  const auto rows = static_cast<Eigen::Index>(people.size());
  Eigen::MatrixXd scores = Eigen::MatrixXd::Zero(rows, dimension_count);
  Eigen::MatrixXd present = scores;
  for (std::size_t i = 0; i < dimension_count; ++i) {
    std::vector<double> values;
    for (const Dimensions* person : people)
      if (person->knows(i)) values.push_back(person->values[i]);
    fit_dimension(distribution, i, std::move(values));
  }
  for (Eigen::Index row = 0; row < rows; ++row) {
    const Scores own = standard_scores(distribution, *people[static_cast<std::size_t>(row)]);
    scores(row, own.dimensions) = own.values.transpose();
    present(row, own.dimensions).setOnes();
  }
  const Eigen::MatrixXd pairs = present.transpose() * present;
  Eigen::MatrixXd correlation = (scores.transpose() * scores).array() / (pairs.array() - 1).max(1.0);
  correlation.diagonal().setOnes();
  distribution.correlation = made_consistent(correlation, std::max(0.002, 1.0 / static_cast<double>(rows)));
  return distribution;
}

}  // namespace

double normal_share_below(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

double normal_quantile(double share) {
  Range z{-10.0, 10.0};
  while (z.width() > 1e-13) (normal_share_below(z.middle()) < share ? z.low : z.high) = z.middle();
  return z.middle();
}

double Distribution::value_at(std::size_t dimension, double percentile) const {
  return value_at_score(dimension, normal_quantile(percentile / 100));
}

double Distribution::value_at_score(std::size_t dimension, double standard_score) const {
  return interpolate(kept_scores(), percentiles[dimension], standard_score, deviation.values[dimension]);
}

double Distribution::percentile_of(std::size_t dimension, double value) const {
  const double z = interpolate(percentiles[dimension], kept_scores(), value, 1 / deviation.values[dimension]);
  return 100 * normal_share_below(z);
}

Dimensions Distribution::complete(const Dimensions& known) const {
  bool lacks_any = false;
  for (std::size_t i = 0; i < dimension_count; ++i) lacks_any = lacks_any || (!known.knows(i) && mean.knows(i));
  if (!lacks_any) return known;

  const Scores scores = standard_scores(*this, known);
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

Dimensions Distribution::surprise(const Dimensions& known) const {
  const Scores scores = standard_scores(*this, known);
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

Result<Population> fit_population(std::span<const Survey> surveys) {
  EnumArray<Sex, std::vector<const Dimensions*>, 2> people;
  Population population;
  for (const Survey& survey : surveys) {
    population.source += (population.source.empty() ? "" : ", ") + text_of(path_from_text(survey.file).filename());
    for (const Subject& subject : survey.subjects) {
      if (!subject.sex)
        return Error{survey.file, fmt::format("line {}", subject.line),
                     R"(the sex is not known; give a "sex" column of "female" and "male", or use --sex)"};
      people[*subject.sex].push_back(&subject.dimensions);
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
