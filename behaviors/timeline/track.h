#pragma once

#include "kinematics/motion/body_path.h"
#include "world/frame.h"
#include "world/scene_state.h"

namespace crewfit {

/// The motion of a seat that rolls with its occupant.
struct SeatRoll {
  std::size_t seat = 0;
  Vec3 way = Vec3::Zero();  ///< From the rolled-back position to the rolled-in one.
  bool is_inwards = true;
};

/// An animation clip: a timed path of postures for some channels of the body.
struct Clip {
  BodyPath path;
  double seconds = 0.0;
  Channels channels = whole_body;
  bool is_eased = false;  ///< Played with minimum-jerk timing, and otherwise at a constant rate.
  double start = 0.0;
  std::optional<SeatSupport> seat;  ///< The seat that deforms the skin. Only a clip with the trunk sets it.
  std::optional<SeatRoll> roll;     ///< If set, `seat` is given at its rolled-in position.

  std::vector<Effect> effects;
  std::vector<double> progress;  ///< The effects' progress at even shares of the path. Empty follows the path.
  bool is_captured = false;

  double end() const { return start + seconds; }
  double progress_at(double time) const;
  double share_at(double time) const;
  double rolled_back_at(double time) const { return roll->is_inwards ? 1 - share_at(time) : share_at(time); }
};

/// A clip with minimum-jerk timing. It lasts `seconds`, or up to eight times that if the joints' speed limit requires.
Clip eased_clip(BodyPath path, double seconds, const std::optional<SeatSupport>& seat);

/// One person's layered clips. Each channel follows the last-added clip that has begun, and then holds its end pose.
class Track {
 public:
  explicit Track(Figure start = {}) : start_(std::move(start)) {}

  void add(Clip clip);
  void remove_last();
  /// Delays this clip and all that were added after it.
  void delay(std::size_t first, double seconds);

  Figure at(double time) const;
  double end() const { return ends_.empty() ? 0.0 : ends_.back(); }
  Posture last() const { return at(end()).posture; }
  std::span<const Clip> clips() const { return clips_; }

 private:
  Figure start_;
  std::vector<Clip> clips_;
  std::vector<double> ends_;  ///< The latest end so far, after each clip.
};

}  // namespace crewfit
