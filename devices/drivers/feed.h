#pragma once

#include <functional>
#include <mutex>
#include <thread>

#include "devices/drivers/device.h"

namespace crewfit {

struct FeedHealth {
  struct SensorHealth {
    double rate = 0.0;  ///< Recent samples per second.
    double last = 0.0;  ///< Time of the last sample, by `steady_seconds`; 0 if none.
  };

  std::string error;  ///< Empty while samples are arriving.
  std::size_t faults = 0;
  std::vector<SensorHealth> sensors;
};

/// Reads a device at its full rate on its own thread, and reopens it whenever it fails or stops sending.
class Feed {
 public:
  /// Both are called on the reading thread. A persistent error is reported only once.
  using ReadingsCallback = std::function<void(const Readings&)>;
  using ErrorCallback = std::function<void(const Error&)>;

  Feed(std::string name, std::unique_ptr<Device> device, ReadingsCallback received, ErrorCallback on_error = {});

  FeedHealth health() const;

 private:
  void run(const std::stop_token& stop);
  Status read_on(const std::stop_token& stop);

  std::string name_;
  std::unique_ptr<Device> device_;
  ReadingsCallback on_readings_;
  ErrorCallback on_error_;
  mutable std::mutex mutex_;
  FeedHealth health_{"starting"};
  std::jthread thread_;
};

/// Groups samples into frames. A frame is complete when every live sensor has reported, or when one reports twice.
class FrameGatherer {
 public:
  /// Consumes the option `sensors`, which gives each device sensor's body part in order, or `-` if it is not worn.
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
