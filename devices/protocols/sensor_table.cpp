#include "devices/protocols/sensor_table.h"

#include <fmt/format.h>

#include "core/base/median.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "core/io/sheets.h"
#include "core/io/table.h"

namespace crewfit {
namespace {

constexpr std::array<std::string_view, 9> sensor_columns{"time", "sensor", "x", "y", "z", "qw", "qx", "qy", "qz"};

/// Where the columns are, and their units.
struct SensorColumns {
  std::vector<std::size_t> places;
  std::optional<double> metres;
  std::optional<double> seconds;
};

Result<SensorColumns> find_sensor_columns(const Table& table, const std::string& file) {
  const Result<std::vector<std::size_t>> places = table.columns_named(sensor_columns, file);
  if (!places) return places.error();
  const Result<std::optional<double>> metres =
      table.shared_unit(std::span(*places).subspan(2, 3), ColumnUnit::Of::length, file);
  const Result<std::optional<double>> seconds =
      table.shared_unit(std::span(*places).first(1), ColumnUnit::Of::time, file);
  if (!metres || !seconds) return (metres ? seconds : metres).error();
  return SensorColumns{*places, *metres, *seconds};
}

/// Adds one row to `frames`. An error has only `what` set.
Status add_sensor_row(const Table& table, const Table::Row& row, const SensorColumns& columns,
                      PerSensor<std::optional<double>>& latest, std::vector<SensorFrame>& frames) {
  const std::string& name = row.cells[columns.places[1]];
  std::optional<Sensor> sensor = enum_named<Sensor>(sensor_names, name);
  for (std::size_t i = 0; i < sensor_names.size() && !sensor; ++i)
    if (column_key(sensor_names[i]) == column_key(name)) sensor = static_cast<Sensor>(i);
  if (!sensor) return Error{.what = fmt::format(R"("{}" is not one of {})", name, fmt::join(sensor_names, ", "))};
  std::array<double, sensor_columns.size()> values{};
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::string& cell = row.cells[columns.places[i]];
    const std::optional<double> value = i == 1 ? 0.0 : table.number(cell);
    if (!value) return Error{.what = fmt::format("{}: {}", sensor_columns[i], table.why_no_number(cell))};
    values[i] = *value;
  }
  values[0] *= columns.seconds.value_or(1.0);
  const Transform place{Quat(values[5], values[6], values[7], values[8]), {values[2], values[3], values[4]}};
  if (!Range{0.9, 1.1}.contains(place.rotation.norm())) return Error{.what = "its quaternion is not of length 1"};
  if (place.translation.norm() > 1e7) return Error{.what = "it is more than 10 km away in any unit"};
  if (const std::optional<double> before = std::exchange(latest[*sensor], values[0]); before > values[0])
    return Error{.what = fmt::format("the time of {} goes back, from {:.6f} to {:.6f} s", name, *before, values[0])};
  if (frames.empty() || frames.back().time != values[0]) frames.push_back({values[0]});
  frames.back().places[*sensor] = {place.rotation.normalized(), place.translation};
  return Done{};
}

/// Sorts frames by time and merges those with equal times, since a table may be sorted by sensor.
std::vector<SensorFrame> in_order(std::vector<SensorFrame> frames) {
  std::ranges::stable_sort(frames, {}, &SensorFrame::time);
  std::vector<SensorFrame> merged;
  for (const SensorFrame& frame : frames) {
    if (merged.empty() || merged.back().time != frame.time) merged.push_back({frame.time});
    for (std::size_t i = 0; i < sensor_names.size(); ++i)
      if (frame.places.items[i]) merged.back().places.items[i] = frame.places.items[i];
  }
  return merged;
}

/// Guesses the unit, in metres, from the median distance between head and waist. An error has only `what` set.
Result<double> unit_from_the_trunk(const std::vector<SensorFrame>& frames) {
  PerSensor<std::optional<Vec3>> latest;
  std::vector<double> lengths;
  for (const SensorFrame& frame : frames) {
    for (const Sensor sensor : {Sensor::head, Sensor::waist})
      if (frame.places[sensor]) latest[sensor] = frame.places[sensor]->translation;
    if (latest[Sensor::head] && latest[Sensor::waist])
      lengths.push_back((*latest[Sensor::head] - *latest[Sensor::waist]).norm());
  }
  const double length = median_of(std::move(lengths)).value_or(0.0);
  if (length < 1.5) return 1.0;
  for (const LengthUnit& unit : length_units)
    if (Range{0.48, 1.1}.contains(length * unit.metres)) return unit.metres;
  return Error{
      .what = fmt::format(
          R"(the head is {:.4g} from the waist, which is no adult's; give the unit in the header, as in "x [mm]")",
          length)};
}

bool is_in_milliseconds(const std::vector<SensorFrame>& frames) {
  const auto are_close = [](const SensorFrame& a, const SensorFrame& b) { return b.time - a.time < 0.99; };
  return frames.size() > 20 && std::ranges::adjacent_find(frames, are_close) == frames.end();
}

bool is_sensor_column(std::string_view cell) { return std::ranges::count(sensor_columns, label_of(cell).key) > 0; }

}  // namespace

