#pragma once

#include <functional>
#include <memory>

#include "behaviors/live/dropout_detector.h"

namespace crewfit {

/// Tracks one operator: waits for the T-pose, calibrates, and then turns each frame of sensors into a posture.
class OperatorTracker {
 public:
  /// Another body for the operator to drive, which starts on this spot.
  struct Avatar {
    std::shared_ptr<const Body> body;
    Transform spot;
    std::optional<Posture> seated;  ///< At rest in their seat, if they have one.
  };
  using Posed = std::function<void(double time, const Posture&)>;

  /// Without an avatar, a body is fitted to the operator.
  explicit OperatorTracker(std::optional<Avatar> avatar = {},
                           Reconstructor::Method method = Reconstructor::Method::full)
      : avatar_(std::move(avatar)), method_(method) {}

  /// Frames are buffered until the T-pose is found, and then all are posed.
  void see(const SensorFrame& frame, const Posed& posed);

  /// Null until the T-pose is found.
  const Reconstructor* reconstructor() const { return reconstructor_.get(); }
  const std::shared_ptr<const Body>& body() const { return body_; }
  const std::optional<TPose>& t_pose() const { return t_pose_; }
  const std::string& wait_reason() const { return wait_.wait_reason(); }
  std::optional<Dropout> dropout() const { return dropouts_.first(); }

 private:
  std::optional<Avatar> avatar_;
  Reconstructor::Method method_;
  TPoseBuffer wait_;
  std::optional<TPose> t_pose_;

  std::shared_ptr<const Body> body_;
  std::unique_ptr<Reconstructor> reconstructor_;
  DropoutDetector dropouts_;
};

}  // namespace crewfit
