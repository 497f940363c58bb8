#pragma once

#include "behaviors/plan/cell_search.h"

namespace crewfit {

/// Moves a hand or foot along a straight world-space line between the path's ends. Returns whether the limb can follow
/// it. Collisions are not tested.
bool interpolate_end_effector(const Body& body, LimbId limb, BodyPath& path);

/// Plans each of these limbs in turn, while the rest of the body keeps to the path's timing.
PlanResult<BodyPath> plan_timed_limbs(PathCollisionChecker& checker, BodyPath path, Channels limbs, Channels settled);

/// The first collision of the `tested` channels along the path, with the `settled` limbs as obstacles.
std::optional<PlanFailure> test_path(PathCollisionChecker& checker, const BodyPath& path, Channels tested,
                                     Channels settled);

/// Decoupled whole-body planner between two collision-free postures. The trunk is interpolated directly, hands and feet
/// that barely move are constrained, and the other limbs are planned one by one round obstacles. `bearing` legs carry
/// the weight, and never leave the ground.
PlanResult<BodyPath> plan_move(PathCollisionChecker& checker, const Posture& from, const Posture& to,
                               Channels bearing = 0, const SearchOptions& options = {});

}  // namespace crewfit
