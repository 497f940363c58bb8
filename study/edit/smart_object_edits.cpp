#include "study/edit/smart_object_edits.h"

#include <fmt/format.h>
#include <algorithm>

#include "core/base/text.h"
#include "study/edit/placement.h"

namespace crewfit {

void add_moving_part(ObjectSpec& object, std::vector<Reference> parts, const Box& bounds, bool is_hinge) {
  MovingPart part{.is_hinge = is_hinge, .axis = -Vec3::UnitX(), .range = {0, 0.1}};
  if (is_hinge) {
    // Default to a door's hinge: vertical, on the left edge of the near face.
    if (!bounds.isEmpty()) part.point = snapped({bounds.min().x(), bounds.max().y(), bounds.center().z()}, 1e3);
    part.axis = -Vec3::UnitZ();
    part.range = {0, radians(90)};
  }
  object.moving_parts.push_back(
      {unused_name(is_hinge ? "hinge" : "slide", names_of(object.moving_parts)), part, std::move(parts)});
}

void rename_moving_part(ObjectSpec& object, const std::string& from, const std::string& to) {
  for (MovingPartSpec& moving : object.moving_parts) {
    if (moving.on == from) moving.on = to;
    if (moving.name == from) moving.name = to;
  }
  std::erase_if(object.moving_parts, [](const MovingPartSpec& moving) { return moving.name.empty(); });
  for (State& state : object.affordances.machine.states)
    if (const auto position = state.positions.extract(from); position && !to.empty())
      state.positions[to] = position.mapped();
}

void rename_state(StateMachine& machine, const std::string& from, const std::string& to) {
  if (machine.start == from) machine.start = to;
  for (State& state : machine.states) {
    if (state.name == from) state.name = to;
    for (Transition& transition : state.transitions)
      if (transition.to == from) transition.to = to;
    std::erase_if(state.transitions, [](const Transition& transition) { return transition.to.empty(); });
  }
  std::erase_if(machine.states, [](const State& state) { return state.name.empty(); });
}

void rename_site_references(StateMachine& machine, const std::string& from, const std::string& to) {
  const auto follow = [&](auto& list) {
    if (to.empty()) std::erase_if(list, [&](const auto& one) { return one.site == from; });
    for (auto& one : list)
      if (one.site == from) one.site = to;
  };
  follow(machine.interactions);
  for (State& state : machine.states) {
    follow(state.interactions);
    follow(state.figure);
  }
}

void add_state(ObjectSpec& object) {
  std::vector<State>& states = object.affordances.machine.states;
  const bool is_first = states.empty();
  if (is_first) states.push_back({.name = "closed"});
  State state{.name = unused_name(is_first ? "open" : "state", names_of(states))};
  for (const MovingPartSpec& moving : object.moving_parts) {
    states.front().positions.try_emplace(moving.name, moving.part.start);
    state.positions[moving.name] = is_first ? moving.part.range.high : moving.part.range.middle();
  }
  states.front().transitions.push_back({is_first ? Trigger::open : Trigger::operate, state.name});
  state.transitions.push_back({is_first ? Trigger::close : Trigger::operate, states.front().name});
  states.push_back(std::move(state));
}

std::string values_text(const Values& values) {
  std::string text;
  for (const auto& [name, value] : values) text += fmt::format("{}{} = {:g}", text.empty() ? "" : ", ", name, value);
  return text;
}

Result<Values> parse_values(std::string_view text) {
  Values values;
  for (const std::string_view item : split(text, ',')) {
    if (trimmed(item).empty()) continue;
    const auto sides = split(item, '=');
    const std::optional<double> value = sides.size() == 2 ? parse_number(trimmed(sides[1])) : std::nullopt;
    if (!value || trimmed(sides[0]).empty())
      return Error{.what = fmt::format(R"("{}" should be like "locked = 1")", trimmed(item))};
    values[std::string(trimmed(sides[0]))] = *value;
  }
  return values;
}

}  // namespace crewfit
