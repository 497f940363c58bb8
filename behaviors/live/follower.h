#pragma once

#include <functional>
#include <memory>

#include "behaviors/live/reconstructor.h"

namespace crewfit {

/// One operator's session, from the wait for a T-pose on.
class Follower {
 public:
  /// Someone else for the operator to drive, who starts on this spot.
  struct Puppet {
    std::shared_ptr<const Body> body;
    Transform spot;
  };
  using Posed = std::function<void(double time, const Posture&)>;

  /// Without a puppet, a body is fitted to the operator.
  explicit Follower(std::optional<Puppet> puppet = {}, Reconstructor::Method method = Reconstructor::Method::full)
      : puppet_(std::move(puppet)), method_(method) {}

  /// Frames are kept until the T-pose has been seen, and then all are posed.
  void see(const SensorFrame& frame, const Posed& posed);

  /// Null until then.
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
