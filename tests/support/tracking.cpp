#include "tests/support/tracking.h"

#include "devices/simulators/simulator.h"

namespace crewfit {

VirtualSession noisy_session(const Performance& performance, const SensorSetup& setup) {
  VirtualSession session = virtual_session(performance, setup);
  Random random(setup.seed);
  for (SensorFrame& frame : session.frames) frame = with_noise(frame, 0.001, random);
  return session;
}

double longest_step(const Body& body, std::span<const Posture> postures) {
  double longest = 0.0;
  for (std::size_t i = 1; i < postures.size(); ++i) {
    const Pose before = pose_of(body.skeleton, postures[i - 1]);
    const Pose now = pose_of(body.skeleton, postures[i]);
    for (std::size_t joint = 0; joint < joint_count; ++joint)
      longest = std::max(longest, (now.items[joint].translation - before.items[joint].translation).norm());
  }
  return longest;
}

}  // namespace crewfit
