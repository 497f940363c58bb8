#pragma once

#include "analysis/scores/situation.h"
#include "behaviors/timeline/timeline.h"

namespace crewfit {

/// Samples one member's `Situation` at any time of a timeline. The world and the timeline must outlive it.
class Observer {
 public:
  Observer(const World& world, const Timeline& timeline, std::size_t member);

  Situation at(double time) const;

  /// The times to sample: every frame in which the member moves, and both ends of each pause.
  std::vector<double> times() const;

  /// The time at which the member's last task ends.
  double end() const { return end_; }
  bool is_moving(double time) const;

 private:
  /// A hand or foot pushing a control. The force applies for as long as the limb stays at `point`.
  struct Pressing {
    const Task* task = nullptr;
    Range time;
    Vec3 point = Vec3::Zero();
  };

  std::vector<LimbId> limbs_on(std::size_t object, double time) const;
  void add_carried(const SceneState& scene_state, double time, Situation& situation) const;
  void add_driven(const SceneState& scene_state, double time, Situation& situation) const;
  void add_captured(double time, Situation& situation) const;
  void find_pressings();

  const World& world_;
  const Timeline& timeline_;
  std::size_t member_;
  const Member& who_;
  const Timeline::Row& row_;
  double end_;
  KnownParts known_;
  std::vector<Range> motions_;  ///< Sorted and disjoint.
  std::vector<Range> walks_;
  std::vector<Range> captures_;
  std::vector<const Clip*> handlings_;
  std::vector<Pressing> pressings_;
};

}  // namespace crewfit
