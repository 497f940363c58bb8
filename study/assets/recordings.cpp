#include "study/assets/recordings.h"

#include <fmt/format.h>

#include "behaviors/timeline/timeline_bvh.h"

namespace crewfit {
namespace {

/// Detects a sensor that is missing, or far from its site on the body, for long enough to hide a movement.
class DropoutDetector {
 public:
  std::optional<Error> see(const SensorFrame& frame, const Reconstructor& reconstructor, const std::string& file) {
    constexpr double longest = 0.5;
    constexpr double furthest = 0.15;
    for (std::size_t i = 0; i < needed_sensors; ++i) {
      const std::optional<Transform>& place = frame.places.items[i];
      const double since = last_valid_[i].value_or(frame.time);
      const bool is_valid =
          place && (place->translation - reconstructor.site_of(static_cast<Sensor>(i))).norm() < furthest;
      last_valid_[i] = is_valid ? frame.time : since;
      is_far_off_[i] = place ? !is_valid : is_far_off_[i];
      reliable_until_ = since;
      if (frame.time > since + longest)
        return Error{
            file, fmt::format("{:.2f} s", since),
            fmt::format(
                is_far_off_[i]
                    ? fmt::runtime("the body is far from the {} sensor from here: check how its quaternions turn")
                    : fmt::runtime("the {} sensor is lost from here, so its motion is a guess"),
                sensor_names[i])};
    }
    return std::nullopt;
  }

  double reliable_until() const { return reliable_until_; }

 private:
  double reliable_until_ = 0.0;
  std::array<std::optional<double>, needed_sensors> last_valid_;
  std::array<bool, needed_sensors> is_far_off_{};
};

}  // namespace

Error no_t_pose(const std::string& source, const std::string& wait_reason) {
  return {source, "", "a session must open with a second of T-pose, and " + wait_reason};
}

Result<TrackedMotion> track_frames(std::span<const SensorFrame> frames, const std::string& file,
                                   Reconstructor::Method method) {
  OperatorTracker tracker({}, method);
  TrackedMotion tracked;
  std::string first_wait_reason;
  DropoutDetector dropouts;
  for (const SensorFrame& frame : frames) {
    tracker.see(frame, [&](double time, const Posture& posture) {
      tracked.times.push_back(time);
      tracked.postures.push_back(posture);
    });
    if (frame.time < frames.front().time + 1) first_wait_reason = tracker.wait_reason();
    if (tracker.reconstructor() != nullptr && !tracked.shortfall)
      tracked.shortfall = dropouts.see(frame, *tracker.reconstructor(), file);
  }
  tracked.body = tracker.body();
  tracked.reliable_until = dropouts.reliable_until();
  if (!tracked.body) return no_t_pose(file, first_wait_reason);
  return tracked;
}

Result<Bvh> motion_of_recording(const Path& file) {
  const Result<SensorTable> table = read_sensor_table(file);
  Result<TrackedMotion> tracked = table ? track_frames(table->frames, text_of(file)) : table.error();
  if (!tracked) return tracked.error();
  // Cut the motion at the dropout, since a guessed motion could pass where the real one would fail.
  if (tracked->shortfall) {
    std::erase_if(tracked->times, [&](double time) { return time > tracked->reliable_until; });
    tracked->shortfall->what += "; only what comes before is played";
  }
  Clip clip{.seconds = tracked->times.back() - tracked->times.front()};
  if (clip.seconds > 3600) return Error{text_of(file), "", "a recording that is played lasts an hour at most"};
  clip.path.reserve(tracked->times.size());
  for (std::size_t i = 0; i < tracked->times.size(); ++i)
    clip.path.push_back({(tracked->times[i] - tracked->times.front()) / clip.seconds, tracked->postures[i]});
  Timeline timeline{.rows = std::vector<Timeline::Row>(1), .rate = 60};
  timeline.rows[0].track.add(std::move(clip));
  Bvh bvh = motion_of({nullptr, {Member{.body = tracked->body}}}, timeline, 0);
  bvh.shortfall = tracked->shortfall ? tracked->shortfall : table->shortfall;
  return bvh;
}

}  // namespace crewfit