Result<SensorTable> parse_sensor_table(std::string_view bytes, const std::string& file) {
  SensorTable read;
  // A recording that was killed may end inside a row.
  const std::string_view last_line = bytes.substr(bytes.rfind('\n') + 1);
  if (bytes.starts_with(sensor_table_header) && !last_line.empty() &&
      (split(last_line, ',').size() < 9 || !parse_number(split(last_line, ',').back()))) {
    read.shortfall = {file, fmt::format("line {}", line_at(bytes, bytes.size())), "the recording is cut off here"};
    bytes.remove_suffix(last_line.size());
  }
  const Result<Table> table = parse_table(bytes, file, is_sensor_column);
  if (!table) return table.error();
  const Result<SensorColumns> columns = find_sensor_columns(*table, file);
  if (!columns) return columns.error();
  PerSensor<std::optional<double>> latest;
  for (const Table::Row& row : table->rows)
    if (const Status added = add_sensor_row(*table, row, *columns, latest, read.frames); !added)
      return Error{file, fmt::format("line {}", row.line), added.error().what};
  if (read.frames.empty()) return Error{file, "", "there are no samples"};
  read.frames = in_order(std::move(read.frames));
  if (!columns->seconds && is_in_milliseconds(read.frames))
    return Error{file, "",
                 R"(the samples are a second or more apart; if these are milliseconds, name the column "time [ms]")"};
  const Result<double> metres = columns->metres ? *columns->metres : unit_from_the_trunk(read.frames);
  if (!metres) return Error{file, "", metres.error().what};
  for (SensorFrame& frame : read.frames)
    for (std::optional<Transform>& place : frame.places.items) {
      if (place) place->translation *= *metres;
      if (place && place->translation.norm() > 1e4)
        return Error{file, fmt::format("at {:g} s", frame.time), "a sensor is more than 10,000 m away"};
    }
  return read;
}

Result<SensorTable> read_sensor_table(const Path& file) {
  const Result<Sheet> sheet = read_sheet(file, sensor_table_size_limit, is_sensor_column);
  if (!sheet) return sheet.error();
  Result<SensorTable> table = parse_sensor_table(sheet->bytes, text_of(file));
  return table ? std::move(table) : sheet->placed(table.error());
}

std::vector<SensorSample> samples_of(const SensorFrame& frame) {
  std::vector<SensorSample> samples;
  for (std::size_t i = 0; i < sensor_names.size(); ++i)
    if (frame.places.items[i]) samples.push_back({i, *frame.places.items[i], frame.time});
  return samples;
}

std::string format_sensor_rows(const SensorFrame& frame) {
  std::string text;
  for (const auto& [sensor, place, time] : samples_of(frame))
    text += fmt::format("{:.6f},{},{:.6f},{:.7f},{:.7f}\n", time, sensor_names[sensor],
                        fmt::join(place.translation, ","), place.rotation.w(), fmt::join(place.rotation.vec(), ","));
  return text;
}

Result<Recorder> Recorder::start(const Path& file) {
  if (const Status begun = write_file(file, sensor_table_header); !begun) return begun.error();
  Recorder recorder;
  recorder.file_ = file;
  recorder.out_.open(file, std::ios::binary | std::ios::app);
  return recorder;
}

Status Recorder::add(const SensorFrame& frame) {
  if (out_ << format_sensor_rows(frame) << std::flush) return Done{};
  return Error{text_of(file_), "", "cannot be written: " + std::generic_category().message(errno)};
}

}  // namespace crewfit
