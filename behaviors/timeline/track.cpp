#include "behaviors/timeline/track.h"

#include "kinematics/motion/timing.h"

namespace crewfit {

double Clip::share_at(double time) const {
  const double share = seconds > 0 ? std::clamp((time - start) / seconds, 0.0, 1.0) : 1.0;
  return is_eased ? minimum_jerk(share) : share;
}

double Clip::progress_at(double time) const {
  if (progress.size() < 2) return share_at(time);
  const double along = share_at(time) * static_cast<double>(progress.size() - 1);
  const std::size_t before = std::min(static_cast<std::size_t>(along), progress.size() - 2);
  return std::lerp(progress[before], progress[before + 1], along - static_cast<double>(before));
}

Clip eased_clip(BodyPath path, double seconds, const std::optional<SeatSupport>& seat) {
  double needed = seconds;
  double before = 0.0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const double time = minimum_jerk_time(path[i].share);
    needed = std::max(
        needed, largest_turn(path[i - 1].posture, path[i].posture) / (max_joint_speed * std::max(time - before, 1e-7)));
    before = time;
  }
  return {
      .path = std::move(path), .seconds = whole_frames(std::min(needed, 8 * seconds)), .is_eased = true, .seat = seat};
}

void Track::add(Clip clip) {
  ends_.push_back(std::max(end(), clip.end()));
  clips_.push_back(std::move(clip));
}

void Track::remove_last() {
  ends_.pop_back();
  clips_.pop_back();
}

void Track::delay(std::size_t first, double seconds) {
  for (std::size_t i = first; i < clips_.size(); ++i) {
    clips_[i].start += seconds;
    ends_[i] = std::max(i > 0 ? ends_[i - 1] : 0.0, clips_[i].end());
  }
}

Figure Track::at(double time) const {
  Figure figure = start_;
  Channels unset = whole_body;
  for (auto clip = clips_.rbegin(); clip != clips_.rend() && unset != 0; ++clip) {
    const Channels channels = clip->channels & unset;
    if (channels == 0 || clip->start > time + 1e-9) continue;
    sample(clip->path, clip->share_at(time), channels, figure.posture);
    if ((channels & only(Channel::trunk)) != 0) figure.seat = clip->seat;
    if (clip->roll && (channels & only(Channel::trunk)) != 0)
      for (Vec3* const point : {&figure.seat->corner, &figure.seat->front_edge})
        *point -= clip->roll->way * clip->rolled_back_at(time);
    unset &= ~channels;
  }
  return figure;
}

}  // namespace crewfit
