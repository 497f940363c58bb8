#pragma once

#include <string>

#include "devices/protocols/sample.h"

// The records of Ascension's Flock of Birds, in the transmitter's own axes.

namespace crewfit {

/// Record formats. Each value is the command byte that selects the format.
enum class FlockFormat : std::uint8_t {
  position = 0x56,
  angles = 0x57,
  matrix = 0x58,
  position_angles = 0x59,
  position_matrix = 0x5A,
  quaternion = 0x5C,
  position_quaternion = 0x5D
};

/// The settings needed to decode a record, which does not describe itself.
struct FlockLayout {
  FlockFormat format = FlockFormat::position_angles;
  double full_scale = 36.0;  ///< Inches.
  bool has_button = false;
  bool has_address = false;  ///< True in group mode.

  std::size_t record_size() const;
};

std::string encode_flock(const FlockLayout& layout, const Transform& place, std::size_t address,
                         bool is_pressed = false);

class FlockDecoder {
 public:
  explicit FlockDecoder(const FlockLayout& layout) : layout_(layout) {}

  /// Sensor and button numbers are the bird's address, or 0 if records have none. A lost byte spoils only its own
  /// record.
  void feed(std::string_view bytes, Readings& readings);

 private:
  void decode(Readings& readings);

  FlockLayout layout_;
  std::string record_;
  std::array<bool, sensor_limit> pressed_{};
};

/// Resolves a magnetic tracker's hemisphere ambiguity, p or -p, by taking the position nearer to the previous one.
class HemisphereTracker {
 public:
  void follow(SensorSample& sample);

 private:
  std::array<std::optional<Vec3>, sensor_limit> last_;
};

}  // namespace crewfit
