#include "behaviors/reason/working.h"

namespace crewfit {

namespace {

Interaction interaction_at(const Layout& layout, std::size_t object, const Control& control) {
  return {.limb = control.grip == Grip::foot ? Agent::foot : Agent::hand,
          .site = control.name.substr(layout.objects[object].name.size() + 1)};
}

/// The default interaction: at the first site that this phase moves, or else at the object's first site.
std::vector<Interaction> plain_interactions(const Layout& layout, std::size_t object, const Leg& leg,
                                            const Props& props) {
  const std::vector<std::size_t>& controls = layout.objects[object].controls;
  for (const std::size_t index : controls)
    for (const Drive& drive : leg.drives)
      if (const Control& control = layout.controls[index]; control.mover && props.rides(*control.mover, drive.mover))
        return {interaction_at(layout, object, control)};
  return controls.empty() ? std::vector<Interaction>{}
                          : std::vector{interaction_at(layout, object, layout.controls[controls.front()])};
}

void add_drive(std::size_t mover, double to, Props& props, Leg& leg) {
  double& position = props.movers[mover].position;
  if (std::abs(to - position) > 1e-9) leg.drives.push_back({mover, {position, to}});
  position = to;
}

std::optional<std::vector<Passage>> passages_for(const Machine& machine, Condition from, const Task& task) {
  const auto trigger = static_cast<Trigger>(index_of(task.verb) - index_of(Verb::open));
  const auto is_by_the_verb = [&](const Passage& passage) {
    return passage.trigger == trigger || (trigger == Trigger::operate && passage.trigger != Trigger::itself);
  };
  if (task.wishes.stops.empty()) {
    // If the object is already open, do not close it just to open it again, and likewise for closing.
    const auto leads_here = [&](const State& state) {
      return std::ranges::any_of(state.transitions, [&](const Transition& one) {
        return one.trigger == trigger && one.to == machine.states[from.state].name;
      });
    };
    const State& now = machine.states[from.state];
    const bool goes_on = std::ranges::count(now.transitions, trigger, &Transition::trigger) > 0;
    if (trigger <= Trigger::close && !goes_on && std::ranges::any_of(machine.states, leads_here))
      return std::vector<Passage>{};
    return machine.way(from, is_by_the_verb);
  }
  std::vector<Passage> all;
  for (const Stop& stop : task.wishes.stops) {
    const std::size_t wanted = *machine.state_named(std::get<std::string>(stop));
    if (wanted == from.state) continue;
    const auto way = machine.way(from, [&](const Passage& passage) { return passage.to.state == wanted; });
    if (!way) return std::nullopt;
    all.insert(all.end(), way->begin(), way->end());
    from = all.back().to;
  }
  return all;
}

std::optional<std::vector<Bout>> by_states(const Performer& performer, const Task& task) {
  const Layout& layout = performer.layout();
  const PlacedObject& object = layout.objects[task.object];
  const Machine& machine = object.smarts.machine;
  Props props = performer.props();
  const auto passages = passages_for(machine, props.condition_of(layout, task.object), task);
  if (!passages) return std::nullopt;
  std::vector<Bout> bouts;
  for (const auto& [trigger, to] : *passages) {
    const State& state = machine.states[to.state];
    Leg leg{.enters = Enter{task.object, to}, .seconds = state.seconds};
    for (const std::size_t mover : object.moving_parts)
      if (const auto found = state.positions.find(layout.movers[mover].name); found != state.positions.end())
        add_drive(mover, found->second, props, leg);
    std::vector<Interaction> interactions = state.interactions.empty() ? machine.interactions : state.interactions;
    if (interactions.empty()) interactions = plain_interactions(layout, task.object, leg, props);
    const bool goes_on = !bouts.empty() && (trigger == Trigger::itself ||
                                            (bouts.back().interactions == interactions && bouts.back().figure.empty()));
    if (!goes_on) bouts.push_back({interactions});
    bouts.back().legs.push_back(std::move(leg));
    bouts.back().figure.insert(bouts.back().figure.end(), state.figure.begin(), state.figure.end());
  }
  return bouts;
}

std::vector<Bout> by_site(const Performer& performer, const Task& task) {
  const Layout& layout = performer.layout();
  const std::vector<Interaction>& own = layout.objects[task.object].smarts.machine.interactions;
  Bout bout{task.wishes.site.empty() && !own.empty() ? own
                                                     : std::vector{interaction_at(layout, task.object, task.target)}};
  const std::optional<MovingPart> part = task.target.mover ? layout.movers[*task.target.mover].part : std::nullopt;
  if (!part) return {{bout.interactions, {Leg{.seconds = 0.2}}}};
  Props props = performer.props();
  const Range& range = part->range;
  const auto furthest_from = [&](double position) {
    return position - range.low > range.high - position ? range.low : range.high;
  };
  const double now = props.movers[*task.target.mover].position;
  std::vector<double> stops;
  stops.reserve(task.wishes.stops.size());
  for (const Stop& stop : task.wishes.stops) stops.push_back(std::lerp(range.low, range.high, std::get<double>(stop)));
  if (stops.empty() && task.verb == Verb::close) stops = {range.clamp(0.0)};
  if (stops.empty())
    stops = {furthest_from(task.verb == Verb::open || task.verb == Verb::press ? range.clamp(0.0) : now)};
  if (task.wishes.stops.empty() && task.verb == Verb::press) stops.push_back(now);
  for (const double stop : stops) {
    Leg leg;
    add_drive(*task.target.mover, stop, props, leg);
    if (!leg.drives.empty()) bout.legs.push_back(std::move(leg));
  }
  return bout.legs.empty() ? std::vector<Bout>{} : std::vector{bout};
}

}  // namespace

std::optional<std::vector<Bout>> bouts_for(const Performer& performer, const Task& task) {
  return task.target.name.empty() ? by_states(performer, task) : by_site(performer, task);
}

std::vector<Bout> in_pieces(const Bout& bout, int count) {
  if (count == 1) return {bout};
  std::vector<Bout> pieces;
  for (const Leg& leg : bout.legs)
    for (int i = 0; i < count; ++i) {
      Leg piece{leg.drives, i + 1 == count ? leg.enters : std::nullopt};
      for (Drive& drive : piece.drives) {
        const Range whole = drive.positions;
        drive.positions = {whole.low + whole.width() * i / count, whole.low + whole.width() * (i + 1) / count};
      }
      pieces.push_back({bout.interactions, {std::move(piece)}});
    }
  pieces.back().figure = bout.figure;
  return pieces;
}

}  // namespace crewfit
