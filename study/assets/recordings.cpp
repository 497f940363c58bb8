#include "study/assets/recordings.h"

#include <fmt/format.h>

#include "behaviors/timeline/timeline_bvh.h"

namespace crewfit {
namespace {

/// Finds the first time that a sensor is silent, or far from its site on the body, for long enough to hide a movement.
class DropoutDetector {
 public:
  explicit DropoutDetector(const std::string& file) : file_(file) {}

  void see(const SensorFrame& frame, const Reconstructor& reconstructor) {
    constexpr double furthest = 0.15;
    if (dropout_) return;
    for (std::size_t i = 0; i < needed_sensors; ++i) {
      const std::optional<double> miss = reconstructor.miss_of(frame, static_cast<Sensor>(i));
      if (!last_) heard_[i] = followed_[i] = frame.time;
      if (!miss) continue;
      note_silence(i, frame.time);
      heard_[i] = frame.time;
      if (*miss < furthest) followed_[i] = frame.time;
      if (frame.time > followed_[i] + longest)
        note(followed_[i], fmt::format("the body is far from the {} sensor from here: check how its quaternions turn",
                                       sensor_names[i]));
    }
    last_ = frame.time;
  }

  /// The drop-out, and when it began.
  const std::optional<std::pair<Error, double>>& finish() {
    for (std::size_t i = 0; i < needed_sensors && last_; ++i) note_silence(i, *last_);
    return dropout_;
  }

 private:
  static constexpr double longest = 0.5;

  void note_silence(std::size_t sensor, double now) {
    if (now <= heard_[sensor] + longest) return;
    const std::string who = *last_ < heard_[sensor] + longest / 5
                                ? "the sensors were"
                                : fmt::format("the {} sensor was", sensor_names[sensor]);
    note(heard_[sensor],
         fmt::format("{} silent from {:.2f} s to {:.2f} s, so the motion there is a guess", who, heard_[sensor], now));
  }

  void note(double since, std::string what) {
    if (!dropout_) dropout_.emplace(Error{file_, fmt::format("{:.2f} s", since), std::move(what)}, since);
  }

  const std::string& file_;
  std::optional<double> last_;
  std::array<double, needed_sensors> heard_{};
  std::array<double, needed_sensors> followed_{};
  std::optional<std::pair<Error, double>> dropout_;
};

}  // namespace

Error no_t_pose(const std::string& source, const std::string& wait_reason) {
  return {source, "", "a session must open with a second of T-pose, and " + wait_reason};
}

Result<TrackedMotion> track_frames(std::span<const SensorFrame> frames, const std::string& file,
                                   Reconstructor::Method method, const std::optional<OperatorTracker::Avatar>& avatar) {
  OperatorTracker tracker(avatar, method);
  TrackedMotion tracked;
  std::string first_wait_reason;
  DropoutDetector dropouts(file);
  for (const SensorFrame& frame : frames) {
    tracker.see(frame, [&](double time, const Posture& posture) {
      tracked.times.push_back(time);
      tracked.postures.push_back(posture);
    });
    if (frame.time < frames.front().time + 1) first_wait_reason = tracker.wait_reason();
    if (tracker.reconstructor() != nullptr) dropouts.see(frame, *tracker.reconstructor());
  }
  tracked.body = tracker.body();
  if (const auto& dropout = dropouts.finish()) std::tie(tracked.shortfall, tracked.reliable_until) = *dropout;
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
