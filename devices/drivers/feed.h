#pragma once

#include <functional>
#include <mutex>
#include <thread>

#include "devices/drivers/device.h"

namespace crewfit {

struct FeedHealth {
  struct OfSensor {
    double rate = 0.0;  ///< Samples a second, lately.
    double last = 0.0;  ///< By `steady_seconds`; 0 if it has never been heard.
  };

  std::string trouble;  ///< Empty while samples come.
  std::size_t faults = 0;
  std::vector<OfSensor> sensors;
};

/// Reads a device at its full rate on a thread of its own, and opens it again whenever it fails or falls silent.
class Feed {
 public:
  /// Both are called on that thread. A trouble is told once, until it has passed.
  using Heard = std::function<void(const Readings&)>;
  using Troubled = std::function<void(const Error&)>;

  Feed(std::string name, std::unique_ptr<Device> device, Heard heard, Troubled troubled = {});

  FeedHealth health() const;

 private:
  void run(const std::stop_token& stop);
  Status read_on(const std::stop_token& stop);

  std::string name_;
  std::unique_ptr<Device> device_;
  Heard heard_;
  Troubled troubled_;
  mutable std::mutex mutex_;
  FeedHealth health_{"starting"};
  std::jthread thread_;
};

/// Gathers a device's samples into frames: one is whole when every sensor that is alive has come, or one comes again.
class FrameGatherer {
 public:
  /// Takes the source's option `sensors`, which names each of the device's in turn, with `-` for one that is not worn.
  explicit FrameGatherer(Source& source);

  void add(const SensorSample& sample, const std::function<void(const SensorFrame&)>& whole);

 private:
  std::vector<std::optional<Sensor>> roles_;
  SensorFrame open_;
  PerSensor<std::optional<double>> heard_at_;
  std::optional<double> origin_;
  double last_time_ = -1.0;
};

}  // namespace crewfit
