#include "reach/volume/strategy.h"

#include <fmt/format.h>

#include "core/io/colour_text.h"
#include "core/io/keys.h"

namespace crewfit {

std::string_view shipped_strategies_text();

namespace {

Result<std::vector<Strategy>> read_shipped() {
  const Result<Json> json = parse_json(shipped_strategies_text(), "strategies.json");
  if (!json) return json.error();
  std::optional<Error> error;
  std::vector<Strategy> all;
  for (const JsonReader& entry : JsonReader(*json, error).elements()) {
    Strategy strategy;
    Keys::read(entry, [&](Keys& keys) { strategy_keys(keys, strategy, all); });
    all.push_back(strategy);
  }
  if (error) return *error;
  return all;
}

/// Starts the strategy from the one that it extends.
void inherit(const Keys& keys, Strategy& strategy, std::span<const Strategy> known) {
  const auto base = std::ranges::find(known, strategy.extends, &Strategy::name);
  if (base == known.end()) {
    std::vector<std::string> names(known.size());
    std::ranges::transform(known, names.begin(), &Strategy::name);
    keys.expect(
        false, "extends",
        fmt::format("there is no earlier strategy \"{}\"{}", strategy.extends, suggestion(strategy.extends, names)));
    return;
  }
  const std::string name = strategy.name;
  strategy = *base;
  strategy.name = name;
  strategy.extends = base->name;
  strategy.cost += 0.5;
}

}  // namespace

const std::vector<Strategy>& shipped_strategies() {
  static const std::vector<Strategy> shipped = *read_shipped();
  return shipped;
}

void strategy_keys(Keys& keys, Strategy& strategy, std::span<const Strategy> known) {
  using Moves = decltype(strategy.moves);
  keys["name"].required().name(strategy.name);
  keys.expect(std::ranges::count(known, strategy.name, &Strategy::name) == 0, "name",
              "a strategy needs a name that no other has");
  keys["extends"].text(strategy.extends);
  if (keys.given("extends")) inherit(keys, strategy, known);
  const Strategy base = strategy;
  keys["cost"].always().means("The cheapest is chosen").number(strategy.cost, {0, 1e6});
  keys["seated"].flag(strategy.is_seated);
  keys.expect(!base.is_seated || base.is_seated == strategy.is_seated, "seated",
              "this must be as in the strategy that it extends");
  keys.expect(!keys.given("start") || !keys.given("posture"), "start", R"(give either a "start" or a "posture")");
  if (keys.given("start")) strategy.posture.clear();
  if (keys.given("posture")) strategy.start = Start::usual;
  if (keys.kept_when(strategy.posture.empty())) keys["start"].always().choice(strategy.start, start_names);
  keys["posture"].means("A saved posture to start from").text(strategy.posture);
  keys.expect(strategy.start == Start::usual || !strategy.is_seated.value_or(false), "start",
              "this is for someone standing");
  if (keys.reads() && strategy.start != Start::usual) strategy.is_seated = false;
  keys["moves"].always().custom(
      strategy.moves, [] { return schema::list(schema::choice(mobile_names)); },
      [&](const JsonReader& in) {
        Moves moves = base.moves;
        for (const JsonReader& part : in.elements()) moves[part.choice(mobile_names, std::size_t{0})] = true;
        return moves;
      },
      [](const Moves& moves) {
        Json names = Json::array();
        for (std::size_t i = 0; i < moves.size(); ++i)
          if (moves[i]) names.items.emplace_back(mobile_names[i]);
        return names;
      });
  keys["crouch"].always().means("A share of stature").number(strategy.crouch, {base.crouch, 0.6});
  keys["colour"].custom(strategy.colour, colour_schema, read_colour, colour_text);
}

std::vector<Strategy> lineage_of(std::span<const Strategy> known, std::string name) {
  std::vector<Strategy> lineage;
  for (auto found = std::ranges::find(known, name, &Strategy::name); found != known.end();
       found = std::ranges::find(known, name, &Strategy::name))
    name = lineage.emplace_back(*found).extends;
  return lineage;
}

}  // namespace crewfit
