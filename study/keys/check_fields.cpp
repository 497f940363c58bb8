#include "study/keys/check_fields.h"

#include <fmt/format.h>

#include "study/keys/score_fields.h"
#include "study/keys/write_fields.h"

namespace crewfit {
namespace {

using namespace writing;

constexpr std::array<std::string_view, 2> eyes_needed{"either", "both"};
constexpr std::array<std::string_view, 2> turns{"eyes", "head"};

CheckKind read_kind(const JsonReader& in) {
  std::array<std::vector<std::string>, check_kind_names.size()> own_keys{
      {{"limb", "grip", "harness", "stretch", "seeing"},
       {"eyes", "turn", "share", "angle", "distance", "mirror"},
       {},
       {"by", "from", "except", "sweep", "travel"}}};
  for (std::size_t i = index_of(CheckKind::rula); i < own_keys.size(); ++i)
    own_keys[i] = score_keys(static_cast<CheckKind>(i));
  std::optional<std::size_t> kind;
  for (std::size_t i = 0; i < check_kind_names.size(); ++i) {
    if (!in[check_kind_names[i]]) continue;
    if (kind)
      in[check_kind_names[i]].fail(
          R"(a check has one of "reach", "see", "over_nose" and "clear", or one method such as "rula")");
    kind = i;
  }
  std::vector<std::string> keys{"name", "who", "holding", "sitting", "primary"};
  keys.insert(keys.end(), check_kind_names.begin(), check_kind_names.end());
  for (std::size_t i = 0; i < own_keys.size(); ++i)
    if (kind.value_or(i) == i) keys.insert(keys.end(), own_keys[i].begin(), own_keys[i].end());
  for (const char* const key : {"harness", "stretch", "seeing"})
    if (in[key] && kind.value_or(0) != 0) in[key].fail(R"(only a "reach" check has this)");
  in.allow_keys(keys);
  if (!kind) in.fail(R"(a check needs "reach", "see", "over_nose" or "clear", or a method such as "rula")");
  return static_cast<CheckKind>(kind.value_or(0));
}

SightTerms read_sight(const JsonReader& in) {
  SightTerms terms{in["eyes"].choice(eyes_needed, 0) == 1, in["turn"].choice(turns, 1) == 1,
                   in["share"].number_in({0, 100}) / 100, radians(in["angle"].number_in({0, 89}))};
  if (terms.share > 0 && terms.share <= 0.01) in["share"].fail("a share is in per cent");
  if (in["distance"]) terms.distance = read_lengths_range(in["distance"]);
  return terms;
}

ClearanceTerms read_clearance(const JsonReader& in) {
  ClearanceTerms terms{.by = in["by"].length(), .through_travel = in["travel"].boolean(true)};
  const std::string word = in["clear"].text();
  const std::optional<BodyRegion> plural = enum_named<BodyRegion>(body_region_names, word + "s");
  if (word != "helmet") terms.region = plural ? *plural : in["clear"].choice(body_region_names, BodyRegion::head);
  if (!Range{0, 1.5}.contains(terms.by)) in["by"].fail("a clearance is from 0 to 1.5 m; is this in millimetres?");
  terms.sweep = in["sweep"].point();
  if (terms.sweep.norm() > 20) in["sweep"].fail("a sweep is at most 20 m long; is this in millimetres?");
  return terms;
}

void add_sight(Json& out, const SightTerms& terms) {
  if (terms.needs_both_eyes) out.add("eyes", "both");
  if (!terms.head_may_turn) out.add("turn", "eyes");
  if (terms.share > 0) out.add("share", number(100 * terms.share));
  if (terms.angle > 0) out.add("angle", number(degrees(terms.angle)));
  if (terms.distance) out.add("distance", range_json(*terms.distance));
}

void add_clearance(Json& out, const CheckSpec& check) {
  const ClearanceTerms& terms = check.clearance;
  out.add("clear", body_region_names[index_of(terms.region)]);
  if (terms.by != 0) out.add("by", number(terms.by));
  add_references(out, "from", check.only);
  add_references(out, "except", check.but);
  if (!terms.sweep.isZero(0.0)) out.add("sweep", list(terms.sweep));
  if (!terms.through_travel) out.add("travel", false);
}

}  // namespace

CheckSpec read_check(const JsonReader& in) {
  const CheckKind kind = read_kind(in);
  CheckSpec check{.name = in["name"] ? read_name(in["name"]) : "",
                  .who = read_references(in["who"]),
                  .limb = read_choice<LimbId>(in["limb"], limb_names),
                  .grip = read_choice<Grip>(in["grip"], grip_names),
                  .origin = {in.place()},
                  .kind = kind,
                  .sight = read_sight(in),
                  .mirror = read_references(in["mirror"]),
                  .only = read_references(in["from"]),
                  .but = read_references(in["except"])};
  if (in["who"] && check.who.empty()) in["who"].fail("name someone, or leave this out to check everyone");
  const JsonReader subject = in[check_kind_names[index_of(kind)]];
  if (kind == CheckKind::reach && subject.is(Json::Kind::object)) {
    subject.allow_keys({"zone", "sites"});
    check.zone = read_whole_number(subject.required("zone"), {1, 3}, 1);
    check.sites = read_references(subject["sites"]);
  } else if (subject && has_target(kind)) {
    check.reach = read_target(subject);
  }
  if (kind == CheckKind::over_nose) check.sight.angle = radians(subject.number_in({-45, 80}));
  if (kind == CheckKind::clear) check.clearance = read_clearance(in);
  if (is_scored(kind)) read_score(in, check);
  if (in["holding"]) check.holding = read_holding(in["holding"]);
  check.conditions = {read_choice<Harness>(in["harness"], harness_names),
                      read_choice<SittingPosture>(in["sitting"], sitting_names), in["stretch"].boolean(true),
                      in["primary"].boolean()};
  if (in["seeing"]) check.seeing = read_target(in["seeing"]);
  return check;
}

Json check_json(const CheckSpec& check) {
  Json out = Json::object();
  if (!check.name.empty()) out.add("name", check.name);
  if (check.who.size() == 1)
    out.add("who", check.who[0].text);
  else
    add_references(out, "who", check.who);
  if (check.zone > 0) {
    Json zone = Json::object({{"zone", check.zone}});
    add_references(zone, "sites", check.sites);
    out.add("reach", zone);
  } else if (has_target(check.kind)) {
    out.add(check_kind_names[index_of(check.kind)], target_json(check.reach));
  }
  if (check.kind == CheckKind::reach) {
    add_choice(out, "limb", check.limb, limb_names);
    add_choice(out, "grip", check.grip, grip_names);
    add_choice(out, "harness", check.conditions.harness, harness_names);
    if (!check.conditions.may_stretch) out.add("stretch", false);
    if (check.seeing) out.add("seeing", target_json(*check.seeing));
  } else if (check.kind == CheckKind::see) {
    add_sight(out, check.sight);
    add_references(out, "mirror", check.mirror);
  } else if (check.kind == CheckKind::over_nose) {
    out.add("over_nose", number(degrees(check.sight.angle)));
  } else if (is_scored(check.kind)) {
    add_score(out, check);
  } else {
    add_clearance(out, check);
  }
  if (check.holding) out.add("holding", holding_json(*check.holding));
  add_choice(out, "sitting", check.conditions.sitting, sitting_names);
  if (check.conditions.is_primary) out.add("primary", true);
  return out;
}

}  // namespace crewfit
