#include <fmt/format.h>

#include "devices/drivers/link_device.h"
#include "devices/protocols/flock.h"
#include "devices/protocols/polhemus.h"

namespace crewfit {
namespace {

class PolhemusDevice final : public LinkDevice {
 public:
  explicit PolhemusDevice(Source& source)
      : port_(source.address()),
        model_(static_cast<PolhemusModel>(source.take_choice("model", polhemus_model_names))),
        stations_(source.take_count("stations", {1, 16}, 4)),
        baud_(static_cast<unsigned>(source.take_count("baud", {1200, 115200}, 115200))),
        decoder_(model_) {}

  std::string advice() const override {
    return fmt::format("is it a {}, set to {} baud?", polhemus_model_names[index_of(model_)], baud_);
  }

 protected:
  OpenedLink connect() override { return open_serial(port_, baud_); }
  std::string start_command() const override { return polhemus_stop(model_) + polhemus_start(model_); }
  std::string stop_command() const override { return polhemus_stop(model_); }

  Status decode(std::string_view bytes, Readings& readings) override {
    decoder_.feed(bytes, readings);
    std::erase_if(readings.samples, [&](const SensorSample& sample) { return sample.sensor >= stations_; });
    for (SensorSample& sample : readings.samples) {
      hemispheres_.follow(sample);
      sample.place = flip_y_and_z(sample.place);
    }
    return Done{};
  }

 private:
  std::string port_;
  PolhemusModel model_;
  std::size_t stations_;
  unsigned baud_;
  PolhemusDecoder decoder_;
  HemisphereTracker hemispheres_;
};

}  // namespace

std::unique_ptr<Device> make_polhemus(Source& source) { return std::make_unique<PolhemusDevice>(source); }

}  // namespace crewfit
