#pragma once

#include <fstream>

#include "core/io/files.h"
#include "devices/protocols/sample.h"

// `time,sensor,x,y,z,qw,qx,qy,qz`, with z up. Crewfit writes seconds and metres.

namespace crewfit {

struct SensorTable {
  std::vector<SensorFrame> frames;  ///< One for each time, in order. There is at least one.
  std::optional<Error> shortfall;   ///< If its last row was cut off.
};

constexpr std::uintmax_t sensor_table_size_limit = 512 * megabyte;

Result<SensorTable> parse_sensor_table(std::string_view bytes, const std::string& file);
Result<SensorTable> read_sensor_table(const Path& file);

constexpr std::string_view sensor_table_header = "time,sensor,x,y,z,qw,qx,qy,qz\n";
std::string format_sensor_rows(const SensorFrame& frame);

std::vector<SensorSample> samples_of(const SensorFrame& frame);

/// Writes a table as it comes. Each frame is handed to the system at once, so a kill loses at most that one.
class Recorder {
 public:
  static Result<Recorder> start(const Path& file);
  Status add(const SensorFrame& frame);

 private:
  Path file_;
  std::ofstream out_;
};

}  // namespace crewfit
