#pragma once

#include "kinematics/ik/posture_problem.h"

namespace crewfit {

/// Inverse kinematics with no collisions, not even with the body itself. It moves the shoulders, then the spine, pelvis
/// and legs, only as far as the goals need, and solves each limb in closed form. The answer changes smoothly with the
/// goals, and nothing is allocated.
PostureSolution solve_free_posture(const Body& body, const Posture& start, const PostureProblem& problem);

}  // namespace crewfit
