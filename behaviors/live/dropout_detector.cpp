#include "behaviors/live/dropout_detector.h"

#include <fmt/format.h>

namespace crewfit {
namespace {

constexpr double longest_dropout = 0.5;

}  // namespace

Error Dropout::in(const std::string& source) const { return {source, fmt::format("{:.2f} s", since), what}; }

void DropoutDetector::see(const SensorFrame& frame, const Reconstructor& reconstructor) {
  constexpr double furthest = 0.15;
  for (std::size_t i = 0; i < needed_sensors && !first_; ++i) {
    const std::optional<double> miss = reconstructor.miss_of(frame, static_cast<Sensor>(i));
    if (!last_) heard_[i] = followed_[i] = frame.time;
    if (!miss) continue;
    first_ = silence_of(i, frame.time);
    heard_[i] = frame.time;
    if (*miss < furthest) followed_[i] = frame.time;
    if (!first_ && frame.time > followed_[i] + longest_dropout)
      first_ = {
          followed_[i],
          fmt::format("the body is far from the {} sensor from here: check how its quaternions turn", sensor_names[i])};
  }
  last_ = frame.time;
}

std::optional<Dropout> DropoutDetector::first() const {
  std::optional<Dropout> found = first_;
  for (std::size_t i = 0; i < needed_sensors && last_ && !found; ++i) found = silence_of(i, *last_);
  return found;
}

std::optional<Dropout> DropoutDetector::silence_of(std::size_t sensor, double now) const {
  if (now <= heard_[sensor] + longest_dropout) return std::nullopt;
  const std::string who = *last_ < heard_[sensor] + longest_dropout / 5
                              ? "the sensors were"
                              : fmt::format("the {} sensor was", sensor_names[sensor]);
  return Dropout{heard_[sensor], fmt::format("{} silent from {:.2f} s to {:.2f} s, so the motion there is a guess", who,
                                             heard_[sensor], now)};
}

}  // namespace crewfit
