#pragma once

#include "behaviors/live/calibration.h"
#include "behaviors/live/live_seat.h"
#include "behaviors/live/reactive_stepper.h"
#include "behaviors/live/swivel_prior.h"
#include "devices/drivers/sensor_filter.h"

namespace crewfit {

/// Reconstructs a full-body posture from a few 6-DOF sensors, frame by frame (Badler, Hollick and Granieri 1993). The
/// body must outlive this.
class Reconstructor {
 public:
  /// `paper` is the published method, kept as a baseline. It bends the spine by the head's rotation alone.
  enum class Method : std::uint8_t { full, paper };

  /// An operator who sits down is put in the `seated` posture's place, if there is one.
  Reconstructor(const Body& body, const Calibration& calibration, Method method = Method::full,
                const std::optional<Posture>& seated = {});

  const Posture& follow(const SensorFrame& frame);

  const Pose& pose() const { return pose_; }
  bool is_planted(Side side) const { return stepper_.is_planted(side); }
  /// The sensor's world position on the reconstructed body, for measuring the error.
  Vec3 site_of(Sensor sensor) const {
    return pose_[worn_on[sensor]] * inverse(*calibration_.sensor_from_joint[sensor]).translation;
  }
  /// How far that is from the sensor in this frame. Empty if the frame lacks it.
  std::optional<double> miss_of(const SensorFrame& frame, Sensor sensor) const;

  /// What the prior saw of an arm in the last frame, and the swivel that it gave, for fitting one.
  const std::pair<SwivelPrior, double>& prior_step(Side side) const { return prior_steps_[side]; }
  void use_prior(const SwivelPrior& prior) { prior_ = prior; }

 private:
  void bend_trunk(const PerSensor<Transform>& joints);
  void set_spine(const Transform& pelvis, const Quat& head);
  void place_arm(Side side, const Transform& wrist, double seconds);

  const Body& body_;
  Calibration calibration_;
  Method method_;
  SensorFilter sensor_filter_;
  ReactiveStepper stepper_;
  std::optional<LiveSeat> seat_;
  Transform shift_;  ///< The seat's, in the last frame.
  SwivelPrior prior_ = shipped_swivel_prior();
  PerSide<std::pair<SwivelPrior, double>> prior_steps_;
  Posture posture_;
  Pose pose_;
  std::optional<double> time_;
  Vec3 bend_ = Vec3::Zero();  ///< The chest's rotation vector relative to the waist sensor.
  PerSide<std::optional<double>> swivels_;
  PerSide<double> avoidance_swivels_{};  ///< The extra swivel that keeps each elbow out of the body.
  PerSide<Vec3> shortfalls_{{Vec3::Zero(), Vec3::Zero()}};
};

}  // namespace crewfit
