#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry/transform.h"

namespace crewfit {

// How an object behaves (Slonneger et al. 2011, section 2.4). Everything in it goes by name.

using Values = std::map<std::string, double>;

/// The part of a person that does something. The first four are in the order of `LimbId`.
enum class Agent : std::uint8_t { left_hand, right_hand, left_foot, right_foot, hand, foot };
constexpr std::array<std::string_view, 6> agent_names{"left_hand",  "right_hand", "left_foot",
                                                      "right_foot", "hand",       "foot"};

constexpr double usual_standoff = 0.05;

struct Interaction {
  Agent limb = Agent::hand;
  std::string site;
  std::optional<Vec3> approach;  ///< The way that the limb goes to the site, in the object's frame.
  double from = usual_standoff;  ///< It goes straight for this far.
  std::string grasp;
  std::string tool;  ///< A site of something held, which goes to the site in place of the hand.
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
  Values conditions;  ///< What the variables must be.

  bool operator==(const Transition&) const = default;
};

struct State {
  std::string name;
  Values positions;  ///< Where the moving parts go as it is entered.
  Values sets;       ///< What the variables become.
  std::optional<double> seconds;
  std::vector<Interaction> interactions;  ///< How it is entered, if not by the machine's own.
  std::vector<FigureStep> figure;
  std::vector<Transition> transitions;

  bool operator==(const State&) const = default;
};

/// A state, and the variables' values.
struct Condition {
  std::size_t state = 0;
  Values variables;

  auto operator<=>(const Condition&) const = default;
};

struct Passage {
  Trigger trigger = Trigger::operate;
  Condition to;
};

constexpr std::size_t condition_limit = 20'000;

struct Machine {
  Values variables;
  std::string start;  ///< Empty is the first state.
  std::vector<Interaction> interactions;
  std::vector<State> states;

  std::optional<std::size_t> state_named(std::string_view name) const;
  Condition starting_condition() const;

  /// What happens by itself leaves nobody time to do anything else, and is then the only one.
  std::vector<Passage> passages_from(const Condition& from) const;

  /// The fewest passages of which the last is wanted, then those that follow by themselves. None if there is no way.
  std::optional<std::vector<Passage>> way(const Condition& from,
                                          const std::function<bool(const Passage&)>& is_wanted) const;

  /// What is wrong with the states as a whole, once all their names are known to be sound.
  struct Fault {
    std::size_t state = 0;
    std::string what;
  };
  std::optional<Fault> fault() const;

  bool operator==(const Machine&) const = default;
};

}  // namespace crewfit
