#pragma once

#include "kinematics/anthropometry/population.h"

namespace crewfit {

/// Draws people who never lived, with the population's correlations and each dimension's own skew. What
/// its model lacks varies as it does among soldiers who are alike in the rest.
class PersonSampler {
 public:
  PersonSampler(const Population& population, Sex sex);

  /// Person `number` is the same however many others are drawn.
  Dimensions draw(std::uint64_t seed, std::uint64_t number) const;

 private:
  const Distribution& distribution_;
  const Distribution& base_;
  Eigen::MatrixXd mixing_;
  Eigen::MatrixXd base_mixing_;
};

/// People on the rim of the ellipsoid that holds a share of a population, in the main principal components of some
/// dimensions: at each end of each component and, with two or three components, midway between.
struct BoundaryFamily {
  std::vector<Dimensions> members;         ///< Only the chosen dimensions are known.
  Eigen::MatrixXd scores_from_dimensions;  ///< Takes standard scores to those of the components, a row for each.
  double radius = 0.0;                     ///< Of the ellipsoid, in those scores.
  double variance_explained = 0.0;  ///< The share that the components keep. What they drop, the family does not span.
};

/// As many components are kept as explain nine tenths of the variance. The dimensions must be distinct. Any
/// that the model lacks follow its own as they do among soldiers.
BoundaryFamily boundary_family(const Population& population, Sex sex, std::span<const std::size_t> dimensions,
                               double share);

/// The dimensions that most often decide who fits a cockpit.
constexpr std::array<std::size_t, 6> cockpit_dimensions{
    Dimension("sittingheight").index,     Dimension("eyeheightsitting").index, Dimension("buttockkneelength").index,
    Dimension("kneeheightsitting").index, Dimension("thumbtipreach").index,    Dimension("bideltoidbreadth").index};

}  // namespace crewfit
