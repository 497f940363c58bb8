#pragma once

#include <span>
#include <string>

#include "devices/protocols/sample.h"

// The Virtual Motion Capture protocol: OSC packets with Unity's axes, which these turn to and from z up.

namespace crewfit {

/// One bundle of trackers at their real scale, named "crewfit-1" and so on.
std::string encode_vmc(std::span<const SensorSample> samples);

class VmcDecoder {
 public:
  /// These serial numbers are the first sensors. Others follow in the order in which they are first heard.
  explicit VmcDecoder(std::vector<std::string> serials = {}) : serials_(std::move(serials)) {}

  /// One datagram. Once a device has come at its real scale, places that are scaled to an avatar are passed over.
  void feed(std::string_view packet, Readings& readings) { read_packet(packet, 0, readings); }

 private:
  void read_packet(std::string_view packet, int depth, Readings& readings);
  void read_message(std::string_view message, Readings& readings);

  std::vector<std::string> serials_;
  bool has_real_scale_ = false;
};

}  // namespace crewfit
