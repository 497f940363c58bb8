#include "report/results/score_results.h"

#include <fmt/format.h>

#include <ranges>

#include "core/io/table.h"
#include "report/wording/score_wording.h"

namespace crewfit {
namespace {

Json figure(const std::optional<double>& value) { return value ? Json(rounded(*value, 2)) : Json(); }

Json sheet_json(const Worksheet& sheet, const std::bitset<scored_part_names.size()>& known, bool has_twist) {
  Json out = Json::object({{"score", sheet.score()}, {"arm", sheet.arm.score()}, {"body", sheet.body.score()}});
  for (std::size_t i = 0; i < scored_part_names.size(); ++i)
    if (has_twist || i != index_of(ScoredPart::wrist_twist))
      out.add(scored_part_names[i], Json::object({{"score", sheet.parts.items[i].score},
                                                  {"angle", rounded(degrees(sheet.parts.items[i].angle), 1)},
                                                  {"inferred", !known[i]}}));
  return out;
}

Json worst_json(ScoreMethod method, const Moment& moment, const Situation& situation, const Work& work) {
  const Scores scores = score(situation, work);
  Json out = Json::object({{"time", rounded(moment.time, 3)}});
  for (const Side side : both_sides)
    if (method <= ScoreMethod::reba)
      out.add(side_names[index_of(side)], sheet_json((method == ScoreMethod::rula ? scores.rula : scores.reba)[side],
                                                     situation.known[side], method == ScoreMethod::rula));
  const Owas& owas = scores.owas;
  if (method == ScoreMethod::owas) out.add("code", fmt::format("{}{}{}{}", owas.back, owas.arms, owas.legs, owas.load));
  for (std::size_t i = 0; method == ScoreMethod::strength && i < loaded_joint_names.size(); ++i)
    if (const JointEffort& joint = scores.efforts.items[i]; !joint.exertion.empty())
      out.add(loaded_joint_names[i], Json::object({{"moment", rounded(joint.demand, 2)},
                                                   {"strength", rounded(joint.strength, 1)},
                                                   {"capable", rounded(100 * joint.capable(), 1)}}));
  return out;
}

Json exposure_json(const Exposure& exposure) {
  Json out = Json::object();
  for (const ScoreMethod method : {ScoreMethod::rula, ScoreMethod::reba, ScoreMethod::owas}) {
    Json parts = Json::object();
    for (std::size_t row = 0; row < exposure_rows.size(); ++row)
      if (exposure_rows[row].method == method)
        parts.add(exposure_rows[row].part,
                  Json::array_of(std::views::iota(1, exposure_rows[row].bands + 1),
                                 [&](int band) { return rounded(100 * exposure.share(row, band), 2); }));
    out.add(method_names[index_of(method)], parts);
  }
  return out;
}

}  // namespace

Json lift_json(const World& world, const Lift& lift) {
  Json out = Json::object();
  if (lift.object) out.add("object", world.layout->objects[*lift.object].name);
  if (lift.time.high > 0) {
    out.add("start", rounded(lift.time.low, 3));
    out.add("end", rounded(lift.time.high, 3));
  }
  out.add("load", rounded(lift.kilograms, 3));
  if (!lift.out_of_scope.empty()) {
    out.add("out_of_scope", lift.out_of_scope);
    return out;
  }
  for (std::size_t end = 0; end < 2; ++end) {
    const Multipliers& by = lift.multipliers[end];
    const std::array factors{by.horizontal, by.vertical, by.distance, by.asymmetry, by.frequency, by.coupling};
    out.add(end == 0 ? "origin" : "destination",
            Json::object({{"horizontal", rounded(lift.ends[end].horizontal, 4)},
                          {"vertical", rounded(lift.ends[end].vertical, 4)},
                          {"asymmetry", rounded(degrees(lift.ends[end].asymmetry), 1)},
                          {"multipliers", Json::array_of(factors, [](double factor) { return rounded(factor, 3); })},
                          {"weight_limit", rounded(by.limit(), 2)},
                          {"index", rounded(lift.index_at(end), 2)}}));
  }
  return out;
}

void add_time_use(Json& out, const TimeUse& use) {
  out.add("walking", rounded(use.walking, 3));
  out.add("idle", rounded(use.idle, 3));
  out.add("walked", rounded(use.walked, 3));
  out.add("hand_travel", Json::array_of(use.hand_travel, [](double metres) { return rounded(metres, 3); }));
}

void add_scores(Json& out, const StudyRun& run, std::size_t member) {
  const Appraisal& appraisal = run.appraisals[member];
  const Observer observer(run.world(), run.timeline, member);
  Json worst = Json::object();
  for (const ScoreMethod method : all_methods) {
    const std::string_view name = method_names[index_of(method)];
    out.add(name, figure(appraisal.value(method)));
    if (const Moment* const moment = appraisal.worst(method))
      worst.add(name, worst_json(method, *moment, observer.at(moment->time), run.world().crew[member].work));
  }
  if (!appraisal.tasks.empty()) add_time_use(out, appraisal.whole);
  out.add("worst", worst);
  if (appraisal.exposure.seconds() > 0) out.add("exposure", exposure_json(appraisal.exposure));
  if (!appraisal.lifts.empty())
    out.add("lifts", Json::array_of(appraisal.lifts, [&](const Lift& lift) { return lift_json(run.world(), lift); }));
}

std::string format_score_table(const StudyRun& run) {
  std::string text = "time,figure";
  for (const ScoreMethod method : instant_methods) text += fmt::format(",{}", method_names[index_of(method)]);
  for (std::size_t member = 0; member < run.appraisals.size(); ++member)
    for (const Moment& moment : run.appraisals[member].moments) {
      text += fmt::format("\n{},{}", rounded(moment.time, 4), csv_cell(run.world().crew[member].name));
      for (const std::optional<float>& value : moment.values)
        text += value ? fmt::format(",{}", rounded(*value, 2)) : ",";
    }
  return text + "\n";
}

std::string format_angle_table(const StudyRun& run) {
  std::string text = fmt::format("time,figure,{}", fmt::join(logged_angle_names, ","));
  for (std::size_t member = 0; member < run.appraisals.size(); ++member)
    for (const Moment& moment : run.appraisals[member].moments) {
      text += fmt::format("\n{},{}", rounded(moment.time, 4), csv_cell(run.world().crew[member].name));
      for (const float angle : moment.angles) text += std::isnan(angle) ? "," : fmt::format(",{}", rounded(angle, 1));
    }
  return text + "\n";
}

}  // namespace crewfit
