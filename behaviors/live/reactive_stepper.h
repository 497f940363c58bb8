#pragma once

#include "kinematics/motion/footstep.h"

namespace crewfit {

/// Synthesises steps for an operator whose legs are not tracked. The feet stay planted until balance or leg length
/// demands a step, and then land where the body is heading.
class ReactiveStepper {
 public:
  /// With `looks_ahead` false it follows Badler et al.: a step comes only once the centre of mass is outside the feet.
  ReactiveStepper(const Body& body, const Transform& spot, bool looks_ahead);

  /// Advances by `seconds`, and sets the legs under the pose's trunk and arms.
  void step(double seconds, Posture& posture, Pose& pose);

  bool is_planted(Side side) const { return !swings_[side]; }

 private:
  /// Seconds from a foot's landing until the body is over it.
  double stance_lead() const { return 0.24 - 0.055 * std::min(velocity_.norm(), 2.8); }
  Transform place_for(Side side, const Vec3& centre, double ahead, const Posture& posture) const;
  std::optional<Side> foot_to_move(const Vec3& centre, const Posture& posture, const Pose& pose) const;

  void carry_foot(Side side, const Vec3& centre, double seconds, Posture& posture, Pose& pose);

  const Body* body_;
  bool looks_ahead_;
  double floor_;
  PerSide<Transform> feet_;  ///< The ankles' world transforms, with the feet flat.
  PerSide<double> misses_{};
  PerSide<std::optional<Footstep>> swings_;
  std::optional<Vec3> last_hips_;
  double time_ = 0.0;
  Vec3 velocity_ = Vec3::Zero();
  Side last_moved_ = Side::left;
};

/// `place_foot` with the knee over the toes. It also places the leg in `pose`.
double stand_leg(const Body& body, Side side, const FootGoal& goal, double heel_lift, Posture& posture, Pose& pose);

}  // namespace crewfit
