#pragma once

#include "behaviors/crew/multi_agent_planner.h"
#include "kinematics/capture/sitting.h"

namespace crewfit {

/// Where a capture's performer sits, and which of the scene's seats they are given for it.
class CapturedSitting {
 public:
  /// The seat is the member's own, or else the nearest to where `place` would have them sit. Unless the task says where
  /// the capture is played, `place` is moved so that they sit down on it.
  CapturedSitting(const MultiAgentPlanner& planner, std::size_t member, const Task& task, const Take& take,
                  Transform& place);

  /// Brings the hips to the height of the seat's pan.
  void fit_to_seat(Take& take) const;

  /// The whole take, split so that each span of sitting has its seat. One that the scene lacks is a level stool.
  std::vector<Clip> clips_of(const Take& take) const;

  const std::optional<std::size_t>& seat() const { return seat_; }
  /// The member at rest in that seat, or null.
  const Posture* seated_posture() const { return seat_ ? &seated_.posture : nullptr; }

 private:
  bool is_in_seat(const SittingSpan& span, const Take& take) const;

  const Body& body_;
  std::vector<SittingSpan> spans_;
  bool keeps_places_;
  Transform place_;
  std::optional<std::size_t> seat_;
  Figure seated_;
};

/// The take's frames from `first` to `last` as a clip, moved by `place`.
Clip clip_of(const Take& take, std::size_t first, std::size_t last, const Transform& place = {});

}  // namespace crewfit
