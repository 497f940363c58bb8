#pragma once

#include "devices/protocols/sample.h"
#include "kinematics/capture/performance.h"

namespace crewfit {

/// What sensors would have given, had a capture's performer worn them.
struct VirtualSession {
  std::vector<SensorFrame> frames;  ///< A T-pose and a way from it come first.
  std::size_t lead = 0;             ///< How many frames those take.
  double floor = 0.0;               ///< Its height in the capture. In the frames it is at zero.
};

struct Wearing {
  double t_pose_seconds = 1.0;
  bool has_feet = false;
  std::uint64_t seed = 1;  ///< Each sensor is strapped on at an angle of its own.
};

VirtualSession virtual_session(const Performance& performance, const Wearing& wearing = {});

}  // namespace crewfit
