#pragma once

#include <deque>
#include <utility>

#include "core/base/result.h"
#include "devices/protocols/sample.h"
#include "kinematics/body/body.h"

namespace crewfit {

/// The joint that each sensor is worn on.
constexpr PerSensor<Joint> worn_on{
    {Joint::skullbase, Joint::humanoid_root, Joint::l_wrist, Joint::r_wrist, Joint::l_ankle, Joint::r_ankle}};

/// What a second of T-pose tells.
struct TPose {
  PerSensor<std::optional<Transform>> places;  ///< With the floor at zero.
  PerSensor<Sensor> given_as{};                ///< Which of the source's sensors each really is.
  double floor = 0.0;                          ///< Its height in the tracker's coordinates.
  Transform spot;                              ///< On the floor below the hips, facing as the operator does.
};

/// Watches frames for a second in which the operator keeps still, upright and with the arms out.
class TPoseFinder {
 public:
  std::optional<TPose> see(const SensorFrame& frame);

  /// Why there is none yet.
  const std::string& lack() const { return lack_; }

 private:
  std::deque<SensorFrame> recent_;
  std::string lack_ = "no samples have come";
};

/// Keeps frames until the T-pose has been seen; but of a long wait, only its end.
class TPoseWait {
 public:
  std::optional<TPose> see(const SensorFrame& frame);
  std::deque<SensorFrame> take_frames() { return std::exchange(frames_, {}); }
  const std::string& lack() const { return finder_.lack(); }

 private:
  TPoseFinder finder_;
  std::deque<SensorFrame> frames_;
};

/// Upright with the arms out and the palms down.
Posture t_posture(const Body& body);

/// Where a sensor sits unless told otherwise, from its joint: on the crown, the sacrum or a palm.
Vec3 usual_site(const Body& body, Sensor sensor);

/// The average person with the operator's height, span and height of shoulder and waist.
Body body_fitting(const TPose& pose, std::optional<Sex> sex = {});

/// How the tracker's samples drive one body.
struct Calibration {
  PerSensor<Sensor> given_as{};
  Transform spot;      ///< In the tracker's coordinates.
  double scale = 1.0;  ///< Of the body to the operator.
  Transform world_from_spot;
  PerSensor<std::optional<Transform>> sensor_from_joint;

  /// Where each sensor is, for this body in the scene.
  PerSensor<std::optional<Transform>> sensors_in(const SensorFrame& frame) const;
};

/// Without `world_from_spot`, the body is where the operator is, in the tracker's coordinates.
Calibration calibrate(const TPose& pose, const Body& body, const std::optional<Transform>& world_from_spot = {});

}  // namespace crewfit
