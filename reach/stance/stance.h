#pragma once

#include "kinematics/ik/goal.h"
#include "kinematics/ik/support.h"
#include "reach/stance/ground_stance.h"

namespace crewfit {

/// The start of a reach: the posture, the support polygon to balance over and the active degrees of freedom.
struct ReachStart {
  Posture posture;
  std::optional<SupportPolygon> support;
  ActiveDofs dofs;
};

/// One person in their starting posture, with their harness and obstacles. Every reach is evaluated from a stance.
struct Stance {
  const Body* body = nullptr;
  Figure figure;
  Pose pose;
  Harness harness = Harness::none;
  Surroundings surroundings;
  bool may_stretch = true;  ///< The shoulder girdles may move beyond their coupling to the arms.

  ActiveDofs dofs() const;

  /// The goals that keep hands and feet on their controls. They point into the figure.
  std::vector<Goal> held_goals() const;

  /// Changes the posture, and allows whatever overlaps it already has.
  void adopt_posture(const Posture& posture);

  /// The support polygon while this limb reaches. Empty for someone in a harness, who need not balance.
  std::optional<SupportPolygon> support(LimbId reaching) const;
  ReachStart start_for(LimbId reaching) const;
};

/// The most of the body's weight that one arm is taken to bear (an estimate).
constexpr double most_on_a_hand = 0.35;

/// The corners of a foot's weight-bearing area: the footprint, less any part that overhangs an edge.
std::vector<Vec2> bearing_corners(const Body& body, const Pose& pose, Side side, const Obstacles& scene);

/// Whether someone with no seat has ground under both feet, at the heel or at the ball, or else under all that they
/// kneel or lie on.
bool has_footing(const Body& body, const Figure& figure, const Obstacles& scene);

/// The posture with idle hands and feet, at the member's seat position in `frame`. With no seat it is `ground_stance`
/// if that is given, or else their stated posture, or else their own stance. For `any` that is the first with room.
Figure resting_figure(const World& world, const Frame& frame, std::size_t member, SittingPosture sitting,
                      std::optional<GroundStance> ground_stance = {});

Stance stance_among(const Member& who, const Figure& figure, Surroundings surroundings);

Stance stance_of(const World& world, const Frame& frame, std::size_t member);

/// Like `stance_of`, but the other crew are not obstacles.
Stance stance_alone(const World& world, const Frame& frame, std::size_t member);

}  // namespace crewfit
