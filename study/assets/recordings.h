#pragma once

#include "behaviors/live/operator_tracker.h"
#include "devices/protocols/sensor_table.h"
#include "kinematics/capture/performance.h"

namespace crewfit {

/// Postures reconstructed from tracker data, on a body fitted to the operator.
struct TrackedMotion {
  std::shared_ptr<const Body> body;
  std::vector<double> times;
  std::vector<Posture> postures;
  std::optional<Error> shortfall;  ///< The first long dropout: a sensor is lost, or far from the body.
  double reliable_until = 0.0;     ///< When that dropout began, in seconds.
};

Result<TrackedMotion> track_frames(std::span<const SensorFrame> frames, const std::string& file,
                                   Reconstructor::Method method = Reconstructor::Method::full,
                                   const std::optional<OperatorTracker::Avatar>& avatar = {});

/// Converts a sensor table to a motion capture at 60 frames a second, so that it can be retargeted to any body.
Result<Bvh> motion_of_recording(const Path& file);

Error no_t_pose(const std::string& source, const std::string& wait_reason);

}  // namespace crewfit
