#include "behaviors/live/live_states.h"

#include "core/base/text.h"

namespace crewfit {
namespace {

const Machine& machine_of(const Layout& layout, std::size_t object) { return layout.objects[object].smarts.machine; }

std::vector<Passage> open_passages(const Layout& layout, const Props& props, std::size_t object) {
  const Machine& machine = machine_of(layout, object);
  return machine.states.empty() ? std::vector<Passage>{} : machine.passages_from(props.condition_of(layout, object));
}

std::optional<double> position_in(const State& state, const Mover& mover) {
  const auto found = state.positions.find(mover.name);
  return found == state.positions.end() ? std::nullopt : std::optional(found->second);
}

/// Enters a state and follows its automatic transitions. The `held` part stays at the hand in the first state.
void enter_state(const Layout& layout, std::size_t object, Condition condition, std::optional<std::size_t> held,
                 Props& props) {
  while (true) {
    const State& state = machine_of(layout, object).states[condition.state];
    props.conditions[object] = std::move(condition);
    for (const std::size_t mover : layout.objects[object].moving_parts)
      if (const std::optional<double> position = position_in(state, layout.movers[mover]); position && mover != held)
        props.movers[mover].position = *position;
    const std::vector<Passage> next = open_passages(layout, props, object);
    if (next.empty() || next.front().trigger != Trigger::itself) return;
    condition = next.front().to;
    held.reset();
  }
}

}  // namespace

bool is_locked(const Layout& layout, const Props& props, std::size_t mover) {
  const Mover& part = layout.movers[mover];
  const Machine& machine = machine_of(layout, part.object);
  if (machine.states.empty()) return false;
  const std::optional<double> here = position_in(machine.states[props.condition_of(layout, part.object).state], part);
  return here && std::ranges::none_of(open_passages(layout, props, part.object), [&](const Passage& passage) {
           return position_in(machine.states[passage.to.state], part).value_or(*here) != *here;
         });
}

bool follow_part(const Layout& layout, std::size_t mover, Props& props) {
  // A share of the travel between two states. Below half, it gives hysteresis against a trembling hand.
  constexpr double near = 0.25;
  const Mover& part = layout.movers[mover];
  const Machine& machine = machine_of(layout, part.object);
  const double position = props.movers[mover].position;
  for (const Passage& passage : open_passages(layout, props, part.object)) {
    const std::optional<double> there = position_in(machine.states[passage.to.state], part);
    const double here =
        position_in(machine.states[props.condition_of(layout, part.object).state], part).value_or(part.part->start);
    if (!there || std::abs(position - *there) >= near * std::abs(here - *there)) continue;
    enter_state(layout, part.object, passage.to, mover, props);
    break;
  }
  return props.movers[mover].position == position;
}

bool is_pressed_by_touch(const Layout& layout, const Props& props, std::size_t object, const Control& site) {
  const std::vector<Passage> passages = open_passages(layout, props, object);
  const auto pressing = std::ranges::find(passages, Trigger::press, &Passage::trigger);
  if (pressing == passages.end()) return false;
  const Machine& machine = machine_of(layout, object);
  const std::vector<Interaction>& own = machine.states[pressing->to.state].interactions;
  const std::vector<Interaction>& interactions = own.empty() ? machine.interactions : own;
  return interactions.empty() || std::ranges::any_of(interactions, [&](const Interaction& one) {
           return one.limb != Agent::foot && one.tool.empty() &&
                  matches_pattern(one.site, std::string_view(site.name).substr(layout.objects[object].name.size() + 1));
         });
}

void press(const Layout& layout, std::size_t object, Props& props) {
  const std::vector<Passage> passages = open_passages(layout, props, object);
  if (const auto found = std::ranges::find(passages, Trigger::press, &Passage::trigger); found != passages.end())
    enter_state(layout, object, found->to, std::nullopt, props);
}

std::vector<std::string> states_changed(const Layout& layout, const Props& props) {
  std::vector<std::string> lines;
  for (const auto& [object, condition] : props.conditions) {
    std::string line = layout.objects[object].name + ": " + machine_of(layout, object).states[condition.state].name;
    for (const auto& [name, value] : condition.variables)
      if (value != 0) line += ", " + name;
    lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace crewfit
