#include "behaviors/live/live_session.h"

namespace crewfit {

LiveSession::LiveSession(Source& source, Options options)
    : options_(std::move(options)), gatherer_(source), mount_corrector_(source), tracker_(options_.avatar) {
  state_.wait_reason = tracker_.wait_reason();
}

Result<std::unique_ptr<LiveSession>> LiveSession::start(const std::string& source, Options options) {
  Source read(source);
  std::unique_ptr<Device> device = make_device(read);
  auto session = std::make_unique<LiveSession>(read, std::move(options));
  if (const Status understood = read.finish(); !understood) return understood.error();
  if (!session->options_.recording.empty()) {
    Result<Recorder> recorder = Recorder::start(session->options_.recording);
    if (!recorder) return recorder.error();
    session->recorder_ = std::move(*recorder);
  }
  session->feed_.emplace(
      source, std::move(device), [own = session.get()](const Readings& readings) { own->hear(readings); },
      session->options_.troubled);
  return session;
}

void LiveSession::hear(const Readings& readings) {
  const auto take_posture = [&](double time, const Posture& posture) {
    if (options_.posed) options_.posed(time, posture);
    const std::scoped_lock lock(mutex_);
    state_.body = tracker_.body();
    state_.t_pose = tracker_.t_pose();
    state_.posture = posture;
    state_.latency = steady_seconds() - readings.samples.back().time;
  };
  const auto follow = [&](const SensorFrame& frame) {
    tracker_.see(frame, take_posture);
    if (const Status recorded = recorder_ ? recorder_->add(frame) : Done{}; !recorded) {
      const std::scoped_lock lock(mutex_);
      state_.recording_failure = recorded.error();
    }
  };
  const auto take_frame = [&](const SensorFrame& frame) {
    mount_corrector_.see(frame, follow);
    const std::scoped_lock lock(mutex_);
    ++state_.frames;
    state_.dropout = tracker_.dropout();
    if (!state_.body)
      state_.wait_reason =
          mount_corrector_.wait_reason().empty() ? tracker_.wait_reason() : mount_corrector_.wait_reason();
  };
  for (const SensorSample& sample : readings.samples) gatherer_.add(sample, take_frame);
  const std::scoped_lock lock(mutex_);
  for (const auto& [button, is_down] : readings.buttons) state_.buttons.items[button % 2] = is_down;
}

LiveSession::State LiveSession::state() const {
  const std::scoped_lock lock(mutex_);
  State now = state_;
  if (feed_) now.health = feed_->health();
  return now;
}

}  // namespace crewfit
