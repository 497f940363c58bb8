#include "devices/simulators/flock_emulator.h"

#include <map>

namespace crewfit {

FlockEmulator::FlockEmulator(std::size_t birds, bool is_extended)
    : birds_(birds, {.layout = {.full_scale = is_extended ? 144.0 : 36.0}}), first_address_(is_extended ? 2 : 1) {}

std::optional<std::size_t> FlockEmulator::argument_count() const {
  const std::map<char, std::size_t> counts{{'L', 2},  {'O', 1},  {'M', 1}, {'0', 1},
                                           {'J', 12}, {'H', 12}, {'q', 6}, {'r', 6}};
  if (waiting_[0] != 'P') return counts.contains(waiting_[0]) ? counts.at(waiting_[0]) : 0;
  if (waiting_.size() < 2) return std::nullopt;
  return waiting_[1] == 35 || waiting_[1] == 50 ? 2 : 3;
}

std::string FlockEmulator::receive(std::string_view bytes) {
  std::string reply;
  for (const char byte : bytes) {
    waiting_ += byte;
    if (argument_count() != waiting_.size() - 1) continue;
    const std::string command = std::exchange(waiting_, {});
    reply += execute(static_cast<std::uint8_t>(command[0]), std::string_view(command).substr(1));
  }
  return reply;
}

std::string FlockEmulator::execute(std::uint8_t command, std::string_view arguments) {
  const std::size_t address = std::exchange(addressed_, std::nullopt).value_or(first_address_);
  Bird& bird = birds_[std::min(address - std::min(address, first_address_), birds_.size() - 1)];
  if (command > 0xF0) {
    addressed_ = command - 0xF0U;
  } else if (command >= 'V' && command <= ']' && command != '[') {
    bird.layout.format = static_cast<FlockFormat>(command);
    is_streaming_ = false;
  } else if (command == '@' || command == 'B' || command == '?') {
    is_streaming_ = command == '@';
  } else if (command == 'L') {
    bird.hemisphere =
        Vec3::Unit(std::min(static_cast<std::uint8_t>(arguments[0]) / 6, 2)) * (arguments[1] == 0 ? 1.0 : -1.0);
  } else if (command == 'M') {
    bird.layout.has_button = arguments[0] != 0;
  } else if (command == 'P') {
    if (arguments[0] == 50) running_ = static_cast<std::uint8_t>(arguments[1]);
    if (arguments[0] == 35) is_grouped_ = arguments[1] != 0;
    if (arguments[0] == 3 && first_address_ == 1) bird.layout.full_scale = arguments[1] == 0 ? 36 : 72;
  } else if (std::string_view("OFGQRST0JHqr/").find(static_cast<char>(command)) == std::string_view::npos) {
    error_ = 6;
  }
  if (command == 'O') return examine(static_cast<std::uint8_t>(arguments[0]));
  return command == 'B' ? records() : "";
}

std::string FlockEmulator::examine(std::uint8_t parameter) {
  if (parameter == 10) return {std::exchange(error_, '\0')};
  if (parameter != 36) {
    const std::map<std::uint8_t, std::string> values{{1, {'\x03', '\x43'}}, {2, {'\x28', '\0'}}, {6, {'\x5D', '\x2F'}}};
    return values.contains(parameter) ? values.at(parameter) : std::string(2, '\0');
  }
  std::string status(14, '\0');
  for (std::size_t address = 1; address < first_address_ + birds_.size(); ++address)
    status[address - 1] = static_cast<char>(0x80U | (address <= running_ ? 0x40U : 0U) |
                                            (address < first_address_ ? 0x10U : 0x20U) | (address == 1 ? 1U : 0U));
  return status;
}

std::string FlockEmulator::records() const {
  std::string bytes;
  for (std::size_t i = 0; i < (is_grouped_ ? birds_.size() : 1); ++i) {
    Bird bird = birds_[i];
    if (!bird.place || (i > 0 && first_address_ + i > running_)) continue;
    bird.layout.has_address = is_grouped_;
    if (bird.place->translation.dot(bird.hemisphere) < 0) bird.place->translation *= -1;
    bytes += encode_flock(bird.layout, *bird.place, first_address_ + i);
  }
  return bytes;
}

std::string FlockEmulator::measure(std::span<const SensorSample> samples) {
  for (Bird& bird : birds_) bird.place.reset();
  for (const SensorSample& sample : samples)
    if (sample.sensor < birds_.size()) birds_[sample.sensor].place = flip_y_and_z(sample.place);
  return is_streaming_ ? records() : "";
}

}  // namespace crewfit
