#include "study/keys/read_smarts.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "study/keys/read_fields.h"

namespace crewfit {

namespace {

constexpr std::size_t deepest_carrying = 6;

double read_position(const JsonReader& in, const MovingPart& part) {
  return part.is_hinge ? radians(in.number_in({-3600, 3600})) : in.length();
}

MovingPartSpec read_moving_part(const JsonReader& in, std::set<std::string>& taken) {
  in.allow_keys({"name", "parts", "on", "hinge", "slide", "range", "start", "force"});
  in["hinge"].allow_keys({"point", "axis"});
  const std::string carrier = read_one_of(in["on"], {taken.begin(), taken.end()}, "earlier moving part");
  MovingPartSpec spec{read_new_name(in, taken), {.is_hinge = !in["slide"]}, read_references(in["parts"]), carrier};
  MovingPart& part = spec.part;
  if (static_cast<bool>(in["hinge"]) != part.is_hinge) in.fail(R"(a moving part has either a "hinge" or a "slide")");
  part.point = in["hinge"]["point"].point();
  part.axis = read_direction(part.is_hinge ? in["hinge"].required("axis") : in["slide"]);
  const std::vector<JsonReader> ends = in.required("range").elements();
  if (ends.size() == 2) part.range = {read_position(ends[0], part), read_position(ends[1], part)};
  if (part.range.width() <= 0) in["range"].fail("expected the two ends, the lower first");
  if (!part.is_hinge && part.range.width() > 10)
    in["range"].fail("a slide travels at most 10 m; are these millimetres?");
  part.start = in["start"] ? read_position(in["start"], part) : part.range.clamp(0.0);
  if (!part.range.contains(part.start, 1e-9)) in["start"].fail(R"(this is outside the "range")");
  part.force = in["force"].number_in({0, 1e5});
  return spec;
}

Values read_values(const JsonReader& in) {
  Values values;
  for (const JsonReader& value : in.members())
    values[value.key()] = value.is(Json::Kind::boolean) ? static_cast<double>(value.boolean()) : value.number();
  return values;
}

Interaction read_interaction(const JsonReader& in) {
  in.allow_keys({"limb", "site", "approach", "from", "grasp", "tool", "required"});
  Interaction interaction{.limb = in["limb"].choice(agent_names, Agent::hand),
                          .site = read_name(in.required("site")),
                          .from = in["from"].length(usual_standoff),
                          .grasp = read_one_of(in["grasp"], grasp_names(), "grasp"),
                          .tool = in["tool"].text(),
                          .is_required = in["required"].boolean(true)};
  if (in["approach"]) interaction.approach = read_direction(in["approach"]);
  if (!Range{0.005, 1}.contains(interaction.from)) in["from"].fail("an approach is from 0.005 to 1 m long");
  if (in["tool"] && !in["approach"]) in["tool"].fail(R"(a tool needs an "approach", along which it points)");
  return interaction;
}

std::vector<Interaction> read_interactions(const JsonReader& in) {
  std::vector<Interaction> interactions;
  for (const JsonReader& element : in.elements()) interactions.push_back(read_interaction(element));
  if (interactions.size() > all_limbs.size()) in.fail("a person has four limbs");
  if (!interactions.empty() && !interactions.front().is_required)
    in.elements().front()["required"].fail("the first interaction is always required");
  return interactions;
}

FigureStep read_figure_step(const JsonReader& in) {
  const FigureStep::Kind kind = in.required("do").choice(figure_step_names, FigureStep::Kind::wait);
  const std::string key = std::array{"at", "to", "seconds"}[index_of(kind)];
  in.allow_keys({"do", key});
  if (kind == FigureStep::Kind::wait) return {kind, "", in.required(key).number_in({0, 3600})};
  return {kind, read_name(in.required(key))};
}

State read_state(const JsonReader& in, std::set<std::string>& taken, const ObjectSpec& object) {
  in.allow_keys({"name", "positions", "sets", "seconds", "interactions", "figure", "transitions"});
  State state{.name = read_new_name(in, taken),
              .sets = read_values(in["sets"]),
              .interactions = read_interactions(in["interactions"])};
  for (const JsonReader& position : in["positions"].members()) {
    const MovingPartSpec* const moving = find_named(object.moving_parts, position.key());
    state.positions[position.key()] = read_position(position, moving ? moving->part : MovingPart{});
  }
  if (in["seconds"]) state.seconds = in["seconds"].number_in({0.05, 600}, 1);
  for (const JsonReader& step : in["figure"].elements()) state.figure.push_back(read_figure_step(step));
  for (const JsonReader& transition : in["transitions"].elements()) {
    transition.allow_keys({"do", "to", "if"});
    state.transitions.push_back({transition["do"].choice(trigger_names, Trigger::operate),
                                 read_name(transition.required("to")), read_values(transition["if"])});
  }
  return state;
}

/// Where in this file a fault is. What came from a file that it uses is told at the nearest place that is here.
class Place {
 public:
  explicit Place(JsonReader in) : in_(std::move(in)) {}

