#include "devices/protocols/vrpn.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "devices/protocols/wire.h"

namespace crewfit {
namespace {

constexpr std::string_view cookie{"vrpn: ver. 07.38  0\0\0\0\0\0", 24};
constexpr std::size_t vrpn_header = 24;
constexpr std::size_t longest_message = 64'000;

}  // namespace

void read_vrpn_message(const VrpnMessage& message, Readings& readings) {
  WireReader in{message.payload};
  const auto number = static_cast<std::size_t>(in.unsigned_int(4));
  const std::int32_t state = in.int32();
  if (message.type == vrpn_button && in.is_complete) readings.buttons.push_back({number, state != 0});
  if (message.type != vrpn_pose) return;
  Vec3 position;
  Quat turn;
  for (double& value : position) value = in.float64();
  for (double& value : turn.coeffs()) value = in.float64();
  if (message.payload.size() == 64)
    readings.add(number, position, turn, message.time);
  else
    ++readings.faults;
}

Status VrpnReader::feed(std::string_view bytes, const MessageCallback& on_message) {
  waiting_ += bytes;
  std::string_view rest = waiting_;
  if (!has_cookie_ && rest.size() >= cookie.size()) {
    // A digit from 1 to 3 requests remote logging, which is ignored.
    if (!rest.starts_with(cookie.substr(0, 14)) || rest[18] < '0' || rest[18] > '3')
      return Error{.what = "it does not speak VRPN 7"};
    has_cookie_ = true;
    rest.remove_prefix(cookie.size());
  }
  while (has_cookie_ && rest.size() >= vrpn_header) {
    WireReader in{rest};
    const std::size_t length = in.unsigned_int(4);
    if (length < vrpn_header || length > longest_message)
      return Error{.what = fmt::format("it sent a message of {} bytes", length)};
    const auto seconds = static_cast<double>(in.unsigned_int(4));
    const double time = seconds + in.int32() * 1e-6;
    const std::int32_t sender = in.int32();
    const std::int32_t type = in.int32();
    in.take(4);
    const std::string_view payload = in.take((length + 7) / 8 * 8 - vrpn_header).substr(0, length - vrpn_header);
    if (!in.is_complete) break;
    rest = in.bytes;
    if (type == -1 || type == -2) {
      if (sender < 0 || sender >= 2000 || payload.size() < 5 || payload.size() > 104)
        return Error{.what = "it sent a malformed description"};
      names_[type == -1 ? 0 : 1][sender] = payload.substr(4, payload.find('\0', 4) - 4);
    } else if (names_[0].contains(sender) && names_[1].contains(type)) {
      on_message({names_[0][sender], names_[1][type], time, payload});
    }
  }
  waiting_.erase(0, waiting_.size() - rest.size());
  return Done{};
}

VrpnWriter::VrpnWriter() : bytes_(cookie) {}

void VrpnWriter::add_message(std::int32_t sender, std::int32_t type, double unix_time, std::string_view payload) {
  WireWriter out;
  const std::int64_t microseconds = std::llround(unix_time * 1e6);
  for (const std::int64_t field :
       std::array<std::int64_t, 6>{static_cast<std::int64_t>(vrpn_header + payload.size()), microseconds / 1'000'000,
                                   microseconds % 1'000'000, sender, type, sequence_++})
    out.int32(field);
  out.bytes += payload;
  out.pad_to(8);
  bytes_ += out.bytes;
}

std::int32_t VrpnWriter::id_of(std::size_t kind, std::string_view name, double unix_time) {
  const auto id = static_cast<std::int32_t>(std::ranges::find(names_[kind], name) - names_[kind].begin());
  if (id < std::ssize(names_[kind])) return id;
  names_[kind].emplace_back(name);
  WireWriter description;
  description.unsigned_int(name.size() + 1, 4);
  add_message(id, kind == 0 ? -1 : -2, unix_time, description.bytes + std::string(name) + '\0');
  return id;
}

void VrpnWriter::add(std::string_view device, std::string_view type, double unix_time, std::string_view payload) {
  const std::int32_t sender = id_of(0, device, unix_time);
  add_message(sender, id_of(1, type, unix_time), unix_time, payload);
}

void VrpnWriter::add(std::string_view device, const SensorSample& sample, double unix_time) {
  WireWriter out;
  out.unsigned_int(sample.sensor, 4);
  out.int32(0);
  for (const double value : sample.place.translation) out.float64(value);
  for (const double value : sample.place.rotation.coeffs()) out.float64(value);
  add(device, vrpn_pose, unix_time, out.bytes);
}

void VrpnWriter::add(std::string_view device, const ButtonChange& change, double unix_time) {
  WireWriter out;
  out.unsigned_int(change.button, 4);
  out.int32(change.is_down ? 1 : 0);
  add(device, vrpn_button, unix_time, out.bytes);
}

std::optional<int> vrpn_callback_port(std::string_view datagram) {
  const std::vector<std::string_view> parts = words(datagram.substr(0, datagram.find('\0')));
  const std::optional<double> port = parts.size() == 2 ? parse_number(parts[1]) : std::nullopt;
  return port && Range{1024, 65535}.contains(*port) ? std::optional(static_cast<int>(*port)) : std::nullopt;
}

}  // namespace crewfit
