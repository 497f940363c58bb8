#pragma once

#include "kinematics/ik/body_jacobian.h"

namespace crewfit {

/// A point of a bone, and the place in the world where it was measured.
struct PointGoal {
  Joint bone = Joint::humanoid_root;
  Vec3 on_bone = Vec3::Zero();
  Vec3 place = Vec3::Zero();
  double weight = 1.0;
};

/// The posture solver's step for measured points: the same variables, joint limits and quadratic program as in
/// `ContactSolver`, with the points as its goals. A performer needs no balance and has no collisions to mend.
///
///   minimise  sum_k w_k^2 huber(|point_k(x) - place_k|)  +  sum_j S_j (x_j - neutral_j)^2
///
/// The second sum settles what the points leave open. Only the `moving` channels change. It stops once a step gains
/// little, or after `most_steps`.
Posture fit_points(const Body& body, const Posture& start, std::span<const PointGoal> goals, Channels moving,
                   int most_steps);

}  // namespace crewfit
