#pragma once

#include "behaviors/plan/hindrance.h"
#include "behaviors/timeline/touch_up.h"
#include "smartobjects/control.h"

namespace crewfit {

enum class Verb : std::uint8_t { reach, look, sit, stand, walk, wait };
constexpr std::array<std::string_view, 6> verb_names{"reach", "look", "sit", "stand", "walk", "wait"};

enum class Eyes : std::uint8_t { converge, parallel };
constexpr std::array<std::string_view, 2> eyes_names{"converge", "parallel"};

/// What the eyes follow during a reach.
enum class Watch : std::uint8_t { target, hand, midpoint, nothing };
constexpr std::array<std::string_view, 4> watch_names{"target", "hand", "midpoint", "nothing"};

struct Task {
  Verb verb = Verb::wait;
  std::string name;
  bool is_together = false;  ///< It starts with the one before.

  Control target;  ///< Of a reach, a look or a walk.
  LimbId limb = LimbId::right_hand;
  Grip grip = Grip::fingertip;
  std::optional<double> width;
  Watch watch = Watch::target;
  Eyes eyes = Eyes::converge;
  std::optional<double> heading;    ///< At the end of a walk.
  std::optional<std::size_t> seat;  ///< To sit on, or to walk to.

  double seconds = 0.0;                   ///< A wait lasts this long after
  std::optional<std::size_t> member;      ///< this person has ended
  std::optional<std::size_t> their_task;  ///< this task, or all of them.

  std::vector<TouchUp> touch_ups;
};

struct TaskOutcome {
  double start = 0.0;
  double end = 0.0;
  std::optional<Hindrance> failure;
};

}  // namespace crewfit
