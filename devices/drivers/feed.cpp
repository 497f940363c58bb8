#include "devices/drivers/feed.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace crewfit {

Feed::Feed(std::string name, std::unique_ptr<Device> device, ReadingsCallback received, ErrorCallback on_error)
    : name_(std::move(name)),
      device_(std::move(device)),
      on_readings_(std::move(received)),
      on_error_(std::move(on_error)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

FeedHealth Feed::health() const {
  const std::scoped_lock lock(mutex_);
  return health_;
}

void Feed::run(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    Status status = device_->open(stop);
    if (status) status = read_on(stop);
    device_->close();
    if (status || stop.stop_requested()) return;
    std::unique_lock lock(mutex_);
    const bool is_new = std::exchange(health_.error, status.error().what) != status.error().what;
    lock.unlock();
    if (is_new && on_error_)
      on_error_({name_, "", status.error().what + (status.error().what.ends_with('.') ? "" : ".") + " Trying again."});
    pause_for(0.5, stop);
  }
}

Status Feed::read_on(const std::stop_token& stop) {
  constexpr double longest_silence = 2.0;
  double heard_at = steady_seconds();
  while (!stop.stop_requested()) {
    Readings readings;
    if (const Status polled = device_->poll(readings); !polled) return Error{.what = polled.error().what + "."};
    const double now = steady_seconds();
    if (!readings.samples.empty()) heard_at = now;
    if (now > heard_at + longest_silence) return Error{.what = "no samples come; " + device_->advice()};
    {
      const std::scoped_lock lock(mutex_);
      health_.faults += readings.faults;
      for (SensorSample& sample : readings.samples) {
        if (sample.time == 0) sample.time = now;
        health_.error.clear();
        health_.sensors.resize(std::max(health_.sensors.size(), sample.sensor + 1));
        FeedHealth::SensorHealth& own = health_.sensors[sample.sensor];
        own = {own.rate * std::exp(own.last - now) + 1, now};
      }
    }
    if (!readings.samples.empty() || !readings.buttons.empty()) on_readings_(readings);
  }
  return Done{};
}

FrameGatherer::FrameGatherer(Source& source) {
  for (const std::string& name : source.take_list("sensors")) {
    roles_.push_back(enum_named<Sensor>(sensor_names, name));
    if (!roles_.back() && name != "-")
      source.fail(fmt::format(R"("{}" is not one of {}, or -)", name, fmt::join(sensor_names, ", ")));
  }
  if (!roles_.empty()) return;
  for (std::size_t i = 0; i < sensor_names.size(); ++i) roles_.emplace_back(static_cast<Sensor>(i));
}

void FrameGatherer::add(const SensorSample& sample, const std::function<void(const SensorFrame&)>& whole) {
  if (sample.sensor >= roles_.size() || !roles_[sample.sensor]) return;
  const Sensor sensor = *roles_[sample.sensor];
  const auto finish = [&] {
    // Keep timestamps strictly increasing, even for frames that arrive in one burst.
    open_.time = last_time_ = std::max(open_.time, last_time_ + 1e-4);
    whole(std::exchange(open_, {}));
  };
  if (open_.places[sensor]) finish();
  origin_ = origin_.value_or(sample.time);
  open_.time = sample.time - *origin_;
  open_.places[sensor] = sample.place;
  heard_at_[sensor] = open_.time;
  for (std::size_t i = 0; i < sensor_names.size(); ++i) {
    const std::optional<double>& received = heard_at_.items[i];
    if (!open_.places.items[i] && (received ? *received > open_.time - 0.1 : i < needed_sensors)) return;
  }
  finish();
}

}  // namespace crewfit
