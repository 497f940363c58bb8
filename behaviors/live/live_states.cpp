#include "behaviors/live/live_states.h"

#include "core/base/text.h"

namespace crewfit {
namespace {

const StateMachine& machine_of(const Layout& layout, std::size_t object) {
  return layout.objects[object].affordances.machine;
}

std::vector<StateChange> open_passages(const Layout& layout, const SceneState& scene_state, std::size_t object) {
  const StateMachine& machine = machine_of(layout, object);
  return machine.states.empty() ? std::vector<StateChange>{}
                                : machine.changes_from(scene_state.machine_state_of(layout, object));
}

std::optional<double> position_in(const State& state, const Mover& mover) {
  const auto found = state.positions.find(mover.name);
  return found == state.positions.end() ? std::nullopt : std::optional(found->second);
}

/// Enters a state and follows its automatic transitions. The `held` part stays at the hand in the first state.
void enter_state(const Layout& layout, std::size_t object, MachineState machine_state, std::optional<std::size_t> held,
                 SceneState& scene_state) {
  while (true) {
    const State& state = machine_of(layout, object).states[machine_state.state];
    scene_state.machine_states[object] = std::move(machine_state);
    for (const std::size_t mover : layout.objects[object].moving_parts)
      if (const std::optional<double> position = position_in(state, layout.movers[mover]); position && mover != held)
        scene_state.movers[mover].position = *position;
    const std::vector<StateChange> next = open_passages(layout, scene_state, object);
    if (next.empty() || next.front().trigger != Trigger::itself) return;
    machine_state = next.front().to;
    held.reset();
  }
}

}  // namespace

bool is_locked(const Layout& layout, const SceneState& scene_state, std::size_t mover) {
  const Mover& part = layout.movers[mover];
  const StateMachine& machine = machine_of(layout, part.object);
  if (machine.states.empty()) return false;
  const std::optional<double> here =
      position_in(machine.states[scene_state.machine_state_of(layout, part.object).state], part);
  return here &&
         std::ranges::none_of(open_passages(layout, scene_state, part.object), [&](const StateChange& state_change) {
           return position_in(machine.states[state_change.to.state], part).value_or(*here) != *here;
         });
}

bool follow_part(const Layout& layout, std::size_t mover, SceneState& scene_state) {
  // A share of the travel between two states. Below half, it gives hysteresis against a trembling hand.
  constexpr double near = 0.25;
  const Mover& part = layout.movers[mover];
  const StateMachine& machine = machine_of(layout, part.object);
  const double position = scene_state.movers[mover].position;
  for (const StateChange& state_change : open_passages(layout, scene_state, part.object)) {
    const std::optional<double> there = position_in(machine.states[state_change.to.state], part);
    const double here = position_in(machine.states[scene_state.machine_state_of(layout, part.object).state], part)
                            .value_or(part.part->start);
    if (!there || std::abs(position - *there) >= near * std::abs(here - *there)) continue;
    enter_state(layout, part.object, state_change.to, mover, scene_state);
    break;
  }
  return scene_state.movers[mover].position == position;
}

bool is_pressed_by_touch(const Layout& layout, const SceneState& scene_state, std::size_t object, const Control& site) {
  const std::vector<StateChange> state_changes = open_passages(layout, scene_state, object);
  const auto pressing = std::ranges::find(state_changes, Trigger::press, &StateChange::trigger);
  if (pressing == state_changes.end()) return false;
  const StateMachine& machine = machine_of(layout, object);
  const std::vector<Interaction>& own = machine.states[pressing->to.state].interactions;
  const std::vector<Interaction>& interactions = own.empty() ? machine.interactions : own;
  return interactions.empty() || std::ranges::any_of(interactions, [&](const Interaction& one) {
           return one.limb != Agent::foot && one.tool.empty() &&
                  matches_pattern(one.site, std::string_view(site.name).substr(layout.objects[object].name.size() + 1));
         });
}

void press(const Layout& layout, std::size_t object, SceneState& scene_state) {
  const std::vector<StateChange> state_changes = open_passages(layout, scene_state, object);
  if (const auto found = std::ranges::find(state_changes, Trigger::press, &StateChange::trigger);
      found != state_changes.end())
    enter_state(layout, object, found->to, std::nullopt, scene_state);
}

std::vector<std::string> states_changed(const Layout& layout, const SceneState& scene_state) {
  std::vector<std::string> lines;
  for (const auto& [object, machine_state] : scene_state.machine_states) {
    std::string line = layout.objects[object].name + ": " + machine_of(layout, object).states[machine_state.state].name;
    for (const auto& [name, value] : machine_state.variables)
      if (value != 0) line += ", " + name;
    lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace crewfit
