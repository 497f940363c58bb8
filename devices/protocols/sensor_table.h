#pragma once

#include <fstream>

#include "core/io/files.h"
#include "devices/protocols/sample.h"

// A sensor recording is a table of `time,sensor,x,y,z,qw,qx,qy,qz`, with z up. Crewfit writes seconds and metres.

namespace crewfit {

struct SensorTable {
  std::vector<SensorFrame> frames;  ///< One for each time, in order. There is at least one.
  std::optional<Error> shortfall;   ///< A warning if the last row was cut off.
};

constexpr std::uintmax_t sensor_table_size_limit = 512 * megabyte;

Result<SensorTable> parse_sensor_table(std::string_view bytes, const std::string& file);
Result<SensorTable> read_sensor_table(const Path& file);

constexpr std::string_view sensor_table_header = "time,sensor,x,y,z,qw,qx,qy,qz\n";
std::string format_sensor_rows(const SensorFrame& frame);

std::vector<SensorSample> samples_of(const SensorFrame& frame);

/// Records frames to a table. Each is flushed at once, so a crash loses at most one.
class Recorder {
 public:
  static Result<Recorder> start(const Path& file);
  Status add(const SensorFrame& frame);

 private:
  Path file_;
  std::ofstream out_;
};

}  // namespace crewfit
