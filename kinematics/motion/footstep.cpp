#include "kinematics/motion/footstep.h"

#include "kinematics/ik/limb_placing.h"

namespace crewfit {
namespace {

/// Seconds for the heel to rise before lift-off, and for the foot to come flat after landing (estimates).
constexpr double rolling_off = 0.28;
constexpr double rolling_on = 0.12;

double pitch_in(const Footstep& step, double time, double share) {
  if (share == 0) return step.heel_off * std::pow(std::max(0.0, 1 - (step.time.low - time) / rolling_off), 2);
  return std::lerp(step.heel_off * (1 + 2 * share), step.heel_strike, smooth_step(0.0, 0.9, share)) *
         smooth_step(step.time.high + rolling_on, step.time.high, time);
}

}  // namespace

Footstep step_between(const Body& body, Side side, const Posture& from, const Posture& to, Range time,
                      double clearance) {
  return {side, foot_in(body, side, from), foot_in(body, side, to), time, clearance, {from.toes[side], to.toes[side]}};
}

FootGoal foot_at(const Body& body, const Footstep& step, double time) {
  const double share = std::clamp((time - step.time.low) / step.time.width(), 0.0, 1.0);
  // The foot is off the ground before it moves along, and stops before it lands, so it never slides.
  const double gone = smooth_step(0.04, 0.95, share);
  const double air = std::max(0.0, std::sin(pi * share));
  const double length = (step.to.translation - step.from.translation).norm();
  // A long swing is fast, so it gains its height sooner and keeps it longer, or the sole would brush the ground.
  const double exponent = std::lerp(1.0, 0.7, smooth_step(0.2, 0.4, length));
  const double lift = std::min(step.clearance, 0.01 + length / 4) * std::pow(air, exponent);
  const double pitch = pitch_in(step, time, share);
  const Transform unrolled = translation({0, 0, lift}) * between(step.from, step.to, Vec3::Zero(), gone);
  return {rolled_foot(body, step.side, unrolled, pitch),
          std::lerp(step.toes.low, step.toes.high, gone) - std::max(pitch, 0.0), smooth_step(0.0, 0.5, air),
          lift + std::min(sole_height(body, step.side, step.from, step.toes.low),
                          sole_height(body, step.side, step.to, step.toes.high))};
}

FootGoal foot_at(const Body& body, std::span<const Footstep> steps, double time) {
  std::size_t i = 0;
  while (i + 1 < steps.size() && time >= std::min(steps[i].time.high + rolling_on, steps[i + 1].time.low)) ++i;
  return foot_at(body, steps[i], time);
}

}  // namespace crewfit
