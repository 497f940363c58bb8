#include "study/keys/score_fields.h"

#include <fmt/format.h>

#include "analysis/scores/comfort.h"
#include "study/keys/write_fields.h"

namespace crewfit {
namespace {

using namespace writing;

constexpr auto work_switches = std::to_array<std::pair<std::string_view, bool Work::*>>(
    {{"shocks", &Work::has_shocks}, {"rapid", &Work::is_rapid}, {"arms_supported", &Work::arms_are_supported}});

struct Limits {
  Range allowed;
  double usual;
};

const Limits& limits_of(CheckKind method) {
  static constexpr std::array<Limits, 10> all{{{{1, 7}, 4},
                                               {{1, 15}, 7},
                                               {{1, 4}, 2},
                                               {{0.1, 10}, 1},
                                               {{100, 20'000}, 3400},
                                               {{1.1, 99.9}, 75},
                                               {{0.1, 28'000}, 60},
                                               {{1.1, 99}, 30},
                                               {{0, 0}, 0},
                                               {{0.01, 86'400}, 10}}};
  return all[index_of(method) - index_of(CheckKind::rula)];
}

PerSide<double> read_load(const JsonReader& in) {
  constexpr Range allowed{0, 200};
  if (!in.is(Json::Kind::array)) return {{in.number_in(allowed) / 2, in.number_in(allowed) / 2}};
  const std::vector<double> each = in.numbers(2);
  if (!allowed.contains(each[0]) || !allowed.contains(each[1])) in.fail("a load is from 0 to 200 kg");
  return {{each[0], each[1]}};
}

ComfortTerms read_comfort(const JsonReader& in) {
  ComfortTerms terms{in["comfort"].choice(comfort_source_names, ComfortSource::dreyfuss)};
  in["ranges"].allow_keys({seated_angle_names.begin(), seated_angle_names.end()});
  for (std::size_t i = 0; i < seated_angle_names.size(); ++i) {
    const JsonReader range = in["ranges"][seated_angle_names[i]];
    if (!range) continue;
    const std::vector<double> ends = range.numbers(2);
    if (ends[0] >= ends[1] || ends[0] < -180 || ends[1] > 180) range.fail("a range is two angles, the lower first");
    terms.own.items[i] = Range{ends[0], ends[1]};
  }
  for (const JsonReader& angle : in["angles"].elements()) {
    terms.angles.push_back(angle.choice(seated_angle_names, SeatedAngle::knee));
    if (!ranges_for(terms)[terms.angles.back()]) angle.fail(R"(this source has no range for it; give one in "ranges")");
  }
  return terms;
}

void add_comfort(Json& out, const ComfortTerms& terms) {
  out.add("comfort", comfort_source_names[index_of(terms.source)]);
  if (!terms.angles.empty())
    out.add("angles",
            Json::array_of(terms.angles, [](SeatedAngle angle) { return seated_angle_names[index_of(angle)]; }));
  Json ranges = Json::object();
  for (std::size_t i = 0; i < seated_angle_names.size(); ++i)
    if (terms.own.items[i]) ranges.add(seated_angle_names[i], range_json(*terms.own.items[i]));
  if (!ranges.items.empty()) out.add("ranges", ranges);
}

}  // namespace

Work read_work(const JsonReader& in) {
  in.allow_keys({"load", "held", "per_minute", "hours", "coupling", "shocks", "rapid", "arms_supported", "thresholds"});
  Work work{.load = read_load(in["load"]),
            .held = in["held"].number_in({0, 43'200}),
            .per_minute = in["per_minute"].number_in({0, 120}),
            .hours = in["hours"].number_in({0.01, 12}, Work{}.hours),
            .coupling = in["coupling"].choice(coupling_names, Work{}.coupling)};
  for (const auto& [key, flag] : work_switches) work.*flag = in[key].boolean();
  if (work.held * work.per_minute > 60 + 1e-9)
    in["held"].fail(fmt::format("this is longer than the {:g} s that each cycle has", 60 / work.per_minute));
  std::vector<std::string> keys;
  keys.reserve(threshold_keys.size());
  for (const auto& [key, angle] : threshold_keys) keys.emplace_back(key);
  in["thresholds"].allow_keys(keys);
  for (const auto& [key, angle] : threshold_keys)
    if (const JsonReader given = in["thresholds"][key])
      work.thresholds.*angle = radians(given.number_in({0, key == "neutral" ? 10.0 : 90.0}));
  return work;
}

Json work_json(const Work& work) {
  const Work usual;
  const auto [left, right] = work.load.items;
  Json out = Json::object();
  if (left + right > 0) out.add("load", left == right ? number(left + right) : list(work.load));
  if (work.held > 0) out.add("held", number(work.held));
  if (work.per_minute > 0) out.add("per_minute", number(work.per_minute));
  if (work.hours != usual.hours) out.add("hours", number(work.hours));
  if (work.coupling != usual.coupling) out.add("coupling", coupling_names[index_of(work.coupling)]);
  for (const auto& [key, flag] : work_switches)
    if (work.*flag) out.add(key, true);
  Json thresholds = Json::object();
  for (const auto& [key, angle] : threshold_keys)
    if (work.thresholds.*angle != usual.thresholds.*angle) thresholds.add(key, number(degrees(work.thresholds.*angle)));
  if (!thresholds.items.empty()) out.add("thresholds", thresholds);
  return out;
}

std::vector<std::string> score_keys(CheckKind method) {
  std::vector<std::string> keys;
  if (method != CheckKind::fatigue) keys.emplace_back("task");
  if (!needs_tasks(method)) keys.insert(keys.end(), {"reaching", "limb", "grip"});
  if (method == CheckKind::comfort) keys.insert(keys.end(), {"angles", "ranges"});
  return keys;
}

void read_score(const JsonReader& in, CheckSpec& check) {
  const JsonReader limit = in[check_kind_names[index_of(check.kind)]];
  ScoreTerms& terms = check.score;
  if (check.kind == CheckKind::comfort)
    terms.comfort = read_comfort(in);
  else
    terms.limit = limit.number_in(limits_of(check.kind).allowed);
  if (check.kind <= CheckKind::owas && terms.limit != std::floor(terms.limit)) limit.fail("a score is a whole number");
  terms.task = in["task"].text();
  terms.reaches = static_cast<bool>(in["reaching"]);
  if (terms.reaches) check.reach = read_target(in["reaching"]);
  if (!terms.reaches && (check.limb || check.grip)) in[check.limb ? "limb" : "grip"].fail(R"(this needs "reaching")");
  if ((in["task"] || needs_tasks(check.kind)) && (terms.reaches || in["holding"]))
    in[terms.reaches ? "reaching" : "holding"].fail("a check is of tasks or of one posture, and not of both");
}

void add_score(Json& out, const CheckSpec& check) {
  if (check.kind == CheckKind::comfort)
    add_comfort(out, check.score.comfort);
  else
    out.add(check_kind_names[index_of(check.kind)], number(check.score.limit));
  add_text(out, "task", check.score.task);
  if (!check.score.reaches) return;
  out.add("reaching", target_json(check.reach));
  add_choice(out, "limb", check.limb, limb_names);
  add_choice(out, "grip", check.grip, grip_names);
}

double usual_limit(CheckKind method) { return limits_of(method).usual; }

}  // namespace crewfit
