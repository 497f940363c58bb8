#pragma once

#include "world/frame.h"

namespace crewfit {

/// Puts an operator who sits down into a seat of the scene. Their own chair is seldom exactly where that is, so all
/// their sensors are shifted by the difference for as long as they sit. The body must outlive this.
class LiveSeat {
 public:
  /// `seated` is the body at rest in the seat, and `ground` the height of what the operator stands on.
  LiveSeat(const Body& body, const Posture& seated, double ground);

  /// From the operator's room to the scene.
  Transform shift() const;

  /// Decides whether they sit, from the pelvis that their sensor gives and the place of their head, both with that
  /// shift.
  void see(const Transform& shifted_pelvis, const Vec3& head, double seconds);

  /// Brings the hips to those of the sensor, and onto the pan. The pose's trunk and head are placed again.
  void hold_hips(const Vec3& sensed, Posture& posture, Pose& pose) const;

  /// Brings the feet to where the seated posture has them.
  void place_legs(Posture& posture, Pose& pose) const;

  /// From 0 while standing to 1 in the seat.
  double share() const { return smooth_step(0, 1, progress_); }

 private:
  const Body* body_;
  Posture seated_;
  Pose seated_pose_;
  double highest_sitting_;  ///< Hips above this height are not those of a sitter.

  std::optional<Vec3> last_hips_;
  Vec3 velocity_ = Vec3::Zero();
  double still_for_ = 0.0;
  std::optional<double> sat_for_;
  Transform chair_;  ///< The hips and their heading in the operator's room, once they sit.
  double progress_ = 0.0;
};

/// A seated figure's posture with each knee that is not over a pedal let fall outwards, as a relaxed man's does, if
/// there is room.
Posture with_knees_apart(const Body& body, const Figure& seated, const Obstacles& scene);

}  // namespace crewfit
