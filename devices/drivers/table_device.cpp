#include "devices/drivers/device.h"
#include "devices/protocols/sensor_table.h"

namespace crewfit {
namespace {

/// Plays a recording in real time, in a loop.
class TableDevice final : public Device {
 public:
  explicit TableDevice(const Source& source) : file_(path_from_text(source.address())) {}

  Status open(const std::stop_token& /*stop*/) override {
    Result<SensorTable> table = read_sensor_table(file_);
    if (!table) return Error{.what = Error{"", table.error().where, table.error().what}.message()};
    frames_ = std::move(table->frames);
    next_ = 0;
    return Done{};
  }

  Status poll(Readings& readings) override {
    if (next_ == 0) began_ = steady_seconds() - frames_.front().time;
    const double wait = began_ + frames_[next_].time - steady_seconds();
    pause_for(std::clamp(wait, 0.001, poll_seconds), {});
    if (wait > poll_seconds) return Done{};
    readings.samples = samples_of(frames_[next_]);
    for (SensorSample& sample : readings.samples) sample.time += began_;
    next_ = (next_ + 1) % frames_.size();
    return Done{};
  }

  void close() override {}

 private:
  Path file_;
  std::vector<SensorFrame> frames_;
  std::size_t next_ = 0;
  double began_ = 0.0;
};

}  // namespace

std::unique_ptr<Device> make_table_player(Source& source) { return std::make_unique<TableDevice>(source); }

}  // namespace crewfit
