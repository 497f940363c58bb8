#include "analysis/scores/tiring.h"

namespace crewfit {
namespace {

/// Low efforts count as rest: up to 5% for a hanging arm or the back, and up to Rohmert's 15% for the legs, since
/// people who stand shift their weight.
double effort_in(const Spell& spell, LoadedJoint joint) {
  const double effort = spell.efforts[joint];
  return effort > (joint >= LoadedJoint::left_hip ? 0.15 : 0.05) ? effort : 0.0;
}

Tiring::Outcome outcome_of(LoadedJoint joint, std::span<const Spell> cycle, long cycles) {
  constexpr double longest_step = 0.5;
  Muscle muscle(muscles_of(joint));
  Tiring::Outcome outcome;
  double time = 0.0;
  for (long round = 0; round < cycles; ++round) {
    const double before = muscle.fatigued();
    for (const Spell& spell : cycle) {
      const double effort = effort_in(spell, joint);
      const long steps = effort > 0 ? std::lround(std::ceil(spell.seconds / longest_step)) : 1;
      for (long step = 0; step < steps; ++step) {
        muscle.exert(effort, spell.seconds / static_cast<double>(steps));
        time += spell.seconds / static_cast<double>(steps);
        outcome.fatigued = std::max(outcome.fatigued, muscle.fatigued());
        if (!muscle.can_give(effort)) return {outcome.fatigued, time};
      }
    }
    if (std::abs(muscle.fatigued() - before) < 1e-6) break;
  }
  return outcome;
}

}  // namespace

Spell spell_of(const PerLoadedJoint<JointEffort>& efforts, double seconds) {
  Spell spell{seconds};
  std::ranges::transform(efforts, spell.efforts.begin(),
                         [](const JointEffort& joint) { return static_cast<float>(joint.effort()); });
  return spell;
}

LoadedJoint Tiring::worst() const {
  const auto rank = [](const Outcome& outcome) { return outcome.gives_out_at.value_or(1e9) - outcome.fatigued; };
  return static_cast<LoadedJoint>(std::ranges::min_element(joints, {}, rank) - joints.begin());
}

Tiring tiring_of(std::span<const Spell> spells, const Spell& between, const Work& work) {
  std::vector<Spell> cycle(spells.begin(), spells.end());
  double seconds = 0.0;
  for (const Spell& spell : spells) seconds += spell.seconds;
  long cycles = 1;
  if (work.per_minute > 0) {
    const double period = std::max(60 / work.per_minute, seconds);
    cycle.push_back({period - seconds, between.efforts});
    cycles = std::max(std::lround(3600 * work.hours / period), 1L);
  }
  Tiring tiring;
  for (std::size_t i = 0; i < loaded_joint_names.size(); ++i)
    tiring.joints.items[i] = outcome_of(static_cast<LoadedJoint>(i), cycle, cycles);
  return tiring;
}

}  // namespace crewfit
