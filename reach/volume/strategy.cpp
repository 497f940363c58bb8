#include "reach/volume/strategy.h"

#include <fmt/format.h>

#include "core/io/colour_text.h"

namespace crewfit {

std::string_view shipped_strategies_text();

namespace {

Result<std::vector<Strategy>> read_shipped() {
  const Result<Json> json = parse_json(shipped_strategies_text(), "strategies.json");
  if (!json) return json.error();
  std::optional<Error> error;
  std::vector<Strategy> all;
  for (const JsonReader& entry : JsonReader(*json, error).elements()) all.push_back(read_strategy(entry, all));
  if (error) return *error;
  return all;
}

}  // namespace

const std::vector<Strategy>& shipped_strategies() {
  static const std::vector<Strategy> shipped = *read_shipped();
  return shipped;
}

Strategy read_strategy(const JsonReader& in, std::span<const Strategy> known) {
  in.allow_keys({"name", "extends", "cost", "seated", "start", "posture", "moves", "crouch", "colour"});
  const std::string base = in["extends"].text();
  const auto found = std::ranges::find(known, base, &Strategy::name);
  if (in["extends"] && found == known.end()) {
    std::vector<std::string> names(known.size());
    std::ranges::transform(known, names.begin(), &Strategy::name);
    in["extends"].fail(fmt::format("there is no earlier strategy \"{}\"{}", base, suggestion(base, names)));
  }
  Strategy strategy = found == known.end() ? Strategy{} : *found;
  strategy.name = in.required("name").text();
  if (strategy.name.empty() || std::ranges::count(known, strategy.name, &Strategy::name) > 0)
    in["name"].fail("a strategy needs a name that no other has");
  strategy.extends = base;
  strategy.cost = in["cost"].number_in({0, 1e6}, strategy.cost + (in["extends"] ? 0.5 : 0.0));
  if (in["seated"] && strategy.is_seated && strategy.is_seated != in["seated"].boolean())
    in["seated"].fail("this must be as in the strategy that it extends");
  if (in["seated"]) strategy.is_seated = in["seated"].boolean();
  if (in["start"] && in["posture"]) in["start"].fail(R"(give either a "start" or a "posture")");
  if (in["start"] || in["posture"]) {
    strategy.start = in["start"].choice(start_names, Start::usual);
    strategy.posture = in["posture"].text();
  }
  if (strategy.start != Start::usual && strategy.is_seated.value_or(false))
    in["start"].fail("this is for someone standing");
  if (strategy.start != Start::usual) strategy.is_seated = false;
  for (const JsonReader& part : in["moves"].elements())
    strategy.moves[index_of(part.choice(mobile_names, MobilePart::shoulders))] = true;
  strategy.crouch = in["crouch"].number_in({strategy.crouch, 0.6}, strategy.crouch);
  if (in["colour"]) strategy.colour = read_colour(in["colour"]);
  return strategy;
}

std::vector<Strategy> lineage_of(std::span<const Strategy> known, std::string name) {
  std::vector<Strategy> lineage;
  for (auto found = std::ranges::find(known, name, &Strategy::name); found != known.end();
       found = std::ranges::find(known, name, &Strategy::name))
    name = lineage.emplace_back(*found).extends;
  return lineage;
}

}  // namespace crewfit
