#include "smartobjects/state_machine.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace crewfit {

std::vector<StateChange> StateMachine::changes_from(const MachineState& from) const {
  std::vector<StateChange> state_changes;
  for (const Transition& transition : states[from.state].transitions) {
    const auto holds = [&](const auto& condition) { return from.variables.at(condition.first) == condition.second; };
    if (!std::ranges::all_of(transition.conditions, holds)) continue;
    StateChange state_change{transition.trigger, {*state_named(transition.to), from.variables}};
    for (const auto& [name, value] : states[state_change.to.state].sets) state_change.to.variables[name] = value;
    if (state_change.trigger == Trigger::itself) return {state_change};
    state_changes.push_back(std::move(state_change));
  }
  return state_changes;
}

namespace {

/// Appends the automatic changes that follow from this state. Returns false if they loop for ever.
bool add_automatic_changes(const StateMachine& machine, MachineState from, std::vector<StateChange>& path) {
  for (std::set<MachineState> seen{from};;) {
    const std::vector<StateChange> next = machine.changes_from(from);
    if (next.empty() || next.front().trigger != Trigger::itself) return true;
    from = path.emplace_back(next.front()).to;
    if (!seen.insert(from).second) return false;
  }
}

}  // namespace

std::optional<std::size_t> StateMachine::state_named(std::string_view name) const {
  const auto found = std::ranges::find(states, name, &State::name);
  return found == states.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - states.begin()));
}

MachineState StateMachine::initial_state() const {
  MachineState condition{state_named(start).value_or(0), variables};
  if (condition.state == 0) return condition;
  for (const auto& [name, value] : states[condition.state].sets) condition.variables[name] = value;
  return condition;
}

std::optional<std::vector<StateChange>> StateMachine::path(
    const MachineState& from, const std::function<bool(const StateChange&)>& is_wanted) const {
  std::vector<std::pair<StateChange, std::size_t>> reached{{{.to = from}, 0}};
  std::set<MachineState> seen{from};
  for (std::size_t i = 0; i < reached.size() && i < machine_state_limit; ++i)
    for (StateChange& state_change : changes_from(reached[i].first.to)) {
      if (!is_wanted(state_change)) {
        if (seen.insert(state_change.to).second) reached.emplace_back(std::move(state_change), i);
        continue;
      }
      std::vector<StateChange> found{state_change};
      for (std::size_t at = i; at > 0; at = reached[at].second) found.push_back(reached[at].first);
      std::ranges::reverse(found);
      add_automatic_changes(*this, state_change.to, found);
      return found;
    }
  return std::nullopt;
}

std::optional<StateMachine::Fault> StateMachine::fault() const {
  if (states.empty()) return std::nullopt;
  std::vector<MachineState> reached{{0, variables}, initial_state()};
  std::set<MachineState> seen(reached.begin(), reached.end());
  for (std::size_t i = 0; i < reached.size(); ++i) {
    const MachineState from = reached[i];
    if (i == machine_state_limit)
      return Fault{0, fmt::format("the states and variables have more than {} combinations", machine_state_limit)};
    if (std::vector<StateChange> path; !add_automatic_changes(*this, from, path))
      return Fault{from.state, "from this state the object changes by itself for ever"};
    for (StateChange& state_change : changes_from(from))
      if (seen.insert(state_change.to).second) reached.push_back(std::move(state_change.to));
  }
  // A study may give any value to a variable that no state sets, such as a lock, so guards on it count as satisfiable.
  std::vector<bool> is_reached(states.size(), false);
  for (const MachineState& condition : reached) is_reached[condition.state] = true;
  const auto may_hold = [&](const auto& condition) {
    return std::ranges::none_of(states, [&](const State& state) { return state.sets.contains(condition.first); }) ||
           std::ranges::any_of(
               reached, [&](const MachineState& one) { return one.variables.at(condition.first) == condition.second; });
  };
  for (std::size_t pass = 0; pass < states.size(); ++pass)
    for (std::size_t i = 0; i < states.size(); ++i)
      for (const Transition& transition : states[i].transitions)
        if (is_reached[i] && std::ranges::all_of(transition.conditions, may_hold))
          is_reached[*state_named(transition.to)] = true;
  const auto stranded = static_cast<std::size_t>(std::ranges::find(is_reached, false) - is_reached.begin());
  if (stranded == states.size()) return std::nullopt;
  return Fault{stranded,
               fmt::format(R"(the state "{}" cannot be reached from "{}")", states[stranded].name, states[0].name)};
}

}  // namespace crewfit
