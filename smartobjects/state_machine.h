#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry/transform.h"

namespace crewfit {

// A smart object's finite state machine (Slonneger et al. 2011, section 2.4). Its elements refer to each other by name.

using Values = std::map<std::string, double>;

/// The hand or foot that performs an interaction. The first four are in the order of `LimbId`.
enum class Agent : std::uint8_t { left_hand, right_hand, left_foot, right_foot, hand, foot };
constexpr std::array<std::string_view, 6> agent_names{"left_hand",  "right_hand", "left_foot",
                                                      "right_foot", "hand",       "foot"};

constexpr double default_standoff = 0.05;

struct Interaction {
  Agent limb = Agent::hand;
  std::string site;
  std::optional<Vec3> approach;    ///< Direction of approach, in the object's frame.
  double from = default_standoff;  ///< Length of the straight final approach, in metres.
  std::string grasp;
  std::string tool;  ///< A site on a held tool, which goes to the site instead of the hand.
  bool is_required = true;

  bool operator==(const Interaction&) const = default;
};

/// What a person does once the object is in a state.
struct FigureStep {
  enum class Kind : std::uint8_t { look, walk, wait };

  Kind kind = Kind::wait;
  std::string site;
  double seconds = 0.0;

  bool operator==(const FigureStep&) const = default;
};
constexpr std::array<std::string_view, 3> figure_step_names{"look", "walk", "wait"};

/// What makes a transition happen.
enum class Trigger : std::uint8_t { open, close, press, turn, operate, itself };
constexpr std::array<std::string_view, 6> trigger_names{"open", "close", "press", "turn", "operate", "itself"};

struct Transition {
  Trigger trigger = Trigger::operate;
  std::string to;
  Values conditions;  ///< Guard: the values that variables must have.

  bool operator==(const Transition&) const = default;
};

struct State {
  std::string name;
  Values positions;  ///< Target positions of the moving parts on entry.
  Values sets;       ///< Values assigned to variables on entry.
  std::optional<double> seconds;
  std::vector<Interaction> interactions;  ///< How it is entered, overriding the machine's default.
  std::vector<FigureStep> figure;
  std::vector<Transition> transitions;

  bool operator==(const State&) const = default;
};

/// The full state of a machine: the index of its current state, and its variables' values.
struct MachineState {
  std::size_t state = 0;
  Values variables;

  auto operator<=>(const MachineState&) const = default;
};

struct StateChange {
  Trigger trigger = Trigger::operate;
  MachineState to;
};

constexpr std::size_t machine_state_limit = 20'000;

struct StateMachine {
  Values variables;
  std::string start;  ///< The initial state's name; empty for the first.
  std::vector<Interaction> interactions;
  std::vector<State> states;

  std::optional<std::size_t> state_named(std::string_view name) const;
  MachineState initial_state() const;

  /// The transitions whose guards hold. An automatic one (`Trigger::itself`) pre-empts the rest, and is returned alone.
  std::vector<StateChange> changes_from(const MachineState& from) const;

  /// Breadth-first search for the shortest path that ends in a wanted change, plus the automatic changes after it.
  std::optional<std::vector<StateChange>> path(const MachineState& from,
                                               const std::function<bool(const StateChange&)>& is_wanted) const;

  /// A structural error, such as an unreachable state or an endless automatic loop. Names must already be validated.
  struct Fault {
    std::size_t state = 0;
    std::string what;
  };
  std::optional<Fault> fault() const;

  bool operator==(const StateMachine&) const = default;
};

}  // namespace crewfit
