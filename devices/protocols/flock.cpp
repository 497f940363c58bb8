#include "devices/protocols/flock.h"

namespace crewfit {
namespace {

bool has_position(FlockFormat format) {
  return format != FlockFormat::angles && format != FlockFormat::matrix && format != FlockFormat::quaternion;
}

std::size_t turn_words(FlockFormat format) {
  if (format == FlockFormat::angles || format == FlockFormat::position_angles) return 3;
  if (format == FlockFormat::matrix || format == FlockFormat::position_matrix) return 9;
  return format == FlockFormat::position ? 0 : 4;
}

/// Appends a fraction of full scale, as two bytes of seven bits.
void add_word(double share, bool wraps, std::string& record) {
  const long steps = std::lround(8192 * std::clamp(share, -1.0, 1.0));
  const auto bits = static_cast<unsigned>(wraps ? steps : std::min(steps, 8191L)) & 0x3FFFU;
  record += static_cast<char>(bits & 0x7FU);
  record += static_cast<char>(bits >> 7U);
}

double word_at(std::string_view record, std::size_t index) {
  const unsigned low = static_cast<std::uint8_t>(record[2 * index]) & 0x7FU;
  const unsigned high = static_cast<std::uint8_t>(record[2 * index + 1]) & 0x7FU;
  return static_cast<std::int16_t>(high << 9U | low << 2U) / 32768.0;
}

/// The device sends the inverse of the sensor's rotation, with matrices by columns. A saturated sensor sends zeros,
/// which give a zero quaternion that `Readings::add` rejects.
Quat rotation_in(std::string_view words, std::size_t count) {
  const auto word = [&](std::size_t index) { return word_at(words, index); };
  if (count == 0) return Quat::Identity();
  if (count == 3) return from_fixed_angles(Vec3(word(2), word(1), word(0)) * pi);
  if (count == 4) return {word(0), -word(1), -word(2), -word(3)};
  Mat3 matrix;
  for (Eigen::Index i = 0; i < 9; ++i) matrix(i / 3, i % 3) = word(static_cast<std::size_t>(i));
  return (matrix * matrix.transpose()).isIdentity(0.05) ? Quat(matrix) : Quat(0, 0, 0, 0);
}

}  // namespace

std::size_t FlockLayout::record_size() const {
  return 2 * (turn_words(format) + (has_position(format) ? 3 : 0)) + (has_button ? 1 : 0) + (has_address ? 1 : 0);
}

std::string encode_flock(const FlockLayout& layout, const Transform& place, std::size_t address, bool is_pressed) {
  std::string record;
  for (Eigen::Index i = 0; i < 3 && has_position(layout.format); ++i)
    add_word(place.translation[i] / (layout.full_scale * metres_per(Units::inches)), false, record);
  const std::size_t count = turn_words(layout.format);
  const Vec3 angles = fixed_angles_of(place.rotation).reverse() / pi;
  const Quat inverse = place.rotation.conjugate();
  const Eigen::Vector4d scalar_first =
      Eigen::Vector4d(inverse.w(), inverse.x(), inverse.y(), inverse.z()) * std::copysign(1.0, inverse.w());
  const Mat3 matrix = place.rotation.toRotationMatrix();
  for (Eigen::Index i = 0; std::cmp_less(i, count); ++i) {
    if (count == 3) add_word(angles[i], true, record);
    if (count == 4) add_word(scalar_first[i], false, record);
    if (count == 9) add_word(matrix(i / 3, i % 3), false, record);
  }
  record[0] = static_cast<char>(static_cast<std::uint8_t>(record[0]) | 0x80U);
  if (layout.has_button) record += is_pressed ? '\x10' : '\0';
  if (layout.has_address) record += static_cast<char>(address);
  return record;
}

void FlockDecoder::feed(std::string_view bytes, Readings& readings) {
  for (const char byte : bytes) {
    const bool starts = (static_cast<std::uint8_t>(byte) & 0x80U) != 0;
    if (starts && !record_.empty()) ++readings.faults;
    if (starts) record_.clear();
    if (starts || !record_.empty()) record_ += byte;
    if (record_.size() < layout_.record_size()) continue;
    decode(readings);
    record_.clear();
  }
}

void FlockDecoder::decode(Readings& readings) {
  const bool is_placed = has_position(layout_.format);
  const std::size_t address = layout_.has_address ? static_cast<std::uint8_t>(record_.back()) : 0;
  Vec3 position = Vec3::Zero();
  if (is_placed)
    position = Vec3(word_at(record_, 0), word_at(record_, 1), word_at(record_, 2)) * layout_.full_scale *
               metres_per(Units::inches);
  readings.add(address, position,
               rotation_in(std::string_view(record_).substr(is_placed ? 6 : 0), turn_words(layout_.format)));
  if (!layout_.has_button) return;
  const bool is_down = record_[record_.size() - (layout_.has_address ? 2 : 1)] != 0;
  if (std::exchange(pressed_[address], is_down) != is_down) readings.buttons.push_back({address, is_down});
}

void HemisphereTracker::follow(SensorSample& sample) {
  std::optional<Vec3>& last = last_[sample.sensor];
  if (last && last->dot(sample.place.translation) < 0) sample.place.translation *= -1;
  last = sample.place.translation;
}

}  // namespace crewfit
