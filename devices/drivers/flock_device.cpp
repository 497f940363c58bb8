#include <fmt/format.h>

#include "core/base/text.h"
#include "devices/drivers/device.h"
#include "devices/protocols/flock.h"
#include "devices/transport/link.h"

namespace crewfit {
namespace {

using namespace std::string_literals;

/// A list of ports has one for each bird.
std::size_t usual_birds(std::string_view ports) {
  const std::size_t count = split(ports, ',').size();
  return count > 1 ? count : needed_sensors;
}

class FlockDevice final : public Device {
 public:
  explicit FlockDevice(Source& source)
      : birds_(source.take_count("birds", {1, 13}, static_cast<double>(usual_birds(source.address())))),
        baud_(static_cast<unsigned>(source.take_count("baud", {2400, 115200}, 115200))),
        hemisphere_(source.take_choice(
            "hemisphere", std::to_array<std::string_view>({"forward", "aft", "right", "left", "lower", "upper"}))),
        is_polled_(source.take_choice("mode", std::to_array<std::string_view>({"stream", "point"})) == 1),
        is_wide_(source.take_choice("range", std::to_array<std::string_view>({"36", "72"})) == 1) {
    constexpr std::array formats{FlockFormat::position_quaternion, FlockFormat::position_angles,
                                 FlockFormat::position_matrix};
    layout_.format =
        formats[source.take_choice("format", std::to_array<std::string_view>({"quaternion", "angles", "matrix"}))];
    layout_.has_button = source.take_count("buttons", {0, 1}, 0) == 1;
    for (const std::string_view port : split(source.address(), ',')) ports_.emplace_back(port);
    layout_.has_address = ports_.size() == 1;
    if (source.address().empty() || (ports_.size() != 1 && ports_.size() != birds_))
      source.fail("name the master's port, or one port for each bird with commas between");
  }

  Status open(const std::stop_token& stop) override {
    bool can_reset = false;
    for (const std::string& port : ports_) {
      OpenedLink link = open_serial(port, baud_);
      if (!link) return link.error();
      can_reset |= (*link)->set_request_to_send(true);
      links_.push_back(std::move(*link));
    }
    // While RTS is high, a bird (one tracker unit) is held in reset.
    if (can_reset) pause_for(1.0, stop);
    for (const std::unique_ptr<Link>& link : links_) link->set_request_to_send(false);
    if (can_reset) pause_for(2.0, stop);
    if (const Status found = find_birds(stop); !found) return found;
    if (const Status set = configure(stop); !set) return set;
    decoders_.assign(links_.size(), FlockDecoder(layout_));
    return tell_all(is_polled_ ? "B" : "@");
  }

  Status poll(Readings& readings) override {
    for (std::size_t i = 0; i < links_.size(); ++i) {
      const Result<std::string_view> bytes = links_[i]->read(links_.size() == 1 ? poll_seconds : 0.0003);
      if (!bytes) return bytes.error();
      Readings own;
      decoders_[i].feed(*bytes, own);
      take(own, i, readings);
    }
    if (!is_polled_ || (answered_ < birds_ && steady_seconds() < asked_ + poll_seconds)) return Done{};
    answered_ = 0;
    asked_ = steady_seconds();
    return tell_all("B");
  }

  void close() override {
    std::ignore = tell_all("B");
    if (!links_.empty()) std::ignore = links_[0]->write("G");
    links_.clear();
  }

  std::string advice() const override { return fmt::format("is it switched on, and set to {} baud?", baud_); }

 private:
  Status tell_all(std::string_view command) {
    for (const std::unique_ptr<Link>& link : links_)
      if (const Status told = link->write(command); !told) return told;
    return Done{};
  }

  /// Reads up to `count` bytes from the master bird, stopping after `silence` seconds without data.
  Result<std::string> answer(std::size_t count, double silence) {
    std::string all;
    while (all.size() < count) {
      const Result<std::string_view> bytes = links_[0]->read(silence);
      if (!bytes) return bytes.error();
      if (bytes->empty()) break;
      all += *bytes;
    }
    return all;
  }

