#pragma once

#include "core/base/random.h"
#include "kinematics/anthropometry/survey.h"
#include "kinematics/body/body.h"
#include "kinematics/skeleton/limb_solver.h"

namespace crewfit {

Vec3 random_vector(Random& random, double largest = 1.0);
Quat random_rotation(Random& random);

/// Uniform over all that the limb's joints allow.
LimbAngles random_legal_angles(const Limb& limb, Random& random);

/// With every joint turned, and many past their limits.
Posture wild_posture(Random& random);

/// The largest violation of any joint limit, roughly in radians; zero if there is none.
double worst_violation(const Posture& posture, const JointRanges& ranges);

/// All 6,068 people of ANSUR II, women first. Needs the shared data.
std::vector<Subject> ansur_people();

}  // namespace crewfit
