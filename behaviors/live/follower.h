#pragma once

#include <functional>
#include <memory>

#include "behaviors/live/reconstructor.h"

namespace crewfit {

/// Tracks one operator: waits for the T-pose, calibrates, and then turns each frame of sensors into a posture.
class Follower {
 public:
  /// Another body for the operator to drive, which starts on this spot.
  struct Puppet {
    std::shared_ptr<const Body> body;
    Transform spot;
  };
  using Posed = std::function<void(double time, const Posture&)>;

  /// Without an avatar, a body is fitted to the operator.
  explicit Follower(std::optional<Puppet> puppet = {}, Reconstructor::Method method = Reconstructor::Method::full)
      : puppet_(std::move(puppet)), method_(method) {}

  /// Frames are buffered until the T-pose is found, and then all are posed.
  void see(const SensorFrame& frame, const Posed& posed);

  /// Null until the T-pose is found.
  const Reconstructor* reconstructor() const { return reconstructor_.get(); }
  const std::shared_ptr<const Body>& body() const { return body_; }
  const std::optional<TPose>& t_pose() const { return t_pose_; }
  const std::string& lack() const { return wait_.lack(); }

 private:
  std::optional<Puppet> puppet_;
  Reconstructor::Method method_;
  TPoseWait wait_;
  std::optional<TPose> t_pose_;

  std::shared_ptr<const Body> body_;
  std::unique_ptr<Reconstructor> reconstructor_;
};

}  // namespace crewfit
