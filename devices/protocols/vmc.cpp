#include "devices/protocols/vmc.h"

#include <fmt/format.h>

#include "devices/protocols/wire.h"

namespace crewfit {
namespace {

constexpr std::string_view bundle_mark{"#bundle\0", 8};
constexpr std::string_view placing_tags = ",sfffffff";

std::string_view osc_text(WireReader& in) {
  const std::size_t length = std::min(in.bytes.find('\0'), in.bytes.size());
  return in.take(length / 4 * 4 + 4).substr(0, length);
}

/// Converts either way between Unity's left-handed axes and ours.
Transform swapped_with_unity(const Vec3& position, const Quat& turn) {
  return {Quat(turn.w(), -turn.x(), -turn.z(), -turn.y()), {position.x(), position.z(), position.y()}};
}

}  // namespace

std::string encode_vmc(std::span<const SensorSample> samples) {
  WireWriter bundle{std::string(bundle_mark)};
  bundle.unsigned_int(1, 8);
  for (const SensorSample& sample : samples) {
    WireWriter message;
    for (const std::string& text : {std::string("/VMC/Ext/Tra/Pos/Local"), std::string(placing_tags),
                                    fmt::format("crewfit-{}", sample.sensor + 1)}) {
      message.bytes += text + '\0';
      message.pad_to(4);
    }
    const Transform place = swapped_with_unity(sample.place.translation, sample.place.rotation);
    for (const double value : place.translation) message.float32(value);
    for (const double value : place.rotation.coeffs()) message.float32(value);
    bundle.unsigned_int(message.bytes.size(), 4);
    bundle.bytes += message.bytes;
  }
  return bundle.bytes;
}

void VmcDecoder::read_packet(std::string_view packet, int depth, Readings& readings) {
  constexpr int deepest = 16;
  if (!packet.starts_with(bundle_mark)) {
    read_message(packet, readings);
    return;
  }
  WireReader in{packet};
  in.take(16);
  while (in.is_complete && !in.bytes.empty() && depth < deepest)
    if (const std::string_view element = in.take(in.unsigned_int(4)); in.is_complete)
      read_packet(element, depth + 1, readings);
  if (!in.is_complete || depth == deepest) ++readings.faults;
}

void VmcDecoder::read_message(std::string_view message, Readings& readings) {
  WireReader in{message};
  std::string_view address = osc_text(in);
  const std::string_view tags = osc_text(in);
  if (!in.is_complete || !address.starts_with('/')) ++readings.faults;
  if (address == "/VMC/Ext/Con" && tags.starts_with(",isi")) {
    const std::int32_t action = in.int32();
    const std::string_view name = osc_text(in);
    const bool is_left = in.int32() != 0;
    if (in.is_complete && (action == 0 || action == 1) && (name.ends_with("Trigger") || name.ends_with("Grip")))
      readings.buttons.push_back({is_left ? 0U : 1U, action == 1});
    return;
  }
  const bool is_real = address.ends_with("/Local");
  if (is_real) address.remove_suffix(6);
  if (address != "/VMC/Ext/Hmd/Pos" && address != "/VMC/Ext/Con/Pos" && address != "/VMC/Ext/Tra/Pos") return;
  const std::string_view serial = osc_text(in);
  Vec3 position;
  Quat turn;
  for (double& value : position) value = in.float32();
  for (double& value : turn.coeffs()) value = in.float32();
  if (!in.is_complete || !tags.starts_with(placing_tags) || serial.size() > 256) {
    ++readings.faults;
    return;
  }
  has_real_scale_ |= is_real;
  if (has_real_scale_ && !is_real) return;
  const auto sensor = static_cast<std::size_t>(std::ranges::find(serials_, serial) - serials_.begin());
  if (sensor == serials_.size() && sensor < sensor_limit) serials_.emplace_back(serial);
  const Transform place = swapped_with_unity(position, turn);
  readings.add(sensor, place.translation, place.rotation);
}

}  // namespace crewfit
