#include "kinematics/body/grasp_type.h"
#include "smartobjects/outline.h"
#include "study/keys/declarations.h"
#include "study/keys/smart_validation.h"

namespace crewfit {
namespace {

// A position is in degrees for a hinge, and a length for a slide.
double read_position(const JsonReader& in, const MovingPart& part) {
  return part.is_hinge ? radians(in.number_in({-3600, 3600})) : in.length();
}
Json position_json(double position, const MovingPart& part) {
  return rounded(part.is_hinge ? degrees(position) : position, 8);
}

void travel_keys(Keys& keys, MovingPart& part) {
  keys["range"]
      .required()
      .means("Degrees for a hinge, and lengths for a slide")
      .custom(
          part.range, [] { return schema::defined("span"); },
          [&](const JsonReader& in) {
            const std::vector<JsonReader> ends = in.elements();
            return ends.size() == 2 ? Range{read_position(ends[0], part), read_position(ends[1], part)} : Range{};
          },
          [&](const Range& range) {
            return Json::array({position_json(range.low, part), position_json(range.high, part)});
          });
  keys.expect(part.range.width() > 0, "range", "expected the two ends, the lower first");
  keys.expect(part.is_hinge || part.range.width() <= 10, "range",
              "a slide travels at most 10 m; are these millimetres?");
  const double usual = part.range.width() > 0 ? part.range.clamp(0.0) : 0.0;
  std::optional<double> start = keys.reads() || part.start == usual ? std::nullopt : std::optional(part.start);
  keys["start"].custom(
      start, [] { return schema::defined("length"); }, [&](const JsonReader& in) { return read_position(in, part); },
      [&](double held) { return position_json(held, part); });
  part.start = start.value_or(usual);
  keys.expect(part.range.contains(part.start, 1e-9), "start", R"(this is outside the "range")");
}

void moving_part_keys(Keys& keys, MovingPartSpec& spec, const std::vector<MovingPartSpec>& earlier) {
  MovingPart& part = spec.part;
  keys["name"].required().new_name(spec.name);
  keys["parts"].references(spec.parts);
  keys["on"]
      .means("An earlier moving part that carries it")
      .one_of(spec.on, keys.given("on") ? names_of(earlier) : std::vector<std::string>{}, "earlier moving part");
  if (keys.reads()) part.is_hinge = !keys.given("slide");
  keys.expect(keys.given("hinge") == part.is_hinge, "", R"(a moving part has either a "hinge" or a "slide")");
  if (keys.kept_when(part.is_hinge))
    keys["hinge"].always().record([&](Keys& hinge) {
      hinge["point"].always().point(part.point);
      hinge["axis"].required().direction(part.axis);
    });
  if (keys.kept_when(!part.is_hinge)) keys["slide"].always().direction(part.axis);
  travel_keys(keys, part);
  keys["force"].means("Newtons").number(part.force, {0, 1e5});
}

/// An object whose keys the user chooses. `read` and `write` are given each one's name too.
template <typename Read, typename Write>
void table_key(Key key, Values& values, const Json& form, const Read& read, const Write& write) {
  key.custom(
      values, [&] { return schema::table(form); },
      [&](const JsonReader& in) {
        Values all = values;
        for (const JsonReader& member : in.members()) all[member.key()] = read(member);
        return all;
      },
      [&](const Values& all) {
        Json out = Json::object();
        for (const auto& [name, value] : all) out.add(name, write(name, value));
        return out;
      });
}

void values_key(Key key, Values& values) {
  table_key(
      key, values, schema::either({schema::of_type("boolean"), schema::of_type("number")}),
      [](const JsonReader& in) { return in.is(Json::Kind::boolean) ? static_cast<double>(in.boolean()) : in.number(); },
      [](const std::string&, double value) { return value; });
}

void interactions_key(Keys& keys, std::vector<Interaction>& interactions) {
  keys["interactions"].at_most(all_limbs.size(), "a person has four limbs").list(interactions, interaction_keys);
  if (keys.given("interactions") && !interactions.empty() && !interactions.front().is_required)
    keys.in()["interactions"].elements().front()["required"].fail("the first interaction is always required");
}

void figure_step_keys(Keys& keys, FigureStep& step) {
  keys["do"].required().choice(step.kind, figure_step_names);
  keys.keep_error();
  if (keys.when(step.kind == FigureStep::Kind::look)) keys["at"].required().name(step.site);
  if (keys.when(step.kind == FigureStep::Kind::walk)) keys["to"].required().name(step.site);
  if (keys.when(step.kind == FigureStep::Kind::wait)) keys["seconds"].required().number(step.seconds, {0, 3600});
}

void transition_keys(Keys& keys, Transition& transition) {
  keys["do"].always().choice(transition.trigger, trigger_names);
  keys["to"].required().name(transition.to);
  values_key(keys["if"], transition.conditions);
}

void state_keys(Keys& keys, State& state, const ObjectSpec& object) {
  const auto part_named = [&](const std::string& name) {
    const MovingPartSpec* const moving = find_named(object.moving_parts, name);
    return moving ? moving->part : MovingPart{};
  };
  keys["name"].required().new_name(state.name);
  table_key(
      keys["positions"].means("Of the moving parts"), state.positions, schema::defined("length"),
      [&](const JsonReader& in) { return read_position(in, part_named(in.key())); },
      [&](const std::string& name, double position) { return position_json(position, part_named(name)); });
  values_key(keys["sets"], state.sets);
  keys["seconds"].number(state.seconds, {0.05, 600});
  interactions_key(keys, state.interactions);
  keys["figure"].means("What the person does in it").list(state.figure, figure_step_keys);
  keys["transitions"].list(state.transitions, transition_keys);
}

Json outlines_json(const std::vector<Outline>& outlines) {
  Json out = Json::object();
  for (const Outline& outline : outlines)
    out.add(outline.task, Json::array_of(outline.steps, [](const std::vector<std::string>& names) {
              return names.size() == 1 ? Json(names[0]) : Json::array_of(names, std::identity{});
            }));
  return out;
}

}  // namespace

void interaction_keys(Keys& keys, Interaction& interaction) {
  keys["limb"].always().label("With").choice(interaction.limb, agent_names);
  keys["site"].required().name(interaction.site);
  keys["approach"].label("Approach", "any").direction(interaction.approach);
  keys["from"]
      .means("How long the approach is")
      .length(interaction.from, {0.005, 1}, "an approach is from 0.005 to 1 m long");
  keys["grasp"].label("Grasp", "any that fits").one_of(interaction.grasp, grasp_names(), "grasp");
  keys["tool"].label("Tool's site").text(interaction.tool);
  keys["required"].flag(interaction.is_required);
  keys.expect(!keys.given("tool") || interaction.approach, "tool",
              R"(a tool needs an "approach", along which it points)");
}

void smart_keys(Keys& keys, ObjectSpec& object) {
  Affordances& affordances = object.affordances;
  StateMachine& machine = affordances.machine;
  keys["category"].label("Category", "not stated (thing)").one_of(affordances.category, category_names(), "category");
  const bool is_thing = is_kind_of(affordances.kind(), "thing");
  keys["mass"].label(is_thing ? "Mass, kg" : "").means("Kilograms").number(affordances.mass, {1e-5, 1e5});
  keys["centre_of_mass"].point(affordances.centre_of_mass);
  keys["friction"].label(is_thing ? "Friction" : "").number(affordances.friction, {0.01, 2});
  keys["crushes_at"]
      .label(is_thing ? "Crushes at, N" : "")
      .means("Newtons")
      .number(affordances.crushes_at, {0.01, 1e6});
  keys["moving_parts"].list(object.moving_parts, [&](Keys& inner, MovingPartSpec& moving) {
    moving_part_keys(inner, moving, object.moving_parts);
  });
  // Beside a smart object's own states, a variable can only be given another value.
  if (keys.given("use") && !keys.given("states") && !machine.states.empty())
    check_variables_are_declared(keys.in()["variables"], machine);
  values_key(keys["variables"], machine.variables);
  keys["state"].means("That it starts in").name(machine.start);
  interactions_key(keys, machine.interactions);
  keys["states"].list(machine.states, [&](Keys& inner, State& state) { state_keys(inner, state, object); });
  keys["outlines"]
      .means("The motions of each task")
      .custom(
          affordances.outlines, [] { return schema::table(schema::list(schema::defined("names"))); }, read_outlines,
          outlines_json);
  if (keys.reads()) check_smart_object(keys.in(), object);
}

}  // namespace crewfit
