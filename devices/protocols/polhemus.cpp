#include "devices/protocols/polhemus.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "devices/protocols/wire.h"

namespace crewfit {

// A unit keeps its last user's settings. So it is told to use inches, and every station gets the output list, since one
// that is not listened to would still send records of another length.
std::string polhemus_start(PolhemusModel model) {
  return model == PolhemusModel::fastrak ? "UO1,2,11,0\rO2,2,11,0\rO3,2,11,0\rO4,2,11,0\rfC"
                                         : "U0\rO*,2,7,8,0\rF1\rC\rQ0\r";
}

std::string polhemus_stop(PolhemusModel model) { return model == PolhemusModel::fastrak ? "c" : "P"; }

std::string encode_polhemus(PolhemusModel model, const SensorSample& sample) {
  const bool is_fastrak = model == PolhemusModel::fastrak;
  WireWriter out{is_fastrak ? fmt::format("0{} ", sample.sensor + 1) : "LY", std::endian::little};
  if (!is_fastrak)
    for (const std::size_t byte : std::array<std::size_t, 6>{sample.sensor + 1, 'C', 0, 0, 33, 0})
      out.unsigned_int(byte, 1);
  for (const double metres : sample.place.translation) out.float32(metres / metres_per(Units::inches));
  const Quat& turn = sample.place.rotation;
  for (const double value : {turn.w(), turn.x(), turn.y(), turn.z()}) out.float32(value);
  if (!is_fastrak) out.int32(std::lround(1000 * sample.time));
  return out.bytes + ' ';
}

bool PolhemusDecoder::decode(std::string_view record, Readings& readings) const {
  const bool is_fastrak = model_ == PolhemusModel::fastrak;
  const bool has_header = is_fastrak ? record[0] == '0' && record[1] >= '1' && record[1] <= '4'
                                     : is_one_of(record.substr(0, 2), "LY PA LU") && record[2] >= 1 && record[2] <= 16;
  if (!has_header || record.back() != ' ') return false;
  WireReader in{record.substr(is_fastrak ? 3 : 8), std::endian::little};
  Vec3 position;
  for (double& metres : position) metres = in.float32() * metres_per(Units::inches);
  Quat turn;
  turn.w() = in.float32();
  for (double& value : turn.vec()) value = in.float32();
  if (!Range{0.99, 1.01}.contains(turn.norm())) return false;
  readings.add(static_cast<std::size_t>(is_fastrak ? record[1] - '1' : record[2] - 1), position, turn);
  return true;
}

void PolhemusDecoder::feed(std::string_view bytes, Readings& readings) {
  const std::size_t size = model_ == PolhemusModel::fastrak ? 32 : 41;
  waiting_ += bytes;
  std::size_t at = 0;
  while (at + size <= waiting_.size()) {
    const bool is_found = decode(std::string_view(waiting_).substr(at, size), readings);
    if (!std::exchange(is_lost_, !is_found) && !is_found) ++readings.faults;
    at += is_found ? size : 1;
  }
  waiting_.erase(0, at);
}

}  // namespace crewfit
