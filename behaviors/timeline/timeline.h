#pragma once

#include "behaviors/timeline/track.h"
#include "kinematics/motion/timing.h"

namespace crewfit {

/// The planned motion of the whole crew, which can be sampled at any instant.
struct Timeline {
  struct Row {
    Track track;
    std::vector<TaskOutcome> outcomes;  ///< For each of the member's tasks.
    std::vector<TimedTouchUp> touch_ups;
    std::map<std::size_t, Reasoning> reasonings;    ///< For each reasoned task.
    std::map<std::size_t, std::string> strategies;  ///< For each completed reach, its cheapest strategy.
    std::map<std::size_t, PlaybackResult> plays;
  };
  /// A touch-up (a user's edit to the motion) that was left out, because it would collide or miss a target.
  struct RejectedTouchUp {
    std::size_t member = 0;
    std::size_t task = 0;
    PlanFailure failure;
  };

  std::vector<Row> rows;  ///< In the crew's order.
  std::vector<RejectedTouchUp> rejected_touch_ups;
  double rate = frame_rate;  ///< Frames a second, in what is exported.

  double seconds() const;
  /// Counts the frames at time 0 and at the last instant.
  std::size_t frame_count() const;
  bool all_done() const;

  Figure figure_at(const World& world, std::size_t member, double time) const;
  /// How far each seat is rolled back, for `Frame::rolls`. Where members are alternatives, it is `member`'s view.
  std::vector<double> rolls_at(const World& world, double time, std::size_t member = 0) const;
  SceneState scene_state_at(const World& world, double time, std::size_t member = 0) const;

  /// Sets the frame's seats and movers.
  void arrange(const World& world, double time, Frame& frame, std::size_t member = 0) const;

  Frame frame_at(const World& world, double time) const;
};

}  // namespace crewfit
