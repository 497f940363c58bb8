#include "smartobjects/machine.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace crewfit {

std::vector<Passage> Machine::passages_from(const Condition& from) const {
  std::vector<Passage> passages;
  for (const Transition& transition : states[from.state].transitions) {
    const auto holds = [&](const auto& condition) { return from.variables.at(condition.first) == condition.second; };
    if (!std::ranges::all_of(transition.conditions, holds)) continue;
    Passage passage{transition.trigger, {*state_named(transition.to), from.variables}};
    for (const auto& [name, value] : states[passage.to.state].sets) passage.to.variables[name] = value;
    if (passage.trigger == Trigger::itself) return {passage};
    passages.push_back(std::move(passage));
  }
  return passages;
}

namespace {

/// Appends the automatic changes that follow from this state. Returns false if they loop for ever.
bool add_own_passages(const Machine& machine, Condition from, std::vector<Passage>& way) {
  for (std::set<Condition> seen{from};;) {
    const std::vector<Passage> next = machine.passages_from(from);
    if (next.empty() || next.front().trigger != Trigger::itself) return true;
    from = way.emplace_back(next.front()).to;
    if (!seen.insert(from).second) return false;
  }
}

}  // namespace

std::optional<std::size_t> Machine::state_named(std::string_view name) const {
  const auto found = std::ranges::find(states, name, &State::name);
  return found == states.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - states.begin()));
}

Condition Machine::starting_condition() const {
  Condition condition{state_named(start).value_or(0), variables};
  if (condition.state == 0) return condition;
  for (const auto& [name, value] : states[condition.state].sets) condition.variables[name] = value;
  return condition;
}

std::optional<std::vector<Passage>> Machine::way(const Condition& from,
                                                 const std::function<bool(const Passage&)>& is_wanted) const {
  std::vector<std::pair<Passage, std::size_t>> reached{{{.to = from}, 0}};
  std::set<Condition> seen{from};
  for (std::size_t i = 0; i < reached.size() && i < condition_limit; ++i)
    for (Passage& passage : passages_from(reached[i].first.to)) {
      if (!is_wanted(passage)) {
        if (seen.insert(passage.to).second) reached.emplace_back(std::move(passage), i);
        continue;
      }
      std::vector<Passage> found{passage};
      for (std::size_t at = i; at > 0; at = reached[at].second) found.push_back(reached[at].first);
      std::ranges::reverse(found);
      add_own_passages(*this, passage.to, found);
      return found;
    }
  return std::nullopt;
}

std::optional<Machine::Fault> Machine::fault() const {
  if (states.empty()) return std::nullopt;
  std::vector<Condition> reached{{0, variables}, starting_condition()};
  std::set<Condition> seen(reached.begin(), reached.end());
  for (std::size_t i = 0; i < reached.size(); ++i) {
    const Condition from = reached[i];
    if (i == condition_limit)
      return Fault{0, fmt::format("the states and variables have more than {} combinations", condition_limit)};
    if (std::vector<Passage> way; !add_own_passages(*this, from, way))
      return Fault{from.state, "from this state the object changes by itself for ever"};
    for (Passage& passage : passages_from(from))
      if (seen.insert(passage.to).second) reached.push_back(std::move(passage.to));
  }
  // A study may give any value to a variable that no state sets, such as a lock, so guards on it count as satisfiable.
  std::vector<bool> is_reached(states.size(), false);
  for (const Condition& condition : reached) is_reached[condition.state] = true;
  const auto may_hold = [&](const auto& condition) {
    return std::ranges::none_of(states, [&](const State& state) { return state.sets.contains(condition.first); }) ||
           std::ranges::any_of(
               reached, [&](const Condition& one) { return one.variables.at(condition.first) == condition.second; });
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
