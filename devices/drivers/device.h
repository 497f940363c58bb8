#pragma once

#include <memory>
#include <stop_token>

#include "devices/drivers/source.h"

namespace crewfit {

/// A tracker driver, used from one thread. Errors have only `what` set. After one, the device is closed and reopened.
class Device {
 public:
  virtual ~Device() = default;

  /// May take seconds, but returns soon after a stop request.
  virtual Status open(const std::stop_token& stop) = 0;
  /// Waits at most `poll_seconds`. Samples have z up. The caller timestamps those that have no time.
  virtual Status poll(Readings& readings) = 0;
  virtual void close() = 0;

  /// Advice for the user if no samples arrive.
  virtual std::string advice() const { return ""; }
};

constexpr double poll_seconds = 0.05;

/// Each factory consumes the options that it knows. To add a device, add a factory and a row in `make_device`.
std::unique_ptr<Device> make_flock(Source& source);
std::unique_ptr<Device> make_polhemus(Source& source);
std::unique_ptr<Device> make_vrpn_client(Source& source);
std::unique_ptr<Device> make_vmc_listener(Source& source);
std::unique_ptr<Device> make_table_player(Source& source);

/// Returns null for an unknown kind of device, and records the error in `source`.
std::unique_ptr<Device> make_device(Source& source);

/// Sleeps for this long. Returns false if a stop was requested.
bool pause_for(double seconds, const std::stop_token& stop);

}  // namespace crewfit
