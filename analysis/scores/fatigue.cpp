#include "analysis/scores/fatigue.h"

namespace crewfit {
namespace {

/// Low efforts count as rest: up to 5% for a hanging arm or the back, and up to Rohmert's 15% for the legs, since
/// people who stand shift their weight.
double effort_in(const EffortInterval& interval, LoadedJoint joint) {
  const double effort = interval.efforts[joint];
  return effort > (joint >= LoadedJoint::left_hip ? 0.15 : 0.05) ? effort : 0.0;
}

Fatigue::Outcome outcome_of(LoadedJoint joint, std::span<const EffortInterval> cycle, long cycles) {
  constexpr double longest_step = 0.5;
  Muscle muscle(muscles_of(joint));
  Fatigue::Outcome outcome;
  double time = 0.0;
  for (long round = 0; round < cycles; ++round) {
    const double before = muscle.fatigued();
    for (const EffortInterval& interval : cycle) {
      const double effort = effort_in(interval, joint);
      const long steps = effort > 0 ? std::lround(std::ceil(interval.seconds / longest_step)) : 1;
      for (long step = 0; step < steps; ++step) {
        muscle.exert(effort, interval.seconds / static_cast<double>(steps));
        time += interval.seconds / static_cast<double>(steps);
        outcome.fatigued = std::max(outcome.fatigued, muscle.fatigued());
        if (!muscle.can_sustain(effort)) return {outcome.fatigued, time};
      }
    }
    if (std::abs(muscle.fatigued() - before) < 1e-6) break;
  }
  return outcome;
}

}  // namespace

EffortInterval effort_interval(const PerLoadedJoint<JointEffort>& efforts, double seconds) {
  EffortInterval interval{seconds};
  std::ranges::transform(efforts, interval.efforts.begin(),
                         [](const JointEffort& joint) { return static_cast<float>(joint.effort()); });
  return interval;
}

LoadedJoint Fatigue::worst() const {
  const auto rank = [](const Outcome& outcome) { return outcome.exhausted_at.value_or(1e9) - outcome.fatigued; };
  return static_cast<LoadedJoint>(std::ranges::min_element(joints, {}, rank) - joints.begin());
}

Fatigue fatigue_of(std::span<const EffortInterval> intervals, const EffortInterval& between, const Work& work) {
  std::vector<EffortInterval> cycle(intervals.begin(), intervals.end());
  double seconds = 0.0;
  for (const EffortInterval& interval : intervals) seconds += interval.seconds;
  long cycles = 1;
  if (work.per_minute > 0) {
    const double period = std::max(60 / work.per_minute, seconds);
    cycle.push_back({period - seconds, between.efforts});
    cycles = std::max(std::lround(3600 * work.hours / period), 1L);
  }
  Fatigue fatigue;
  for (std::size_t i = 0; i < loaded_joint_names.size(); ++i)
    fatigue.joints.items[i] = outcome_of(static_cast<LoadedJoint>(i), cycle, cycles);
  return fatigue;
}

}  // namespace crewfit
