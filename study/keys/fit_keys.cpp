#include "study/keys/declarations.h"

namespace crewfit {
namespace {

void target_share_key(Keys& keys, std::string_view name, std::string_view label, std::optional<double>& share) {
  // A target of 0.95 per cent would pass nearly any design.
  keys.expect(!keys.given(name) || keys.in()[name].number() > 1, name, "a target is in per cent, such as 95");
  keys[name].label(label).means("The per cent who must pass").share(share, {1, 100});
}

void filter_keys(Keys& keys, std::vector<FitSpec::Filter>& filters) {
  const auto declare = [&](std::size_t dimension, Slot<Range> range) {
    keys[dimension_names[dimension]].always().span(range);
    keys.expect(is_weight(dimension) || range.get() == nullptr || range.get()->high <= 10, dimension_names[dimension],
                "are these millimetres? Lengths are in metres");
  };
  // They keep the order that the user gave them.
  for (const JsonReader& member : keys.reads() ? keys.in().members() : std::vector<JsonReader>{})
    if (const auto dimension = enum_named<std::size_t>(dimension_names, member.key())) filters.push_back({*dimension});
  for (FitSpec::Filter& filter : filters) declare(filter.dimension, filter.range);
  for (std::size_t i = 0; i < dimension_count; ++i)
    if (std::optional<Range> unused; std::ranges::count(filters, i, &FitSpec::Filter::dimension) == 0)
      declare(i, unused);
}

void way_keys(Keys& keys, ChangeSpec& change) {
  keys["on"].means("The parts over whose surface it may go").references(change.on);
  keys["off"].means("The parts from whose surface it may stand out").references(change.off);
  if (keys.kept_when(change.on.empty() && change.off.empty())) keys["along"].always().direction(change.along);
  if (keys.when(!change.on.empty())) keys["spacing"].length(change.spacing, {0, 0.5});
  keys.expect(std::ranges::count(std::array{!change.on.empty(), !change.off.empty(), keys.given("along")}, true) == 1,
              "move", R"(give one of "along", "on" and "off")");
}

void change_keys(Keys& keys, ChangeSpec& change) {
  keys["name"].required().new_name(change.name);
  const bool is_of_a_seat = keys.reads() ? keys.given("travel") : change.move.empty();
  if (keys.when(is_of_a_seat || keys.reads())) keys["travel"].means("A seat").reference(change.seat);
  if (keys.when(is_of_a_seat)) keys["end"].required().choice(change.end, travel_end_names);
  if (keys.when(!is_of_a_seat)) {
    keys["move"].required().means("A site or parts").references(change.move);
    keys.expect(!change.move.empty(), "move", "name what may be moved");
    way_keys(keys, change);
  }
  keys["by"].required().custom(
      change.range, [] { return schema::either({schema::defined("length"), schema::defined("span")}); },
      [](const JsonReader& in) {
        return in.is(Json::Kind::array) ? read_span(in) : Range{std::min(in.length(), 0.0), std::max(in.length(), 0.0)};
      },
      span_json);
  keys["cost"].number(change.cost, {0.001, 1000});
  keys.expect(change.range.contains(0), "by", "this must hold 0, which is the design as it stands");
  keys.expect(change.range.width() <= 2, "by", "a change spans at most 2 m; is this in millimetres?");
  keys.expect(!is_of_a_seat || change.range.low >= 0, "by", "travel can only be added");
  keys.expect((change.on.empty() && change.off.empty()) || change.range.low >= 0, "by",
              "give only the furthest that it may go");
}

}  // namespace

void fit_target_key(Keys& keys, FitTarget& target) {
  if (keys.is("target", Json::Kind::object, true))
    keys["target"].record([&](Keys& each) {
      target_share_key(each, "women", "Target, women", target[0]);
      target_share_key(each, "men", "Target, men", target[1]);
    });
  if (keys.is_not("target", Json::Kind::object, true)) {
    target_share_key(keys, "target", "", target[0]);
    target[1] = target[0];
  }
}

void fit_keys(Keys& keys, FitSpec& fit) {
  keys["who"].means("Whose place they take").reference(fit.who);
  keys["surveys"].label("Surveys").references(fit.surveys);
  keys["sample"].means("Synthetic people instead").whole(fit.sample, {0, 500'000});
  keys["seed"].label("Seed").whole(fit.seed, {0, 1e15});
  keys["sex"].label("Sex", "both").choice(fit.sex, sex_names);
  keys["women"].label("Women").means("Their per cent").share(fit.women, {0, 100});
  keys["filters"].record(fit.filters, filter_keys);
  fit_target_key(keys, fit.target);
  keys["changes"].means("What a fix may do").at_most(64, "there are at most 64 changes").list(fit.changes, change_keys);
  keys.expect(!keys.given("surveys") || !keys.given("sample"), "sample", R"(give "surveys" or a "sample", not both)");
}

}  // namespace crewfit
