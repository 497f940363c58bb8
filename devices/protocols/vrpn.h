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

/// With its ids turned into the names that the peer gave them.
struct VrpnMessage {
  std::string_view device;
  std::string_view type;
  double time = 0.0;
  std::string_view payload;
};

/// Adds a pose or a button, if it is one.
void read_vrpn_message(const VrpnMessage& message, Readings& readings);

/// One direction of a connection.
class VrpnReader {
 public:
  using Heard = std::function<void(const VrpnMessage&)>;

  /// Any piece of the TCP stream. After an error, which has only its cause, the connection must be dropped.
  Status feed(std::string_view bytes, const Heard& heard);

 private:
  std::string waiting_;
  bool has_cookie_ = false;
  std::array<std::map<std::int32_t, std::string>, 2> names_;  ///< Of devices, then of types.
};

/// The other direction. It describes each name before its first use.
class VrpnWriter {
 public:
  VrpnWriter();

  void add(std::string_view device, std::string_view type, double unix_time, std::string_view payload = {});
  void add(std::string_view device, const SensorSample& sample, double unix_time);
  void add(std::string_view device, const ButtonChange& change, double unix_time);

  /// All that has been added since the last call.
  std::string take() { return std::exchange(bytes_, {}); }

 private:
  std::int32_t id_of(std::size_t kind, std::string_view name, double unix_time);
  void add_message(std::int32_t sender, std::int32_t type, double unix_time, std::string_view payload);

  std::string bytes_;
  std::uint32_t sequence_ = 0;
  std::array<std::vector<std::string>, 2> names_;
};

/// The port in a client's datagram that asks to be called back.
std::optional<int> vrpn_callback_port(std::string_view datagram);

}  // namespace crewfit
