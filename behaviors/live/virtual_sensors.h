#pragma once

#include "devices/protocols/sample.h"
#include "kinematics/capture/performance.h"

namespace crewfit {

/// Synthetic sensor data: what sensors would have given, had a capture's performer worn them.
struct VirtualSession {
  std::vector<SensorFrame> frames;  ///< They start with a T-pose, and a blend from it into the capture.
  std::size_t lead = 0;             ///< How many frames the T-pose and the blend take.
  double floor = 0.0;               ///< The floor's height in the capture. In the frames it is at zero.
};

struct SensorSetup {
  double t_pose_seconds = 1.0;
  bool has_feet = false;
  std::uint64_t seed = 1;  ///< Seeds the random angle at which each sensor is worn.
};

VirtualSession virtual_session(const Performance& performance, const SensorSetup& setup = {});

}  // namespace crewfit
