#pragma once

#include "reach/stance/stance.h"
#include "world/plan_failure.h"

// The posture in which a reach ends.
namespace crewfit {

/// An end-effector target for one hand or foot, in the world.
struct Aim {
  Grip grip = Grip::fingertip;
  Vec3 point = Vec3::Zero();
  std::vector<PartId> parts;  ///< The parts that it operates there, and may touch.
  double width = 0.1;

  /// A full hand pose. If an aim has one, `point` is the wrist's position and `grip` is ignored.
  struct Hand {
    Quat rotation = Quat::Identity();
    HandShape shape{};
  };
  std::optional<Hand> hand;
  std::optional<Obstacles::PlacedTree> surface;  ///< If set, any point on this surface is accepted.
};
using Aims = PerLimb<std::optional<Aim>>;

std::vector<AllowedCollision> contacts_of(const Aim& aim);
Goal goal_for(LimbId limb, const Aim& aim, std::span<const AllowedCollision> contacts);

/// Whole-body IK for the aims, by the reach query. The active degrees of freedom are the stance's unless given.
PlanResult<Posture> solve_aims(Stance stance, const Posture& start, const Aims& aims,
                               std::optional<ActiveDofs> dofs = {}, bool is_quick = false);

/// Other postures that meet the aims, distinct from `first` and from each other.
std::vector<Posture> other_postures(const Stance& stance, const Posture& first, const Aims& aims);

/// False if keeping the earlier holds needs a crouch 10 cm deeper than `wanted` alone does.
bool is_worth_holding(const Stance& stance, const Posture& holding, const Aims& wanted);

}  // namespace crewfit
