#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include <utility>
#include "core/base/enum_array.h"
#include "core/geometry/transform.h"

namespace crewfit {

/// The body parts that wear sensors. A device's sensors are assigned in this order by default.
enum class Sensor : std::uint8_t { head, waist, left_hand, right_hand, left_foot, right_foot };
constexpr std::array<std::string_view, 6> sensor_names{"head",       "waist",     "left_hand",
                                                       "right_hand", "left_foot", "right_foot"};
constexpr std::size_t needed_sensors = 4;

template <typename T>
using PerSensor = EnumArray<Sensor, T, sensor_names.size()>;

/// The most sensors that a device may have.
constexpr std::size_t sensor_limit = 128;

/// One sensor's pose, in metres.
struct SensorSample {
  std::size_t sensor = 0;  ///< The device's own index, from 0.
  Transform place;
  double time = 0.0;  ///< Seconds, on any monotonic clock.
};

/// Even buttons are the left hand's, and odd ones the right's.
struct ButtonChange {
  std::size_t button = 0;
  bool is_down = false;
};

/// The samples and button changes decoded from a chunk of input.
struct Readings {
  std::vector<SensorSample> samples;
  std::vector<ButtonChange> buttons;
  std::size_t faults = 0;  ///< Malformed records or packets that were skipped.

  /// Adds a sample, or counts a fault if its values are implausible.
  void add(std::size_t sensor, const Vec3& position, const Quat& rotation, double time = 0.0) {
    if (sensor < sensor_limit && position.norm() < 1e4 && Range{0.9, 1.1}.contains(rotation.norm()))
      samples.push_back({sensor, {rotation.normalized(), position}, time});
    else
      ++faults;
  }
};

/// The sensor poses at one instant. A sensor with no new sample is empty.
struct SensorFrame {
  double time = 0.0;
  PerSensor<std::optional<Transform>> places;
};

inline double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Converts either way between our axes and a magnetic tracker's, which have y to the right and z down.
inline Transform flip_y_and_z(const Transform& place) {
  const auto& [q, p] = place;
  return {Quat(q.w(), q.x(), -q.y(), -q.z()), {p.x(), -p.y(), -p.z()}};
}

}  // namespace crewfit
