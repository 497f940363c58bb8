#include "study/output/results.h"

#include "core/io/json.h"

namespace crewfit {
namespace {

double length(double metres) { return rounded(metres, 4); }

Json check_json(const StudyRun& run, const ReachCheck& check, const CheckResult& result) {
  const World& world = run.world();
  Json out = Json::object({{"name", check.name},
                           {"who", world.crew[check.member].name},
                           {"status", verdict_names[index_of(result.verdict)]},
                           {"margin", result.verdict == Verdict::unsolved ? Json() : Json(length(result.margin))}});
  if (result.verdict != Verdict::pass) out.add("cause", cause_names[index_of(result.cause)]);
  if (result.cause == Cause::blocked) {
    out.add("part", world.name_of(result.blocking_part));
    out.add("region", region_of(result.blocked_bone));
  }
  out.add("limb", limb_names[index_of(check.limb)]);
  out.add("grip", grip_names[index_of(check.grip)]);
  out.add("target", Json::array_of(result.target, length));
  const Vec3 unshifted = result.target - control_shift(world, run.assessment.frame, check.target, check.member);
  out.add("may_touch", Json::array_of(parts_worked(check.target, unshifted, check.grip, world.layout->scene),
                                      [&](PartId part) { return world.name_of(part); }));
  return out;
}

Json posture_json(const StudyRun& run, std::size_t member) {
  const World& world = run.world();
  const Figure& figure = run.assessment.frame.figures[member];
  const auto overlap_json = [&](const Overlap& overlap) {
    return Json::object(
        {{"region", overlap.region}, {"part", world.name_of(overlap.part)}, {"depth", length(overlap.depth)}});
  };
  Json out = Json::object({{"who", world.crew[member].name},
                           {"seat_position", figure.seat ? Json::array_of(figure.seat_position, length) : Json()},
                           {"overlaps", Json::array_of(run.assessment.overlaps[member], overlap_json)}});
  if (world.crew[member].is_posed())
    out.add("posed_overlaps", Json::array_of(run.assessment.posed_overlaps[member], overlap_json));
  return out;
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
  if (!failure) return out;
  out.add("cause", trouble_names[index_of(failure->trouble)]);
  if (failure->part != no_part) out.add("part", world.name_of(failure->part));
  if (failure->bone) out.add("region", region_of(*failure->bone));
  if (failure->shortfall > 0) out.add("shortfall", length(failure->shortfall));
  return out;
}

Json measures_json(const StudyRun& run) {
  Json list = Json::array();
  for (std::size_t i = 0; i < run.measured.size(); ++i) {
    const std::optional<Segment>& line = run.measured[i];
    list.items.push_back(Json::object({{"name", run.compiled.measures[i].name},
                                       {"distance", line ? Json(length((line->to - line->from).norm())) : Json()},
                                       {"from", line ? Json::array_of(line->from, length) : Json()},
                                       {"to", line ? Json::array_of(line->to, length) : Json()}}));
  }
  return list;
}

}  // namespace

std::string format_results(const StudyRun& run) {
  Json checks = Json::array();
  for (std::size_t i = 0; i < run.compiled.checks.size(); ++i)
    checks.items.push_back(check_json(run, run.compiled.checks[i], run.assessment.results[i]));
  Json tasks = Json::array();
  for (std::size_t member = 0; member < run.world().crew.size(); ++member)
    for (std::size_t i = 0; i < run.world().crew[member].tasks.size(); ++i)
      tasks.items.push_back(task_json(run, member, i));
  Json postures = Json::array();
  for (std::size_t i = 0; i < run.world().crew.size(); ++i) postures.items.push_back(posture_json(run, i));
  // Without the study's path, so that results compare equal between machines.
  const auto warning_text = [](const Error& warning) { return Error{"", warning.where, warning.what}.message(); };
  return format_json(Json::object({{"checks", checks},
                                   {"tasks", tasks},
                                   {"postures", postures},
                                   {"measures", measures_json(run)},
                                   {"warnings", Json::array_of(run.compiled.warnings, warning_text)}}));
}

}  // namespace crewfit
