#pragma once

#include "behaviors/live/virtual_sensors.h"
#include "study/assets/recordings.h"

namespace crewfit {

/// With a millimetre of noise.
VirtualSession noisy_session(const Performance& performance, const SensorSetup& setup = {});

/// The most that any joint goes from one posture to the next, in metres.
double longest_step(const Body& body, std::span<const Posture> postures);

}  // namespace crewfit
