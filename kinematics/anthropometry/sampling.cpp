#include "kinematics/anthropometry/sampling.h"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

#include "core/base/random.h"
#include "core/optimise/bisection.h"

namespace crewfit {
namespace {

/// The share of a standard normal distribution in this many dimensions that lies within a radius.
double chi_cdf(double radius, double dimensions) {
  const double half = dimensions / 2;
  const double x = radius * radius / 2;
  double term = std::pow(x, half) * std::exp(-x) / std::tgamma(half + 1);
  double sum = 0.0;
  for (int i = 1; i < 400; ++i) {
    sum += term;
    term *= x / (half + i);
  }
  return sum;
}

std::vector<Eigen::VectorXd> directions_in(Eigen::Index count) {
  std::vector<Eigen::VectorXd> directions;
  directions.reserve(2 * static_cast<std::size_t>(count));
  for (Eigen::Index i = 0; i < 2 * count; ++i)
    directions.emplace_back(Eigen::VectorXd::Unit(count, i / 2) * (i % 2 == 0 ? -1.0 : 1.0));
  for (unsigned corner = 0; (count == 2 || count == 3) && corner < 1U << count; ++corner) {
    Eigen::VectorXd& direction = directions.emplace_back(count);
    for (Eigen::Index i = 0; i < count; ++i) direction[i] = (corner >> i & 1U) != 0 ? 1 : -1;
    direction.normalize();
  }
  return directions;
}

Dimensions drawn_from(const Distribution& distribution, const Eigen::MatrixXd& cholesky, Random& random) {
  Eigen::VectorXd independent(dimension_count);
  for (double& value : independent) value = random.normal();
  const Eigen::VectorXd scores = cholesky * independent;
  Dimensions person;
  for (std::size_t i = 0; i < dimension_count; ++i)
    if (distribution.mean.knows(i))
      person.values[i] = distribution.value_at_score(i, scores[static_cast<Eigen::Index>(i)]);
  return person;
}

}  // namespace

PersonSampler::PersonSampler(const Population& population, Sex sex)
    : distribution_(population.of(sex)),
      base_(shipped_population().of(sex)),
      cholesky_(distribution_.correlation.llt().matrixL()),
      base_cholesky_(base_.correlation.llt().matrixL()) {}

Dimensions PersonSampler::draw(std::uint64_t seed, std::uint64_t number) const {
  constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  Random random(seed * golden_ratio + number);
  const Dimensions own = drawn_from(distribution_, cholesky_, random);
  Dimensions person = base_.complete(own);
  if (person == own) return person;
  // Give the missing dimensions a random soldier's ratios of actual to predicted value.
  const Dimensions soldier = drawn_from(base_, base_cholesky_, random);
  Dimensions expected;
  for (std::size_t i = 0; i < dimension_count; ++i)
    if (own.knows(i)) expected.values[i] = soldier.values[i];
  expected = base_.complete(expected);
  for (std::size_t i = 0; i < dimension_count; ++i) person.values[i] *= soldier.values[i] / expected.values[i];
  return person;
}

BoundaryFamily boundary_family(const Population& population, Sex sex, std::span<const std::size_t> dimensions,
                               double share) {
  const Distribution& own = population.of(sex);
  const bool has_all = std::ranges::all_of(dimensions, [&](std::size_t one) { return own.mean.knows(one); });
  const Distribution distribution = has_all ? own : extended(own, shipped_population().of(sex));
  const std::vector<Eigen::Index> chosen(dimensions.begin(), dimensions.end());
  const Eigen::MatrixXd correlation = distribution.correlation(chosen, chosen);
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(correlation);
  const Eigen::VectorXd variances = solver.eigenvalues().reverse();
  Eigen::MatrixXd components = solver.eigenvectors().rowwise().reverse();

  BoundaryFamily family;
  Eigen::Index kept = 0;
  for (; family.variance_explained < 0.9; ++kept) {
    family.variance_explained += variances[kept] / variances.sum();
    // An eigenvector's sign is arbitrary, and the members' order must not be.
    Eigen::Index strongest = 0;
    components.col(kept).cwiseAbs().maxCoeff(&strongest);
    if (components(strongest, kept) < 0) components.col(kept) *= -1;
  }
  const auto holds_too_few = [&](double radius) { return chi_cdf(radius, static_cast<double>(kept)) < share; };
  family.radius = bisect_to_width({0.0, 15.0}, 1e-9, holds_too_few).middle();

  const Eigen::VectorXd spreads = variances.head(kept).cwiseSqrt();
  family.scores_from_dimensions = spreads.cwiseInverse().asDiagonal() * components.leftCols(kept).transpose();
  for (const Eigen::VectorXd& direction : directions_in(kept)) {
    const Eigen::VectorXd scores = components.leftCols(kept) * direction.cwiseProduct(spreads) * family.radius;
    Dimensions& member = family.members.emplace_back();
    for (std::size_t i = 0; i < dimensions.size(); ++i)
      member.values[dimensions[i]] = distribution.value_at_score(dimensions[i], scores[static_cast<Eigen::Index>(i)]);
  }
  return family;
}

}  // namespace crewfit
