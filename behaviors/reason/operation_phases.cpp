#include "behaviors/reason/operating.h"

namespace crewfit {

namespace {

Interaction interaction_at(const Layout& layout, std::size_t object, const Control& control) {
  return {.limb = control.grip == Grip::foot ? Agent::foot : Agent::hand,
          .site = control.name.substr(layout.objects[object].name.size() + 1)};
}

/// The default interaction: at the first site that this phase moves, or else at the object's first site.
std::vector<Interaction> plain_interactions(const Layout& layout, std::size_t object, const OperationPhase& phase,
                                            const SceneState& scene_state) {
  const std::vector<std::size_t>& controls = layout.objects[object].controls;
  for (const std::size_t index : controls)
    for (const Drive& drive : phase.drives)
      if (const Control& control = layout.controls[index];
          control.mover && scene_state.moves_with(*control.mover, drive.mover))
        return {interaction_at(layout, object, control)};
  return controls.empty() ? std::vector<Interaction>{}
                          : std::vector{interaction_at(layout, object, layout.controls[controls.front()])};
}

void add_drive(std::size_t mover, double to, SceneState& scene_state, OperationPhase& phase) {
  double& position = scene_state.movers[mover].position;
  if (std::abs(to - position) > 1e-9) phase.drives.push_back({mover, {position, to}});
  position = to;
}

std::optional<std::vector<StateChange>> state_changes_for(const StateMachine& machine, MachineState from,
                                                          const Task& task) {
  const auto trigger = static_cast<Trigger>(index_of(task.verb) - index_of(Verb::open));
  const auto is_by_the_verb = [&](const StateChange& state_change) {
    return state_change.trigger == trigger || (trigger == Trigger::operate && state_change.trigger != Trigger::itself);
  };
  if (task.settings.stops.empty()) {
    // If the object is already open, do not close it just to open it again, and likewise for closing.
    const auto leads_here = [&](const State& state) {
      return std::ranges::any_of(state.transitions, [&](const Transition& one) {
        return one.trigger == trigger && one.to == machine.states[from.state].name;
      });
    };
    const State& now = machine.states[from.state];
    const bool goes_on = std::ranges::count(now.transitions, trigger, &Transition::trigger) > 0;
    if (trigger <= Trigger::close && !goes_on && std::ranges::any_of(machine.states, leads_here))
      return std::vector<StateChange>{};
    return machine.path(from, is_by_the_verb);
  }
  std::vector<StateChange> all;
  for (const Stop& stop : task.settings.stops) {
    const std::size_t wanted = *machine.state_named(std::get<std::string>(stop));
    if (wanted == from.state) continue;
    const auto path =
        machine.path(from, [&](const StateChange& state_change) { return state_change.to.state == wanted; });
    if (!path) return std::nullopt;
    all.insert(all.end(), path->begin(), path->end());
    from = all.back().to;
  }
  return all;
}

std::optional<std::vector<ObjectOperation>> by_states(const MotionSequencer& sequencer, const Task& task) {
  const Layout& layout = sequencer.layout();
  const PlacedObject& object = layout.objects[task.object];
  const StateMachine& machine = object.affordances.machine;
  SceneState scene_state = sequencer.scene_state();
  const auto state_changes = state_changes_for(machine, scene_state.machine_state_of(layout, task.object), task);
  if (!state_changes) return std::nullopt;
  std::vector<ObjectOperation> operations;
  for (const auto& [trigger, to] : *state_changes) {
    const State& state = machine.states[to.state];
    OperationPhase phase{.enters = EnterState{task.object, to}, .seconds = state.seconds};
    for (const std::size_t mover : object.moving_parts)
      if (const auto found = state.positions.find(layout.movers[mover].name); found != state.positions.end())
        add_drive(mover, found->second, scene_state, phase);
    std::vector<Interaction> interactions = state.interactions.empty() ? machine.interactions : state.interactions;
    if (interactions.empty()) interactions = plain_interactions(layout, task.object, phase, scene_state);
    const bool goes_on =
        !operations.empty() && (trigger == Trigger::itself ||
                                (operations.back().interactions == interactions && operations.back().figure.empty()));
    if (!goes_on) operations.push_back({interactions});
    operations.back().phases.push_back(std::move(phase));
    operations.back().figure.insert(operations.back().figure.end(), state.figure.begin(), state.figure.end());
  }
  return operations;
}

std::vector<ObjectOperation> by_site(const MotionSequencer& sequencer, const Task& task) {
  const Layout& layout = sequencer.layout();
  const std::vector<Interaction>& own = layout.objects[task.object].affordances.machine.interactions;
  ObjectOperation operation{
      task.settings.site.empty() && !own.empty() ? own : std::vector{interaction_at(layout, task.object, task.target)}};
  const std::optional<MovingPart> part = task.target.mover ? layout.movers[*task.target.mover].part : std::nullopt;
  if (!part) return {{operation.interactions, {OperationPhase{.seconds = 0.2}}}};
  SceneState scene_state = sequencer.scene_state();
  const Range& range = part->range;
  const auto furthest_from = [&](double position) {
    return position - range.low > range.high - position ? range.low : range.high;
  };
  const double now = scene_state.movers[*task.target.mover].position;
  std::vector<double> stops;
  stops.reserve(task.settings.stops.size());
  for (const Stop& stop : task.settings.stops)
    stops.push_back(std::lerp(range.low, range.high, std::get<double>(stop)));
  if (stops.empty() && task.verb == Verb::close) stops = {range.clamp(0.0)};
  if (stops.empty())
    stops = {furthest_from(task.verb == Verb::open || task.verb == Verb::press ? range.clamp(0.0) : now)};
  if (task.settings.stops.empty() && task.verb == Verb::press) stops.push_back(now);
  for (const double stop : stops) {
    OperationPhase phase;
    add_drive(*task.target.mover, stop, scene_state, phase);
    if (!phase.drives.empty()) operation.phases.push_back(std::move(phase));
  }
  return operation.phases.empty() ? std::vector<ObjectOperation>{} : std::vector{operation};
}

}  // namespace

std::optional<std::vector<ObjectOperation>> operations_for(const MotionSequencer& sequencer, const Task& task) {
  return task.target.name.empty() ? by_states(sequencer, task) : by_site(sequencer, task);
}

std::vector<ObjectOperation> in_pieces(const ObjectOperation& operation, int count) {
  if (count == 1) return {operation};
  std::vector<ObjectOperation> pieces;
  for (const OperationPhase& phase : operation.phases)
    for (int i = 0; i < count; ++i) {
      OperationPhase piece{phase.drives, i + 1 == count ? phase.enters : std::nullopt};
      for (Drive& drive : piece.drives) {
        const Range whole = drive.positions;
        drive.positions = {whole.low + whole.width() * i / count, whole.low + whole.width() * (i + 1) / count};
      }
      pieces.push_back({operation.interactions, {std::move(piece)}});
    }
  pieces.back().figure = operation.figure;
  return pieces;
}

}  // namespace crewfit
