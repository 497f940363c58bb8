#include "study/assets/recordings.h"

#include <fmt/format.h>

#include "behaviors/timeline/timeline_bvh.h"

namespace crewfit {

Error no_t_pose(const std::string& source, const std::string& wait_reason) {
  return {source, "", "a session must open with a second of T-pose, and " + wait_reason};
}

Result<TrackedMotion> track_frames(std::span<const SensorFrame> frames, const std::string& file,
                                   Reconstructor::Method method, const std::optional<OperatorTracker::Avatar>& avatar) {
  OperatorTracker tracker(avatar, method);
  TrackedMotion tracked;
  std::string first_wait_reason;
  for (const SensorFrame& frame : frames) {
    tracker.see(frame, [&](double time, const Posture& posture) {
      tracked.times.push_back(time);
      tracked.postures.push_back(posture);
    });
    if (frame.time < frames.front().time + 1) first_wait_reason = tracker.wait_reason();
  }
  tracked.body = tracker.body();
  if (const std::optional<Dropout> dropout = tracker.dropout()) {
    tracked.shortfall = dropout->in(file);
    tracked.reliable_until = dropout->since;
  }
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
