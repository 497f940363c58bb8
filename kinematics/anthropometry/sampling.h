#pragma once

#include "kinematics/anthropometry/population.h"

namespace crewfit {

/// Draws synthetic people from a Gaussian copula, with the population's correlations and each dimension's own skew.
/// Dimensions that its model lacks vary as they do among soldiers who are alike in the rest.
class PersonSampler {
 public:
  PersonSampler(const Population& population, Sex sex);

  /// Person `number` is the same however many others are drawn.
  Dimensions draw(std::uint64_t seed, std::uint64_t number) const;

 private:
  const Distribution& distribution_;
  const Distribution& base_;
  Eigen::MatrixXd cholesky_;
  Eigen::MatrixXd base_cholesky_;
};

/// Boundary manikins: people on the ellipsoid that holds a share of a population, in the main principal components of
/// some dimensions. They lie at each end of each axis and, with two or three components, on the diagonals.
struct BoundaryFamily {
  std::vector<Dimensions> members;         ///< Only the chosen dimensions are known.
  Eigen::MatrixXd scores_from_dimensions;  ///< Maps z-scores to component scores, a row for each component.
  double radius = 0.0;                     ///< The ellipsoid's radius, in component scores.
  double variance_explained = 0.0;         ///< The share of variance in the kept components. The family spans no more.
};

/// Keeps enough components to explain 90% of the variance. The dimensions must be distinct. Any that the model lacks
/// are regressed on the others, as among soldiers.
BoundaryFamily boundary_family(const Population& population, Sex sex, std::span<const std::size_t> dimensions,
                               double share);

/// The dimensions that most often decide who fits a cockpit.
constexpr std::array<std::size_t, 6> cockpit_dimensions{
    Dimension("sittingheight").index,     Dimension("eyeheightsitting").index, Dimension("buttockkneelength").index,
    Dimension("kneeheightsitting").index, Dimension("thumbtipreach").index,    Dimension("bideltoidbreadth").index};

}  // namespace crewfit
