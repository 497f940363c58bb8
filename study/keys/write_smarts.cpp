#include "study/keys/write_smarts.h"

#include "study/keys/write_fields.h"

namespace crewfit {

namespace {

using namespace writing;

Json position_json(const MovingPart& part, double position) {
  return rounded(part.is_hinge ? degrees(position) : position, 8);
}

Json moving_part_json(const MovingPartSpec& spec) {
  const MovingPart& part = spec.part;
  Json out = Json::object({{"name", spec.name}});
  add_references(out, "parts", spec.parts);
  add_text(out, "on", spec.on);
  if (part.is_hinge)
    out.add("hinge", Json::object({{"point", list(part.point)}, {"axis", list(part.axis)}}));
  else
    out.add("slide", list(part.axis));
  out.add("range", Json::array({position_json(part, part.range.low), position_json(part, part.range.high)}));
  if (part.start != part.range.clamp(0.0)) out.add("start", position_json(part, part.start));
  if (part.force > 0) out.add("force", number(part.force));
  return out;
}

void add_values(Json& out, std::string_view key, const Values& values) {
  Json all = Json::object();
  for (const auto& [name, value] : values) all.add(name, value);
  if (!values.empty()) out.add(key, all);
}

Json interaction_json(const Interaction& interaction) {
  Json out = Json::object({{"limb", agent_names[index_of(interaction.limb)]}, {"site", interaction.site}});
  if (interaction.approach) out.add("approach", list(*interaction.approach));
  if (interaction.from != usual_standoff) out.add("from", number(interaction.from));
  add_text(out, "grasp", interaction.grasp);
  add_text(out, "tool", interaction.tool);
  if (!interaction.is_required) out.add("required", false);
  return out;
}

Json figure_step_json(const FigureStep& step) {
  Json out = Json::object({{"do", figure_step_names[index_of(step.kind)]}});
  if (step.kind == FigureStep::Kind::wait)
    out.add("seconds", number(step.seconds));
  else
    out.add(step.kind == FigureStep::Kind::look ? "at" : "to", step.site);
  return out;
}

Json transition_json(const Transition& transition) {
  Json out = Json::object({{"do", trigger_names[index_of(transition.trigger)]}, {"to", transition.to}});
  add_values(out, "if", transition.conditions);
  return out;
}

Json state_json(const State& state, const ObjectSpec& object) {
  Json out = Json::object({{"name", state.name}});
  Json positions = Json::object();
  for (const auto& [name, position] : state.positions) {
    const MovingPartSpec* const moving = find_named(object.moving_parts, name);
    positions.add(name, position_json(moving ? moving->part : MovingPart{}, position));
  }
  if (!positions.items.empty()) out.add("positions", positions);
  add_values(out, "sets", state.sets);
  if (state.seconds) out.add("seconds", number(*state.seconds));
  if (!state.interactions.empty()) out.add("interactions", Json::array_of(state.interactions, interaction_json));
  if (!state.figure.empty()) out.add("figure", Json::array_of(state.figure, figure_step_json));
  if (!state.transitions.empty()) out.add("transitions", Json::array_of(state.transitions, transition_json));
  return out;
}

}  // namespace

void add_smarts(Json& out, const ObjectSpec& object) {
  const Smarts& smarts = object.smarts;
  add_text(out, "category", smarts.category);
  if (smarts.mass) out.add("mass", number(*smarts.mass));
  if (smarts.centre_of_mass) out.add("centre_of_mass", list(*smarts.centre_of_mass));
  if (smarts.friction != usual_friction) out.add("friction", number(smarts.friction));
  if (smarts.crushes_at) out.add("crushes_at", number(*smarts.crushes_at));
  if (!object.moving_parts.empty()) out.add("moving_parts", Json::array_of(object.moving_parts, moving_part_json));
  const Machine& machine = smarts.machine;
  add_values(out, "variables", machine.variables);
  add_text(out, "state", machine.start);
  if (!machine.interactions.empty()) out.add("interactions", Json::array_of(machine.interactions, interaction_json));
  if (!machine.states.empty())
    out.add("states", Json::array_of(machine.states, [&](const State& state) { return state_json(state, object); }));
  Json outlines = Json::object();
  for (const Outline& outline : smarts.outlines)
    outlines.add(outline.task, Json::array_of(outline.steps, [](const std::vector<std::string>& names) {
                   return names.size() == 1 ? Json(names[0]) : Json::array_of(names, std::identity{});
                 }));
  if (!outlines.items.empty()) out.add("outlines", outlines);
}

}  // namespace crewfit
