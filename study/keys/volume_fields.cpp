#include "study/keys/volume_fields.h"

#include "core/io/colour_text.h"
#include "study/keys/write_fields.h"

namespace crewfit {
namespace {

constexpr std::size_t strategy_limit = 100;

Crowd read_crowd(const JsonReader& in) {
  in.allow_keys({"sample", "share", "seed", "sex"});
  return {read_whole_number(in["sample"], {1, 1e5}, 100), in["share"].number_in({0.1, 100}, 95) / 100,
          read_whole_number(in["seed"], {0, 1e15}, 1), read_choice<Sex>(in["sex"], sex_names)};
}

ReachTerms read_terms(const JsonReader& in) {
  ReachTerms terms{.limb = in["limb"].choice(volume_limb_names, VolumeLimb::right_hand),
                   .grip = in["grip"].choice(std::span(grip_names).first(3), Grip::fingertip),
                   .load = in["load"].number_in({0, 200}),
                   .seconds = in["seconds"].number_in({0, 36'000}),
                   .apart = in["apart"].length(ReachTerms{}.apart),
                   .with_obstacles = in["obstacles"].boolean(true),
                   .is_quick = in["quick"].boolean()};
  if (in["direction"]) terms.direction = read_direction(in["direction"]);
  if (!Range{0.1, 2}.contains(terms.apart)) in["apart"].fail("hands are from 0.1 to 2 m apart");
  return terms;
}

void add_terms(Json& out, const ReachTerms& terms) {
  out.add("limb", volume_limb_names[index_of(terms.limb)]);
  if (terms.grip != Grip::fingertip) out.add("grip", grip_names[index_of(terms.grip)]);
  if (terms.direction) out.add("direction", writing::list(*terms.direction));
  if (terms.load != 0) out.add("load", writing::number(terms.load));
  if (terms.seconds != 0) out.add("seconds", writing::number(terms.seconds));
  if (terms.apart != ReachTerms{}.apart) out.add("apart", writing::number(terms.apart));
  if (!terms.with_obstacles) out.add("obstacles", false);
  if (terms.is_quick) out.add("quick", true);
}

}  // namespace

std::vector<Strategy> read_strategies(const JsonReader& in) {
  std::vector<Strategy> all = shipped_strategies();
  if (in.elements().size() > strategy_limit) in.fail("a study has at most 100 strategies");
  for (const JsonReader& entry : in.elements()) {
    read_name(entry.required("name"));
    if (in.elements().size() <= strategy_limit) all.push_back(read_strategy(entry, all));
  }
  return {all.begin() + std::ssize(shipped_strategies()), all.end()};
}

VolumeSpec read_volume(const JsonReader& in, std::set<std::string>& taken_names) {
  VolumeSpec volume{.name = read_new_name(in, taken_names), .origin = {in.place()}};
  std::vector<std::string> keys{"name", "depth", "box", "colour", "on", "spacing"};
  for (std::size_t i = 0; i < combination_names.size() && !volume.combination; ++i) {
    const JsonReader operands = in[combination_names[i]];
    if (!operands) continue;
    volume.combination = static_cast<Combination>(i);
    volume.operands = read_references(operands);
    if (volume.operands.size() < 2) operands.fail("name two volumes or more");
    keys.emplace_back(combination_names[i]);
  }
  if (!volume.combination) {
    keys.insert(keys.end(), {"who", "strategy", "limb", "grip", "direction", "load", "seconds", "apart", "obstacles",
                             "quick", "people"});
    keys.insert(keys.end(), combination_names.begin(), combination_names.end());
  }
  in.allow_keys(keys);
  if (!volume.combination) volume.who = read_reference(in.required("who"));
  if (in["strategy"]) volume.strategy = read_reference(in["strategy"]);
  volume.terms = read_terms(in);
  if (in["depth"]) volume.depth = static_cast<int>(read_whole_number(in["depth"], {0, 20}, 0));
  if (in["box"]) {
    in["box"].allow_keys({"from", "to"});
    const Box box = Box(in["box"].required("from").point()).extend(in["box"].required("to").point());
    if (box.sizes().minCoeff() < 0.001) in["box"].fail("a box is at least 1 mm each way");
    volume.box = {box.min(), box.max()};
  }
  if (in["colour"]) volume.colour = read_colour(in["colour"]);
  if (in["people"]) volume.crowd = read_crowd(in["people"]);
  volume.on = read_references(in["on"]);
  volume.spacing = in["spacing"].length(usual_spacing);
  if (!Range{0.01, 0.5}.contains(volume.spacing)) in["spacing"].fail("places are from 0.01 to 0.5 m apart");
  return volume;
}

Json strategy_json(const Strategy& strategy) {
  Json out = Json::object({{"name", strategy.name}});
  writing::add_text(out, "extends", strategy.extends);
  out.add("cost", writing::number(strategy.cost));
  if (strategy.is_seated) out.add("seated", *strategy.is_seated);
  if (strategy.posture.empty()) out.add("start", start_names[index_of(strategy.start)]);
  writing::add_text(out, "posture", strategy.posture);
  Json moves = Json::array();
  for (std::size_t i = 0; i < mobile_names.size(); ++i)
    if (strategy.moves[i]) moves.items.emplace_back(mobile_names[i]);
  out.add("moves", moves);
  out.add("crouch", writing::number(strategy.crouch));
  if (strategy.colour != Strategy{}.colour) out.add("colour", colour_text(strategy.colour));
  return out;
}

Json volume_json(const VolumeSpec& volume) {
  Json out = Json::object({{"name", volume.name}});
  if (volume.combination) {
    writing::add_references(out, combination_names[index_of(*volume.combination)], volume.operands);
  } else {
    out.add("who", volume.who.text);
    writing::add_text(out, "strategy", volume.strategy.text);
    add_terms(out, volume.terms);
  }
  if (const std::optional<Crowd>& crowd = volume.crowd) {
    Json people = Json::object({{"sample", crowd->count},
                                {"share", writing::number(100 * crowd->share)},
                                {"seed", static_cast<double>(crowd->seed)}});
    writing::add_choice(people, "sex", crowd->sex, sex_names);
    out.add("people", people);
  }
  if (volume.depth) out.add("depth", *volume.depth);
  if (volume.box)
    out.add("box", Json::object({{"from", writing::list((*volume.box)[0])}, {"to", writing::list((*volume.box)[1])}}));
  if (volume.colour) out.add("colour", colour_text(*volume.colour));
  writing::add_references(out, "on", volume.on);
  if (volume.spacing != usual_spacing) out.add("spacing", writing::number(volume.spacing));
  return out;
}

std::vector<Strategy> strategies_of(const Study& study) {
  std::vector<Strategy> all = shipped_strategies();
  all.insert(all.end(), study.strategies.begin(), study.strategies.end());
  return all;
}

}  // namespace crewfit
