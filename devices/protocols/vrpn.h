#pragma once

#include <functional>
#include <map>
#include <string>

#include "core/base/result.h"
#include "devices/protocols/sample.h"

namespace crewfit {

constexpr int vrpn_port = 3883;
constexpr std::string_view vrpn_pose = "vrpn_Tracker Pos_Quat";
constexpr std::string_view vrpn_button = "vrpn_Button Change";
constexpr std::string_view vrpn_ping = "vrpn_Base ping_message";
constexpr std::string_view vrpn_pong = "vrpn_Base pong_message";

/// A VRPN message, with its sender and type ids resolved to names.
struct VrpnMessage {
  std::string_view device;
  std::string_view type;
  double time = 0.0;
  std::string_view payload;
};

/// Adds a pose or button message to `readings`, and ignores any other.
void read_vrpn_message(const VrpnMessage& message, Readings& readings);

/// Decodes the incoming half of a VRPN connection.
class VrpnReader {
 public:
  using MessageCallback = std::function<void(const VrpnMessage&)>;

  /// Takes any chunk of the TCP stream. After an error, which has only `what` set, the connection must be dropped.
  Status feed(std::string_view bytes, const MessageCallback& on_message);

 private:
  std::string waiting_;
  bool has_cookie_ = false;
  std::array<std::map<std::int32_t, std::string>, 2> names_;  ///< Device names, then type names.
};

/// Encodes the outgoing half of a VRPN connection. It sends a description of each name before its first use.
class VrpnWriter {
 public:
  VrpnWriter();

  void add(std::string_view device, std::string_view type, double unix_time, std::string_view payload = {});
  void add(std::string_view device, const SensorSample& sample, double unix_time);
  void add(std::string_view device, const ButtonChange& change, double unix_time);

  /// Returns the bytes added since the last call.
  std::string take() { return std::exchange(bytes_, {}); }

 private:
  std::int32_t id_of(std::size_t kind, std::string_view name, double unix_time);
  void add_message(std::int32_t sender, std::int32_t type, double unix_time, std::string_view payload);

  std::string bytes_;
  std::uint32_t sequence_ = 0;
  std::array<std::vector<std::string>, 2> names_;
};

/// Parses the port from a client's UDP request for a TCP connection back to it.
std::optional<int> vrpn_callback_port(std::string_view datagram);

}  // namespace crewfit