  Result<std::string> flock_status() {
    if (const Status asked = links_[0]->write(std::string{'O', '\x24'}); !asked) return asked.error();
    Result<std::string> status = answer(14, 0.5);
    if (status && (status->size() < 14 || (static_cast<std::uint8_t>(status->front()) & 0x80U) == 0))
      return Error{.what = "no Flock of Birds answers; " + advice()};
    return status;
  }

  Status find_birds(const std::stop_token& stop) {
    if (const Status told = tell_all("B"); !told) return told;
    pause_for(0.05, stop);
    std::ignore = answer(4096, 0.1);
    const Result<std::string> status = flock_status();
    if (!status) return status.error();
    addresses_.clear();
    layout_.full_scale = is_wide_ ? 72 : 36;
    for (std::size_t i = 0; i < 14; ++i) {
      const auto bits = static_cast<std::uint8_t>((*status)[i]);
      if ((bits & 0x90U) == 0x90U) layout_.full_scale = 144;
      if ((bits & 0xA0U) == 0xA0U && addresses_.size() < birds_) addresses_.push_back(i + 1);
    }
    if (addresses_.size() < birds_)
      return Error{.what = fmt::format("{} of its birds have a sensor, and {} are wanted", addresses_.size(), birds_)};
    return Done{};
  }

  Status configure(const std::stop_token& stop) {
    // The serial line must be quiet before and after the command that starts the birds.
    pause_for(0.6, stop);
    if (const Status told = links_[0]->write(std::string{'P', '\x32', static_cast<char>(addresses_.back())}); !told)
      return told;
    pause_for(0.6, stop);
    std::string commands{'P', '\x23', static_cast<char>(layout_.has_address)};
    for (const std::size_t address : addresses_) {
      const std::string to(1, static_cast<char>(0xF0 + address));
      commands += to + static_cast<char>(layout_.format);
      commands += to + std::string{'L', static_cast<char>(6 * (hemisphere_ / 2)), static_cast<char>(hemisphere_ % 2)};
      if (layout_.full_scale == 72) commands += to + "P\x03\x01\0"s;
      commands += to + 'M' + static_cast<char>(layout_.has_button);
    }
    if (const Status told = links_[0]->write(commands + 'F'); !told) return told;
    const Result<std::string> status = flock_status();
    if (!status) return status.error();
    for (const std::size_t address : addresses_)
      if ((static_cast<std::uint8_t>((*status)[address - 1]) & 0xC0U) != 0xC0U)
        return Error{.what = fmt::format("the bird at address {} did not start", address)};
    return Done{};
  }

  void take(const Readings& own, std::size_t port, Readings& readings) {
    const auto sensor_of = [&](std::size_t address) {
      return layout_.has_address ? static_cast<std::size_t>(std::ranges::find(addresses_, address) - addresses_.begin())
                                 : port;
    };
    readings.faults += own.faults;
    for (SensorSample sample : own.samples) {
      sample.sensor = sensor_of(sample.sensor);
      readings.faults += sample.sensor < birds_ ? 0 : 1;
      if (sample.sensor >= birds_) continue;
      hemispheres_.follow(sample);
      readings.samples.push_back({sample.sensor, flip_y_and_z(sample.place)});
      ++answered_;
    }
    for (const auto& [address, is_down] : own.buttons) readings.buttons.push_back({sensor_of(address), is_down});
  }

  std::vector<std::string> ports_;
  std::size_t birds_;
  unsigned baud_;
  std::size_t hemisphere_;
  bool is_polled_;
  bool is_wide_;
  FlockLayout layout_;
  std::vector<std::size_t> addresses_;
  std::vector<std::unique_ptr<Link>> links_;
  std::vector<FlockDecoder> decoders_;
  HemisphereTracker hemispheres_;
  std::size_t answered_ = 0;
  double asked_ = 0.0;
};

}  // namespace

std::unique_ptr<Device> make_flock(Source& source) { return std::make_unique<FlockDevice>(source); }

}  // namespace crewfit
