#include "behaviors/live/follower.h"

namespace crewfit {

void Follower::see(const SensorFrame& frame, const Posed& posed) {
  if (reconstructor_) {
    posed(frame.time, reconstructor_->follow(frame));
    return;
  }
  t_pose_ = wait_.see(frame);
  if (!t_pose_) return;
  body_ = puppet_ ? puppet_->body : std::make_shared<const Body>(body_fitting(*t_pose_));
  reconstructor_ = std::make_unique<Reconstructor>(
      *body_, calibrate(*t_pose_, *body_, puppet_ ? std::optional(puppet_->spot) : std::nullopt), method_);
  for (const SensorFrame& earlier : wait_.take_frames()) posed(earlier.time, reconstructor_->follow(earlier));
}

}  // namespace crewfit
