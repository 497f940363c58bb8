#pragma once

#include <memory>

#include "core/base/result.h"

namespace crewfit {

/// A serial port or a socket, used from one thread. Errors have only `what` set.
class Link {
 public:
  virtual ~Link() = default;

  /// Returns the next bytes or datagram, or an empty view on time-out. The view is valid until the next read.
  virtual Result<std::string_view> read(double seconds) = 0;
  virtual Status write(std::string_view bytes) = 0;

  /// Sets the RTS line. Returns false if the link has none.
  virtual bool set_request_to_send(bool /*is_on*/) { return false; }

  /// The name that a peer connects to: a port number, or a pseudo-terminal's path.
  virtual std::string name() const { return ""; }
};

using OpenedLink = Result<std::unique_ptr<Link>>;

constexpr const char* loopback = "127.0.0.1";

/// Eight data bits, no parity, one stop bit and no flow control.
OpenedLink open_serial(const std::string& port, unsigned baud);

/// Opens the master end of a new pseudo-terminal, which drops output once its buffer is full. Fails on Windows.
OpenedLink open_pseudo_terminal();

OpenedLink open_tcp(const std::string& host, int port);
OpenedLink listen_udp(const std::string& address, int port);
OpenedLink send_udp(const std::string& host, int port);

}  // namespace crewfit
