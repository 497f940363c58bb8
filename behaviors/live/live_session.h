#pragma once

#include "behaviors/live/mounts.h"
#include "behaviors/live/operator_tracker.h"
#include "devices/drivers/feed.h"
#include "devices/protocols/sensor_table.h"

namespace crewfit {

/// Tracks one operator on the device's own thread. `state` is safe to call from any thread.
class LiveSession {
 public:
  struct Options {
    std::optional<OperatorTracker::Avatar> avatar;
    OperatorTracker::Posed posed;  ///< Called on the device's thread.
    Feed::ErrorCallback troubled;
    Path recording;
  };

  struct State {
    std::shared_ptr<const Body> body;  ///< Null until the T-pose has been seen.
    std::optional<TPose> t_pose;
    std::string wait_reason;  ///< Why the T-pose has not been found yet.
    Posture posture;
    std::size_t frames = 0;
    double latency = 0.0;  ///< Seconds from the last frame's bytes being read to its posture.
    PerSide<bool> buttons{};
    std::optional<Error> recording_failure;
    std::optional<Dropout> dropout;
    FeedHealth health;
  };

  static Result<std::unique_ptr<LiveSession>> start(const std::string& source, Options options = {});
  LiveSession(Source& source, Options options);

  State state() const;

 private:
  void hear(const Readings& readings);

  Options options_;
  FrameGatherer gatherer_;
  MountCorrector mount_corrector_;
  OperatorTracker tracker_;
  std::optional<Recorder> recorder_;
  mutable std::mutex mutex_;
  State state_;
  std::optional<Feed> feed_;
};

}  // namespace crewfit
