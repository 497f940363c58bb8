#pragma once

#include "behaviors/plan/cell_search.h"

namespace crewfit {

/// Moves a hand or foot along a straight world-space line between the path's ends. Returns whether the limb can follow
/// it. Collisions are not tested.
bool carry_end(const Body& body, LimbId limb, BodyPath& path);

/// Plans each of these limbs in turn, while the rest of the body keeps to the path's timing.
Planned<BodyPath> plan_in_time(PathClearance& clearance, BodyPath path, Channels limbs, Channels settled);

/// The first collision of the `tested` channels along the path, with the `settled` limbs as obstacles.
std::optional<Hindrance> test_path(PathClearance& clearance, const BodyPath& path, Channels tested, Channels settled);

/// Decoupled whole-body planner between two collision-free postures. The trunk is interpolated directly, hands and feet
/// that barely move are constrained, and the other limbs are planned one by one round obstacles. `bearing` legs carry
/// the weight, and never leave the ground.
Planned<BodyPath> plan_move(PathClearance& clearance, const Posture& from, const Posture& to, Channels bearing = 0,
                            const SearchOptions& options = {});

}  // namespace crewfit