  Place operator[](std::string_view key) const { return is_exact_ && in_[key] ? Place(in_[key]) : inexact(); }
  Place at(std::size_t index) const {
    return is_exact_ && index < in_.elements().size() ? Place(in_.elements()[index]) : inexact();
  }
  void fail(const std::string& what) const { in_.fail(what); }

  void expect(const std::string& name, const std::vector<std::string>& names, std::string_view noun) const {
    if (std::ranges::count(names, name) == 0)
      fail(fmt::format("there is no {} \"{}\"{}", noun, name, suggestion(name, names)));
  }

 private:
  Place inexact() const {
    Place place = *this;
    place.is_exact_ = false;
    return place;
  }

  JsonReader in_;
  bool is_exact_ = true;
};

class Checker {
 public:
  explicit Checker(const ObjectSpec& object)
      : object_(object),
        machine_(object.smarts.machine),
        sites_(names_of(object.sites)),
        states_(names_of(machine_.states)) {
    for (const auto& [name, value] : machine_.variables) variables_.push_back(name);
  }

  void check_names(const Place& in) const {
    if (!machine_.start.empty()) in["state"].expect(machine_.start, states_, "state");
    check(in["interactions"], machine_.interactions);
    for (std::size_t i = 0; i < machine_.states.size(); ++i) check(in["states"].at(i), machine_.states[i]);
  }

  bool names_are_sound() const {
    const auto are_known = [&](const Values& values) {
      return std::ranges::all_of(values, [&](const auto& one) { return machine_.variables.contains(one.first); });
    };
    return std::ranges::all_of(machine_.states, [&](const State& state) {
      return std::ranges::all_of(state.transitions, [&](const Transition& one) {
        return machine_.state_named(one.to) && are_known(one.conditions);
      });
    });
  }

 private:
  void check(const Place& in, const std::vector<Interaction>& interactions) const {
    for (std::size_t i = 0; i < interactions.size(); ++i) {
      const Interaction& one = interactions[i];
      const bool is_foot = one.limb == Agent::foot || one.limb == Agent::left_foot || one.limb == Agent::right_foot;
      bool is_found = false;
      for (const SiteSpec& site : object_.sites) {
        if (site.name != one.site && !matches_pattern(one.site, site.name)) continue;
        is_found = true;
        if (site.grip && (site.grip == Grip::foot) != is_foot)
          in.at(i)["limb"].fail(
              fmt::format(R"({} cannot take the grip of the site "{}")", agent_names[index_of(one.limb)], site.name));
      }
      if (!is_found) in.at(i)["site"].expect(one.site, sites_, "site");
    }
  }

  void check(const Place& in, const State& state) const {
    for (const auto& [name, position] : state.positions) {
      in["positions"][name].expect(name, names_of(object_.moving_parts), "moving part");
      if (const MovingPartSpec* const moving = find_named(object_.moving_parts, name);
          moving != nullptr && !moving->part.range.contains(position, 1e-9))
        in["positions"][name].fail(fmt::format(R"(the state "{}" puts "{}" outside its range)", state.name, name));
    }
    for (const auto& [name, value] : state.sets) in["sets"][name].expect(name, variables_, "variable");
    check(in["interactions"], state.interactions);
    for (std::size_t i = 0; i < state.figure.size(); ++i)
      if (state.figure[i].kind != FigureStep::Kind::wait)
        in["figure"].at(i).expect(state.figure[i].site, sites_, "site");
    for (std::size_t i = 0; i < state.transitions.size(); ++i) {
      const Place transition = in["transitions"].at(i);
      transition["to"].expect(state.transitions[i].to, states_, "state");
      for (const auto& [name, value] : state.transitions[i].conditions)
        transition["if"][name].expect(name, variables_, "variable");
    }
  }

