#include "behaviors/live/operator_tracker.h"

namespace crewfit {

void OperatorTracker::see(const SensorFrame& frame, const Posed& posed) {
  if (reconstructor_) {
    posed(frame.time, reconstructor_->follow(frame));
    dropouts_.see(frame, *reconstructor_);
    return;
  }
  t_pose_ = wait_.see(frame);
  if (!t_pose_) return;
  body_ = avatar_ ? avatar_->body : std::make_shared<const Body>(body_fitting(*t_pose_));
  reconstructor_ = std::make_unique<Reconstructor>(
      *body_, calibrate(*t_pose_, *body_, avatar_ ? std::optional(avatar_->spot) : std::nullopt), method_,
      avatar_ ? avatar_->seated : std::nullopt);
  for (const SensorFrame& earlier : wait_.take_frames()) posed(earlier.time, reconstructor_->follow(earlier));
  dropouts_.see(frame, *reconstructor_);
}

}  // namespace crewfit
