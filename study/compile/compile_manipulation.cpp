#include "study/compile/compile_manipulation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <set>

#include "study/compile/resolve.h"

namespace crewfit {

namespace {

Status resolve_destination(const Study& study, const Layout& layout, const TaskSpec& spec, Task& task) {
  const auto* const name = std::get_if<Reference>(&*spec.destination);
  if (spec.verb == Verb::hand_over) {
    const Result<std::size_t> member = index_by_name(study, study.crew, *name, "crew member");
    if (!member) return member.error();
    task.member = *member;
    return Done{};
  }
  if (const PlacedObject* const onto =
          name != nullptr && spec.verb != Verb::carry ? find_named(layout.objects, name->text) : nullptr) {
    task.onto = static_cast<std::size_t>(onto - layout.objects.data());
    if (task.onto == task.object || (onto->parts.empty() && !onto->is_missing))
      return error_at(study, name->origin, fmt::format(R"("{}" has no surface to put it on)", name->text));
    return Done{};
  }
  const Result<Control> target = resolve_target(study, layout, *spec.destination);
  if (!target) return target.error();
  task.target = *target;
  if (spec.verb == Verb::carry && !target->position)
    return error_at(study, spec.origin, R"(a site to walk to needs a "position" on the ground)");
  return Done{};
}

Status resolve_portable_object(const Study& study, const Layout& layout, const TaskSpec& spec, Task& task) {
  const PlacedObject& object = layout.objects[task.object];
  if (object.is_missing) return Done{};
  if (!object.portable)
    return error_at(study, spec.origin,
                    fmt::format(R"("{}" cannot be carried: it {})", object.name,
                                object.mover ? "has no shape" : "is a seat, or part of one"));
  if (!spec.settings.site.empty())
    if (const auto site =
            index_by_name(study, object.portable->sites, {spec.settings.site, spec.origin}, "site to take it by named");
        !site)
      return site.error();
  return spec.destination ? resolve_destination(study, layout, spec, task) : Done{};
}

Status resolve_states(const Study& study, const PlacedObject& object, const TaskSpec& spec) {
  const std::vector<State>& states = object.affordances.machine.states;
  for (const Stop& stop : spec.settings.stops) {
    if (!std::holds_alternative<std::string>(stop))
      return error_at(
          study, spec.origin,
          fmt::format(R"("{}" has states, so "to" names one: {})", object.name, fmt::join(names_of(states), ", ")));
    if (const auto state = index_by_name(study, states, {std::get<std::string>(stop), spec.origin}, "state"); !state)
      return state.error();
  }
  std::set<std::string_view> verbs;
  for (const State& state : states)
    for (const Transition& transition : state.transitions)
      if (transition.trigger != Trigger::itself) verbs.insert(trigger_names[index_of(transition.trigger)]);
  if (spec.verb == Verb::operate || verbs.contains(verb_names[index_of(spec.verb)])) return Done{};
  return error_at(study, spec.origin,
                  fmt::format(R"("{}" has no "{}"; it has {})", object.name, verb_names[index_of(spec.verb)],
                              fmt::join(verbs, ", ")));
}

Status resolve_operation(const Study& study, const Layout& layout, const TaskSpec& spec, Task& task) {
  const PlacedObject& object = layout.objects[task.object];
  const std::vector<State>& states = object.affordances.machine.states;
  const std::string moving = task.target.mover ? layout.movers[*task.target.mover].name : "";
  const bool is_governed =
      task.target.name.empty()
          ? !states.empty()
          : std::ranges::any_of(states, [&](const State& state) { return state.positions.contains(moving); });
  if (is_governed && !task.target.name.empty())
    return error_at(study, spec.origin,
                    fmt::format(R"(the states of "{}" move this site; name the object alone)", object.name));
  if (is_governed) return resolve_states(study, object, spec);

  const auto moves = [&](const Control& control) { return control.mover && layout.movers[*control.mover].part; };
  for (const std::size_t index : task.target.name.empty() ? object.controls : std::vector<std::size_t>{})
    if (task.target.name.empty() || (!moves(task.target) && moves(layout.controls[index])))
      task.target = layout.controls[index];
  if (task.target.name.empty())
    return error_at(study, spec.origin, fmt::format(R"("{}" has no site to be worked at)", object.name));
  if (!moves(task.target) && !object.is_missing && (spec.verb != Verb::press || !spec.settings.stops.empty()))
    return error_at(study, spec.origin,
                    fmt::format(R"(the site "{}" is on no moving part, so it can only be pressed)", task.target.name));
  if (std::ranges::any_of(spec.settings.stops,
                          [](const Stop& stop) { return std::holds_alternative<std::string>(stop); }))
    return error_at(
        study, spec.origin,
        fmt::format(R"(no states move "{}", so "to" is a share of its range, from 0 to 1)", task.target.name));
  if (spec.limb && is_arm(*spec.limb) == (task.target.grip == Grip::foot))
    return error_at(
        study, spec.origin,
        fmt::format(R"({} cannot take the grip of "{}")", limb_names[index_of(*spec.limb)], task.target.name));
  return Done{};
}

}  // namespace

Status resolve_manipulation(const Study& study, const Layout& layout, const TaskSpec& spec, Task& task) {
  task.settings = spec.settings;
  task.limb = spec.limb.value_or(task.limb);
  task.is_limb_given = spec.limb.has_value();
  Reference name = std::get<Reference>(spec.target);
  const bool may_be_a_site = works_parts(spec.verb) && find_named(layout.objects, name.text) == nullptr;
  for (const PlacedObject& object : may_be_a_site ? std::span(layout.objects) : std::span<const PlacedObject>())
    for (const std::size_t index : object.controls)
      if (layout.controls[index].name == std::get<Reference>(spec.target).text) {
        task.target = layout.controls[index];
        task.settings.site = task.target.name.substr(object.name.size() + 1);
        name.text = object.name;
      }
  const Result<std::size_t> object =
      may_be_a_site && task.target.name.empty() && name.text.find('.') != std::string::npos
          ? index_by_name(study, layout.controls, name, "site")
          : index_by_name(study, layout.objects, name, "object");
  if (!object) return object.error();
  task.object = *object;

  const Affordances& affordances = layout.objects[*object].affordances;
  const std::string verb(verb_names[index_of(spec.verb)]);
  if (!has_outline(verb, affordances.kind(), affordances.outlines) ||
      (!works_parts(spec.verb) && !is_kind_of(affordances.kind(), "thing")))
    return error_at(study, spec.origin,
                    fmt::format(R"("{}" is a {}, and cannot be carried)", name.text, affordances.kind()));
  const Result<std::vector<Directive>> directives = expand(verb, affordances.kind(), affordances.outlines);
  if (!directives)
    return error_at(
        study, spec.origin,
        fmt::format(R"(the outline "{}" of "{}": {})", directives.error().where, name.text, directives.error().what));
  task.directives = *directives;
  // An outline that lacks the verb's essential motion would be reported as done without doing the task.
  const Motion needed =
      works_parts(spec.verb) ? Motion::follow : std::array{Motion::raise, Motion::raise,    Motion::hoist,
                                                           Motion::go,    Motion::set_down, Motion::set_down,
                                                           Motion::pass}[index_of(spec.verb) - index_of(Verb::get)];
  if (std::ranges::count(task.directives, needed, &Directive::motion) == 0)
    return error_at(study, spec.origin,
                    fmt::format(R"(the outline "{}" of "{}" needs the motion "{}")", verb, name.text,
                                motion_names[index_of(needed)]));
  return works_parts(spec.verb) ? resolve_operation(study, layout, spec, task)
                                : resolve_portable_object(study, layout, spec, task);
}

}  // namespace crewfit
