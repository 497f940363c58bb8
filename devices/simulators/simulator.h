#pragma once

#include <functional>
#include <thread>

#include "core/base/random.h"
#include "devices/drivers/source.h"

namespace crewfit {

/// The faults that a simulated device injects.
struct SimulatedFaults {
  double noise = 0.001;     ///< Standard deviation on each axis, in metres.
  double delay = 0.0;       ///< Seconds.
  double drop_outs = 0.0;   ///< Per sensor per second. Each lasts a third of a second.
  double lost_bytes = 0.0;  ///< Fraction of bytes lost on a serial line.
  std::uint64_t seed = 1;
};

SensorFrame with_noise(SensorFrame frame, double metres, Random& random);

/// Simulates a tracker on its own thread, playing the frames forwards and backwards in a loop.
class Simulator {
 public:
  /// `device` is `flock`, `polhemus`, `vrpn:PORT` or `vmc:PORT`, with options. A serial device stays on the first frame
  /// until it is commanded to send.
  static Result<std::unique_ptr<Simulator>> start(const std::string& device, std::vector<SensorFrame> frames,
                                                  const SimulatedFaults& faults = {});

  /// The source to give `crewfit track` to connect to this simulator.
  const std::string& source() const { return source_; }

  /// Sends the samples. Returns whether a client may be listening.
  using Send = std::function<bool(const std::vector<SensorSample>&)>;

 private:
  std::string source_;
  std::jthread thread_;
};

}  // namespace crewfit