  const ObjectSpec& object_;
  const Machine& machine_;
  std::vector<std::string> sites_;
  std::vector<std::string> states_;
  std::vector<std::string> variables_;
};

void check_whole(const Place& in, const ObjectSpec& object) {
  const Smarts& smarts = object.smarts;
  if (smarts.machine.states.size() > state_limit || object.moving_parts.size() > moving_part_limit) {
    in.fail(fmt::format("an object has at most {} states and {} moving parts", state_limit, moving_part_limit));
    return;
  }
  std::map<std::string, std::size_t> depths;
  for (std::size_t i = 0; i < object.moving_parts.size(); ++i) {
    const MovingPartSpec& moving = object.moving_parts[i];
    depths[moving.name] = depths[moving.on] + 1;
    if (depths[moving.name] > deepest_carrying)
      in["moving_parts"].at(i).fail(fmt::format("moving parts are on one another more than {} deep", deepest_carrying));
  }
  const Checker checker(object);
  checker.check_names(in);
  if (const std::optional<Machine::Fault> fault = checker.names_are_sound() ? smarts.machine.fault() : std::nullopt)
    in["states"].at(fault->state).fail(fault->what);
  if (!smarts.machine.states.empty() && object.sites.empty())
    in["states"].fail("an object with states needs a site of its own to be worked at, which may lie on a child");
  for (const Outline& outline : smarts.outlines) {
    const Result<std::vector<Directive>> expanded = expand(outline.task, smarts.kind(), smarts.outlines);
    // One that is only a piece of another may begin after the reach.
    const bool is_a_piece = enum_named<Verb>(verb_names, outline.task).value_or(Verb::play) == Verb::play &&
                            !expanded && expanded.error().what.ends_with(R"(after "reach")");
    if (!expanded && !is_a_piece) in["outlines"][expanded.error().where].fail(expanded.error().what);
  }
}

}  // namespace

void read_smarts(const JsonReader& in, ObjectSpec& object) {
  Smarts& smarts = object.smarts;
  if (in["category"]) smarts.category = read_one_of(in["category"], category_names(), "category");
  if (in["mass"]) smarts.mass = in["mass"].number_in({1e-5, 1e5}, 1);
  if (in["centre_of_mass"]) smarts.centre_of_mass = in["centre_of_mass"].point();
  smarts.friction = in["friction"].number_in({0.01, 2}, smarts.friction);
  if (in["crushes_at"]) smarts.crushes_at = in["crushes_at"].number_in({0.01, 1e6}, 1);
  if (in["moving_parts"]) object.moving_parts = read_named(in["moving_parts"], read_moving_part);
  if (in["outlines"]) smarts.outlines = read_outlines(in["outlines"]);

  Machine& machine = smarts.machine;
  if (in["states"])
    machine.states = read_named(in["states"], [&](const JsonReader& state, std::set<std::string>& taken) {
      return read_state(state, taken, object);
    });
  // Beside a smart object's own states, a variable can only be given another value.
  const bool are_declared = !in["states"] && !machine.states.empty() && static_cast<bool>(in["use"]);
  std::vector<std::string> declared;
  for (const auto& [name, value] : machine.variables) declared.push_back(name);
  for (const auto& [name, value] : read_values(in["variables"])) {
    if (are_declared) Place(in)["variables"][name].expect(name, declared, "variable");
    machine.variables[name] = value;
  }
  if (in["state"]) machine.start = read_name(in["state"]);
  if (in["interactions"]) machine.interactions = read_interactions(in["interactions"]);
  check_whole(Place(in), object);
}

}  // namespace crewfit
