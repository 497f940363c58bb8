#pragma once

#include <variant>

#include "kinematics/collision/surroundings.h"
#include "kinematics/ik/goal.h"

namespace crewfit {

/// Why a task cannot be done. The first six are in the order of `Cause`.
enum class Trouble : std::uint8_t {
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
constexpr std::array<std::string_view, 19> trouble_names{
    "none",       "too_far",      "joint_limit",    "blocked",   "balance", "gave_up",   "no_path",
    "seat_taken", "endless_wait", "hand_too_small", "too_heavy", "crushes", "hand_busy", "no_grasp",
    "not_held",   "no_tool",      "no_support",     "refused",   "strength"};

/// Why planning failed, with the obstacle and body segment involved.
struct Hindrance {
  Trouble trouble = Trouble::blocked;
  PartId part = no_part;  ///< The obstacle, or the person who is waited for.
  std::optional<Joint> bone;
  double shortfall = 0.0;  ///< Metres, for a target that is too far.
};

/// A plan, or the reason why none was found.
template <typename T>
class [[nodiscard]] Planned {  // NOLINT(bugprone-exception-escape): the variant is never valueless.
 public:
  Planned(T plan) : state_(std::move(plan)) {}
  Planned(Hindrance hindrance) : state_(hindrance) {}

  explicit operator bool() const { return state_.index() == 0; }
  T& operator*() { return std::get<0>(state_); }
  const T& operator*() const { return std::get<0>(state_); }
  T* operator->() { return &std::get<0>(state_); }
  const T* operator->() const { return &std::get<0>(state_); }
  const Hindrance& hindrance() const { return std::get<1>(state_); }

 private:
  std::variant<T, Hindrance> state_;
};

}  // namespace crewfit
