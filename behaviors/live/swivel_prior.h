#pragma once

#include "kinematics/body/body.h"

namespace crewfit {

/// A linear model of how far people's elbows are swivelled from the most comfortable arm that has their hand's place
/// and orientation. It is for a left arm, in radians.
using SwivelPrior = Eigen::Matrix<double, 7, 1>;

/// From a pose with that arm: a constant, the wrist's place from the shoulder in arm lengths and the chest's axes, and
/// the way that swivelling moves the elbow in the hand's axes.
SwivelPrior swivel_features(const Pose& pose, Side side);

/// Fitted by ridge regression to the recordings that docs/validation.md lists.
const SwivelPrior& shipped_swivel_prior();

}  // namespace crewfit
