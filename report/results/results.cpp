#include "report/results/results.h"

#include "report/results/volume_output.h"

#include "core/io/json.h"
#include "report/results/score_results.h"
#include "report/wording/alterations.h"
#include "report/wording/warning_text.h"

namespace crewfit {
namespace {

Json check_json(const StudyRun& run, const Check& check, const CheckResult& result) {
  const World& world = run.world();
  Json out = Json::object({{"name", check.name},
                           {"who", world.crew[check.member].name},
                           {"status", verdict_names[index_of(result.verdict)]},
                           {"margin", margin_json(check, result)}});
  if (result.verdict != Verdict::pass) out.add("cause", cause_names[index_of(result.cause)]);
  if (result.verdict == Verdict::pass) out.add("marginal", result.is_marginal());
  if (result.clearance) out.add("clearance", stated_length(*result.clearance));
  if (result.cause == Cause::blocked) {
    out.add("part", world.name_of(result.blocking_part));
    out.add("region", region_of(result.blocked_bone));
  }
  if (result.reading && !result.reading->lifts.empty())
    out.add("lifts", Json::array_of(result.reading->lifts, [&](const Lift& lift) { return lift_json(world, lift); }));
  if (result.ground_stance) out.add("stance", ground_stance_names[index_of(*result.ground_stance)]);
  if (result.has_lost_sight()) out.add("lost_sight", true);
  if (result.lost_hold) out.add("lost_hold", limb_names[index_of(*result.lost_hold)]);
  if (!result.travel.empty()) {
    Json travel = Json::object();
    for (const auto& [mover, position] : result.travel) {
      const Mover& moving = world.layout->movers[mover];
      travel.add(moving.name, stated_length(moving.part->is_hinge ? degrees(position) : position));
    }
    out.add("worst_at", travel);
  }
  out.add("target", Json::array_of(result.target, stated_length));
  if (check.kind != &reach_kind) {
    out.add("kind", check.kind->key);
    if (result.verdict == Verdict::pass && result.blocking_part != no_part)
      out.add("part", world.name_of(result.blocking_part));
  }
  if (check.kind->add_results != nullptr) check.kind->add_results(out, world, check, result);
  return out;
}

void add_cause(Json& out, const World& world, const PlanFailure& failure) {
  out.add("cause", failure_cause_names[index_of(failure.cause)]);
  if (failure.part != no_part) out.add("part", world.name_of(failure.part));
  if (failure.bone) out.add("region", region_of(*failure.bone));
  if (failure.shortfall > 0) out.add("shortfall", stated_length(failure.shortfall));
}

Json posture_json(const StudyRun& run, std::size_t member) {
  const World& world = run.world();
  const Figure& figure = run.assessment.frame.figures[member];
  const auto overlap_json = [&](const Overlap& overlap) {
    return Json::object({{"region", overlap.region},
                         {"part", world.name_of(overlap.part)},
                         {"depth", stated_length(overlap.depth)},
                         {"too_deep", overlap.excess() > 0}});
  };
  Json out =
      Json::object({{"who", world.crew[member].name},
                    {"fits", run.assessment.fits[member].fits()},
                    {"supported", run.assessment.fits[member].is_supported},
                    {"seat_position", figure.seat ? Json::array_of(figure.seat_position, stated_length) : Json()},
                    {"overlaps", Json::array_of(run.assessment.overlaps[member], overlap_json)}});
  if (!figure.seat) out.add("stance", ground_stance_names[index_of(figure.ground_stance)]);
  const BodyFit& fit = run.assessment.fits[member];
  if (fit.eye_miss) out.add("eye_point_miss", stated_length(fit.eye_miss->norm()));
  if (fit.lost_hold) {
    out.add("lost_hold", limb_names[index_of(fit.lost_hold->limb)]);
    add_cause(out, world, fit.lost_hold->why);
  }
  Json adjustments = Json::object();
  for (const Adjuster& adjuster : world.layout->adjusters)
    if (adjuster.seat == world.crew[member].seat)
      adjustments.add(adjuster.name, stated_length(figure.adjustments[adjuster.slot]));
  if (!adjustments.items.empty()) out.add("adjustments", adjustments);
  if (world.crew[member].is_posed())
    out.add("posed_overlaps", Json::array_of(run.assessment.posed_overlaps[member], overlap_json));
  add_scores(out, run, member);
  return out;
}

void add_reasoning(Json& out, const World& world, const Task& task, const Reasoning& reasoning) {
  const auto text_or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  const std::vector<LimbId>& limbs = reasoning.limbs;
  out.add("object", world.layout->objects[task.object].name);
  Json hand;
  if (const auto hands = std::ranges::count_if(limbs, is_arm); hands > 0)
    hand = hands == 2 ? "both_hands" : limb_names[index_of(*std::ranges::find_if(limbs, is_arm))];
  out.add("hand", hand);
  if (std::ranges::any_of(limbs, std::not_fn(is_arm)))
    out.add("foot", limb_names[index_of(*std::ranges::find_if_not(limbs, is_arm))]);
  out.add("site", text_or_null(reasoning.site));
  out.add("grasp", text_or_null(reasoning.grasp));
  if (!reasoning.first_grasp.empty()) out.add("first_grasp", reasoning.first_grasp);
  if (reasoning.is_stable) out.add("stable", *reasoning.is_stable);
  if (reasoning.is_stable) out.add("squeeze", rounded(reasoning.squeeze, 1));
  if (!reasoning.state.empty()) out.add("state", reasoning.state);
  out.add("reasons", Json::array_of(reasoning.reasons, std::identity{}));
  out.add("discrepancies", Json::array_of(reasoning.discrepancies, [&](const Discrepancy& discrepancy) {
            Json entry = Json::object({{"way", discrepancy.way}});
            add_cause(entry, world, discrepancy.failure);
            if (discrepancy.needed > 0) entry.add("needed", stated_length(discrepancy.needed));
            if (discrepancy.needed > 0) entry.add("available", stated_length(discrepancy.available));
            return entry;
          }));
}

Json task_json(const StudyRun& run, std::size_t member, std::size_t index) {
  const World& world = run.world();
  const Task& task = world.crew[member].tasks[index];
  const auto& [start, end, failure] = run.timeline.rows[member].outcomes[index];
  Json out = Json::object({{"who", world.crew[member].name},
                           {"do", verb_names[index_of(task.verb)]},
                           {"status", failure ? "failed" : "done"},
                           {"start", rounded(start, 6)},
                           {"end", rounded(end, 6)}});
  if (!task.name.empty()) out.add("name", task.name);
  if (failure) add_cause(out, world, *failure);
  add_time_use(out, run.appraisals[member].tasks[index]);
  if (const auto& all = run.timeline.rows[member].strategies; all.contains(index)) out.add("strategy", all.at(index));
  if (const auto& all = run.timeline.rows[member].reasonings; all.contains(index))
    add_reasoning(out, world, task, all.at(index));
  if (const auto& all = run.timeline.rows[member].plays; all.contains(index)) {
    const PlaybackResult& played = all.at(index);
    out.add("changes", alterations_json(played.alterations, played.start));
    if (played.seat) out.add("seat", world.layout->seats[*played.seat].name);
    if (const auto& markers = task.playback.performance->source().markers; !markers.empty())
      out.add("markers", residuals_json(markers));
  }
  return out;
}

Json measures_json(const StudyRun& run) {
  Json list = Json::array();
  for (std::size_t i = 0; i < run.measured.size(); ++i) {
    const std::optional<Segment>& line = run.measured[i];
    list.items.push_back(
        Json::object({{"name", run.compiled.measures[i].name},
                      {"distance", line ? Json(stated_length((line->to - line->from).norm())) : Json()},
                      {"from", line ? Json::array_of(line->from, stated_length) : Json()},
                      {"to", line ? Json::array_of(line->to, stated_length) : Json()}}));
  }
  return list;
}

}  // namespace

double stated_length(double metres) { return rounded(metres, 4); }

double stated_margin(const CheckKind* kind, double margin) {
  return kind->unit == MarginUnit::angle ? rounded(degrees(margin), 2) : stated_length(margin);
}

std::string format_results(const StudyRun& run, const Volumes& volumes) {
  Json checks = Json::array();
  for (std::size_t i = 0; i < run.compiled.checks.size(); ++i)
    checks.items.push_back(check_json(run, run.compiled.checks[i], run.assessment.results[i]));
  Json tasks = Json::array();
  for (std::size_t member = 0; member < run.world().crew.size(); ++member)
    for (std::size_t i = 0; i < run.world().crew[member].tasks.size(); ++i)
      tasks.items.push_back(task_json(run, member, i));
  Json postures = Json::array();
  for (std::size_t i = 0; i < run.world().crew.size(); ++i) postures.items.push_back(posture_json(run, i));
  Json out = Json::object({{"checks", checks},
                           {"tasks", tasks},
                           {"postures", postures},
                           {"measures", measures_json(run)},
                           {"warnings", Json::array_of(run.compiled.warnings, warning_text)}});
  if (!volumes.empty())
    out.add("volumes",
            Json::array_of(volumes, [&](const auto& volume) { return volume_result_json(run.world(), *volume); }));
  return format_json(out);
}

Json margin_json(const Check& check, const CheckResult& result) {
  return result.verdict == Verdict::unsolved || !result.has_margin ? Json() : stated_margin(check.kind, result.margin);
}

}  // namespace crewfit
