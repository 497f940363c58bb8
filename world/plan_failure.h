#pragma once

#include <memory>

#include "core/base/result.h"
#include "kinematics/collision/surroundings.h"
#include "kinematics/ik/goal.h"

namespace crewfit {

/// Why a task cannot be done. The first six are in the order of `Cause`.
enum class FailureCause : std::uint8_t {
  none,
  too_far,
  joint_limit,
  blocked,
  balance,
  gave_up,
  no_path,
  seat_taken,
  endless_wait,
  hand_too_small,
  too_heavy,
  crushes,
  hand_busy,
  no_grasp,
  not_held,
  no_tool,
  no_support,
  refused,
  strength
};
constexpr std::array<std::string_view, 19> failure_cause_names{
    "none",       "too_far",      "joint_limit",    "blocked",   "balance", "gave_up",   "no_path",
    "seat_taken", "endless_wait", "hand_too_small", "too_heavy", "crushes", "hand_busy", "no_grasp",
    "not_held",   "no_tool",      "no_support",     "refused",   "strength"};

struct StoppedLoad {
  std::size_t mover = 0;
  Transform place;
};

/// Why planning failed, with the obstacle and body segment involved.
struct PlanFailure {
  FailureCause cause = FailureCause::blocked;
  PartId part = no_part;  ///< The obstacle, or the person who is waited for.
  std::optional<Joint> bone;
  double shortfall = 0.0;                   ///< Metres, for a target that is too far.
  std::shared_ptr<const Posture> posture;   ///< Where the person was stopped, if that is known.
  std::shared_ptr<const StoppedLoad> load;  ///< What they held then.
};

/// A plan, or the reason why none was found.
template <typename T>
using PlanResult = Result<T, PlanFailure>;

}  // namespace crewfit
