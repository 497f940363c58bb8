#include "devices/simulators/simulator.h"

#include <fmt/format.h>

#include <deque>

#include "devices/drivers/device.h"
#include "devices/protocols/polhemus.h"
#include "devices/protocols/sensor_table.h"
#include "devices/protocols/vmc.h"
#include "devices/protocols/vrpn.h"
#include "devices/simulators/flock_emulator.h"
#include "devices/transport/link.h"
#include "devices/transport/vrpn_server.h"

namespace crewfit {
namespace {

struct Outlet {
  std::string source;
  Simulator::Send send;
};

std::string with_losses(std::string bytes, double share, Random& random) {
  std::erase_if(bytes, [&](char /*byte*/) { return share > 0 && random.uniform() < share; });
  return bytes;
}

std::string heard_on(Link& link) {
  const Result<std::string_view> bytes = link.read(0.0001);
  return bytes ? std::string(*bytes) : "";
}

Result<Outlet> serial_outlet(Source& device, std::size_t sensors, const SimulatedFaults& faults) {
  OpenedLink opened_link = open_pseudo_terminal();
  if (!opened_link) return opened_link.error();
  const std::shared_ptr<Link> link = std::move(*opened_link);
  if (device.kind() == "flock") {
    const bool is_extended =
        device.take_choice("range", std::to_array<std::string_view>({"extended", "standard"})) == 0;
    // The operator stands above the transmitter's plane.
    return Outlet{fmt::format("flock:{}?birds={}&hemisphere=upper", link->name(), sensors),
                  [=, emulator = FlockEmulator(sensors, is_extended), random = Random(faults.seed),
                   is_heard = false](const auto& samples) mutable {
                    const std::string streamed = emulator.measure(samples);
                    const std::string commands = heard_on(*link);
                    std::ignore =
                        link->write(with_losses(streamed, faults.lost_bytes, random) + emulator.receive(commands));
                    return is_heard |= commands.find_first_of("@F") != std::string::npos;
                  }};
  }
  const auto model = static_cast<PolhemusModel>(device.take_choice("model", polhemus_model_names));
  return Outlet{
      fmt::format("polhemus:{}?model={}&stations={}", link->name(), polhemus_model_names[index_of(model)], sensors),
      [=, random = Random(faults.seed), is_streaming = false](const auto& samples) mutable {
        for (const char command : heard_on(*link))
          is_streaming = command == 'C' || (is_streaming && command != polhemus_stop(model)[0]);
        for (const SensorSample& sample : samples)
          if (is_streaming)
            std::ignore = link->write(
                with_losses(encode_polhemus(model, {sample.sensor, flip_y_and_z(sample.place), sample.time}),
                            faults.lost_bytes, random));
        return is_streaming;
      }};
}

Result<Outlet> outlet_for(Source& device, std::size_t sensors, const SimulatedFaults& faults) {
  if (device.kind() == "flock" || device.kind() == "polhemus") return serial_outlet(device, sensors, faults);
  if (device.kind() != "vrpn" && device.kind() != "vmc")
    return Error{.what = "a device is flock, polhemus, vrpn:PORT or vmc:PORT"};
  const auto [host, port] = device.host_and_port(device.address(), device.kind() == "vrpn" ? vrpn_port : 39539);
  if (host != loopback) return Error{.what = "a simulator stays on loopback; give only a port from 0 to 65535"};
  if (device.kind() == "vmc") {
    OpenedLink link = send_udp(host, port);
    if (!link) return link.error();
    return Outlet{fmt::format("vmc:{}", port), [to = std::shared_ptr<Link>(std::move(*link))](const auto& samples) {
                    return static_cast<bool>(to->write(encode_vmc(samples)));
                  }};
  }
  Result<std::unique_ptr<VrpnServer>> listening = VrpnServer::listen(host, port, 1);
  if (!listening) return listening.error();
  const std::shared_ptr<VrpnServer> server = std::move(*listening);
  return Outlet{fmt::format("vrpn:Tracker0@{}:{}", host, server->port()), [server](const auto& samples) {
                  server->publish(0, {samples});
                  return true;
                }};
}

void play_frames(const std::stop_token& stop, std::span<const SensorFrame> frames, const SimulatedFaults& faults,
                 const Simulator::Send& send) {
  Random random(faults.seed);
  const double step = (frames.back().time - frames.front().time) / static_cast<double>(frames.size() - 1);
  PerSensor<double> silent_until{};
  std::deque<std::vector<SensorSample>> delayed;
  std::size_t played = 0;
  double next = steady_seconds();
  while (pause_for(next - steady_seconds(), stop)) {
    const double due = std::exchange(next, std::max(next + step, steady_seconds() - 0.1));
    const std::size_t round = played % (2 * frames.size() - 2);
    std::vector<SensorSample>& samples = delayed.emplace_back(
        samples_of(with_noise(frames[std::min(round, 2 * frames.size() - 2 - round)], faults.noise, random)));
    for (const SensorSample& sample : samples)
      if (random.uniform() < faults.drop_outs * step) silent_until.items[sample.sensor] = due + 1.0 / 3;
    std::erase_if(samples, [&](const SensorSample& sample) { return due < silent_until.items[sample.sensor]; });
    if (static_cast<double>(delayed.size() - 1) * step < faults.delay) {
      ++played;
      continue;
    }
    played += send(delayed.front()) ? 1 : 0;
    delayed.pop_front();
  }
}

}  // namespace

SensorFrame with_noise(SensorFrame frame, double metres, Random& random) {
  for (std::optional<Transform>& place : frame.places)
    for (Eigen::Index axis = 0; place && axis < 3; ++axis) place->translation[axis] += metres * random.normal();
  return frame;
}

Result<std::unique_ptr<Simulator>> Simulator::start(const std::string& device, std::vector<SensorFrame> frames,
                                                    const SimulatedFaults& faults) {
  if (frames.size() < 2) return Error{device, "", "there is no motion to play"};
  Source source(device);
  Result<Outlet> outlet = outlet_for(source, frames.front().places[Sensor::right_foot] ? 6 : needed_sensors, faults);
  if (!outlet) return Error{device, "", outlet.error().what};
  if (const Status read = source.finish(); !read) return read.error();
  auto simulator = std::make_unique<Simulator>();
  simulator->source_ = outlet->source;
  simulator->thread_ = std::jthread([all = std::move(frames), faults, send = std::move(outlet->send)](
                                        const std::stop_token& stop) { play_frames(stop, all, faults, send); });
  return simulator;
}

}  // namespace crewfit
