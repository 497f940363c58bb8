#pragma once

#include <memory>

#include "core/base/result.h"
#include "devices/protocols/sample.h"

namespace crewfit {

/// Gives any number of VRPN clients the latest readings of Tracker0, Tracker1 and so on, from a thread of its own. A
/// client that is slow gets fewer, and holds up nobody.
class VrpnServer {
 public:
  static constexpr std::size_t client_limit = 256;

  /// Port 0 takes any that is free.
  static Result<std::unique_ptr<VrpnServer>> listen(const std::string& address, int port, std::size_t trackers);
  virtual ~VrpnServer() = default;

  /// From any thread.
  virtual void publish(std::size_t tracker, const Readings& readings) = 0;
  virtual int port() const = 0;
};

}  // namespace crewfit
