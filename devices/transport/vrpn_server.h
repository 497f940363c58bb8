#pragma once

#include <memory>

#include "core/base/result.h"
#include "devices/protocols/sample.h"

namespace crewfit {

/// A VRPN server on its own thread, which publishes the latest readings as Tracker0, Tracker1 and so on. A slow client
/// skips samples, and does not delay the others.
class VrpnServer {
 public:
  static constexpr std::size_t client_limit = 256;

  /// Port 0 takes any that is free.
  static Result<std::unique_ptr<VrpnServer>> listen(const std::string& address, int port, std::size_t trackers);
  virtual ~VrpnServer() = default;

  /// Thread-safe.
  virtual void publish(std::size_t tracker, const Readings& readings) = 0;
  virtual int port() const = 0;
};

}  // namespace crewfit
