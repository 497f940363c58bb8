#pragma once

#include <span>

#include "devices/protocols/flock.h"

namespace crewfit {

/// Emulates a Flock of Birds on one serial port. Like the real one, it starts polled, with only the master running.
class FlockEmulator {
 public:
  /// An extended range controller takes the first address.
  FlockEmulator(std::size_t birds, bool is_extended);

  /// Takes command bytes and returns the immediate reply.
  std::string receive(std::string_view bytes);

  /// Sets the birds' poses, given with z up. Returns the records to send if it is streaming.
  std::string measure(std::span<const SensorSample> samples);

 private:
  struct Bird {
    FlockLayout layout;
    Vec3 hemisphere = Vec3::UnitX();
    std::optional<Transform> place = Transform{};
  };

  std::optional<std::size_t> argument_count() const;
  std::string execute(std::uint8_t command, std::string_view arguments);
  std::string examine(std::uint8_t parameter);
  std::string records() const;

  std::vector<Bird> birds_;
  std::size_t first_address_;
  std::string waiting_;
  std::optional<std::size_t> addressed_;
  std::size_t running_ = 1;
  bool is_grouped_ = false;
  bool is_streaming_ = false;
  char error_ = 0;
};

}  // namespace crewfit
