#pragma once

#include <span>
#include <string>

#include "devices/protocols/sample.h"

// The Virtual Motion Capture protocol: OSC packets in Unity's axes, converted here to and from z up.

namespace crewfit {

/// Encodes one OSC bundle of trackers at real scale, named "crewfit-1" and so on.
std::string encode_vmc(std::span<const SensorSample> samples);

class VmcDecoder {
 public:
  /// These serial numbers are the first sensors. Others are numbered in order of arrival.
  explicit VmcDecoder(std::vector<std::string> serials = {}) : serials_(std::move(serials)) {}

  /// Decodes one datagram. Once any pose has arrived at real scale, avatar-scaled poses are ignored.
  void feed(std::string_view packet, Readings& readings) { read_packet(packet, 0, readings); }

 private:
  void read_packet(std::string_view packet, int depth, Readings& readings);
  void read_message(std::string_view message, Readings& readings);

  std::vector<std::string> serials_;
  bool has_real_scale_ = false;
};

}  // namespace crewfit
