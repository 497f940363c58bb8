#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include <utility>
#include "core/base/enum_array.h"
#include "core/geometry/transform.h"

namespace crewfit {

/// A device's sensors are taken in this order unless they are mapped.
enum class Sensor : std::uint8_t { head, waist, left_hand, right_hand, left_foot, right_foot };
constexpr std::array<std::string_view, 6> sensor_names{"head",       "waist",     "left_hand",
                                                       "right_hand", "left_foot", "right_foot"};
constexpr std::size_t needed_sensors = 4;

template <typename T>
using PerSensor = EnumArray<Sensor, T, sensor_names.size()>;

/// No device has more.
constexpr std::size_t sensor_limit = 128;

/// One reading, in metres.
struct SensorSample {
  std::size_t sensor = 0;  ///< The device's own, from 0.
  Transform place;
  double time = 0.0;  ///< Seconds, on any clock that does not go back.
};

/// Even buttons are the left hand's, and odd ones the right's.
struct ButtonChange {
  std::size_t button = 0;
  bool is_down = false;
};

/// What some bytes held.
struct Readings {
  std::vector<SensorSample> samples;
  std::vector<ButtonChange> buttons;
  std::size_t faults = 0;  ///< Records or packets that were passed over.

  /// Passes over what no tracker could mean.
  void add(std::size_t sensor, const Vec3& position, const Quat& rotation, double time = 0.0) {
    if (sensor < sensor_limit && position.norm() < 1e4 && Range{0.9, 1.1}.contains(rotation.norm()))
      samples.push_back({sensor, {rotation.normalized(), position}, time});
    else
      ++faults;
  }
};

/// The sensors at one instant. One that gave nothing new is empty.
struct SensorFrame {
  double time = 0.0;
  PerSensor<std::optional<Transform>> places;
};

inline double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Magnetic trackers have y to the right and z down. The same turn goes either way.
inline Transform upended(const Transform& place) {
  const auto& [q, p] = place;
  return {Quat(q.w(), q.x(), -q.y(), -q.z()), {p.x(), -p.y(), -p.z()}};
}

}  // namespace crewfit
