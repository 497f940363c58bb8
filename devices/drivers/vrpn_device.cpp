#include <fmt/format.h>

#include "devices/drivers/link_device.h"
#include "devices/protocols/vrpn.h"

namespace crewfit {
namespace {

class VrpnDevice final : public LinkDevice {
 public:
  explicit VrpnDevice(Source& source) : is_inverted_(source.take_count("invert", {0, 1}, 0) == 1) {
    constexpr std::array<std::string_view, 3> ups{"z", "y", "-z"};
    to_z_up_ = std::array{Quat::Identity(), y_up_from_z_up().conjugate(), about_x(pi)}[source.take_choice("up", ups)];
    const std::size_t at = source.address().find('@');
    if (at == std::string::npos || at == 0) source.fail("name the device, as in vrpn:Tracker0@localhost");
    device_ = source.address().substr(0, at);
    buttons_ = source.take_text("buttons", device_);
    std::string_view server = std::string_view(source.address()).substr(at + 1);
    if (server.starts_with("tcp://")) server.remove_prefix(6);
    server_ = source.host_and_port(server, vrpn_port);
  }

  std::string advice() const override { return fmt::format(R"(does the server have a device "{}"?)", device_); }

 protected:
  OpenedLink connect() override {
    reader_ = {};
    return open_tcp(server_.first, server_.second);
  }

  std::string start_command() const override {
    VrpnWriter writer;
    writer.add(device_, vrpn_ping, 0.0);
    return writer.take();
  }

  Status decode(std::string_view bytes, Readings& readings) override {
    Status fed = reader_.feed(bytes, [&](const VrpnMessage& message) {
      if (message.device == (message.type == vrpn_button ? buttons_ : device_)) read_vrpn_message(message, readings);
    });
    // Drop the server's timestamps, since its clock is unrelated to ours.
    for (SensorSample& sample : readings.samples) {
      if (is_inverted_) sample.place.rotation = sample.place.rotation.conjugate();
      sample = {sample.sensor, Transform{to_z_up_} * sample.place};
    }
    return fed;
  }

 private:
  bool is_inverted_;
  Quat to_z_up_;
  std::string device_;
  std::string buttons_;
  std::pair<std::string, int> server_;
  VrpnReader reader_;
};

}  // namespace

std::unique_ptr<Device> make_vrpn_client(Source& source) { return std::make_unique<VrpnDevice>(source); }

}  // namespace crewfit
