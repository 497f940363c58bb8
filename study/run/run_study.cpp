#include "study/run/run_study.h"

#include <fmt/format.h>

#include "analysis/checks/score_check.h"
#include "analysis/checks/travel.h"
#include "behaviors/tasks/task_executive.h"
#include "core/base/parallel.h"
#include "reach/volume/envelope.h"
#include "study/run/failure_text.h"

namespace crewfit {

namespace {

StudyRun with_scores(StudyRun run) {
  run.appraisals.resize(run.world().crew.size());
  parallel_for(run.appraisals.size(),
               [&](std::size_t i) { run.appraisals[i] = appraise(run.world(), run.timeline, i); });
  parallel_for(run.compiled.checks.size(), [&](std::size_t i) {
    const Check& check = run.compiled.checks[i];
    if (check.is_of_tasks && run.compiled.omissions.empty())
      run.assessment.results[i] =
          check.kind->evaluate_in_tasks(run.world(), run.timeline, check, run.appraisals[check.member]);
  });
  return run;
}

}  // namespace

Result<StudyRun> run_study(const Study& study, Assets& assets, Progress* progress) {
  Result<CompiledStudy> compiled = compile(study, assets, progress);
  if (!compiled) return compiled.error();
  const bool is_whole = compiled->omissions.empty();
  Assessment assessment =
      assess(compiled->world, std::span(compiled->checks).first(is_whole ? compiled->checks.size() : 0), progress);
  for (std::size_t i = 0; !is_whole && i < compiled->checks.size(); ++i) {
    const Check& check = compiled->checks[i];
    const Posture& start = assessment.frame.figures[check.member].posture;
    assessment.results.push_back({.target = check.kind->has_target()
                                                ? check.target.point_for(start.world_from_root.translation)
                                                : start.world_from_root.translation,
                                  .posture = start,
                                  .kind = check.kind});
  }
  std::vector<std::optional<Segment>> measured(compiled->measures.size());
  parallel_for(measured.size(), [&](std::size_t i) {
    if (!is_cancelled(progress))
      measured[i] = take_measure(compiled->measures[i], compiled->world, assessment.posed, assessment.skins);
  });
  // Skip tasks while geometry is missing, since a motion could pass through the hole.
  for (Member& member : compiled->world.crew)
    if (!is_whole) member.tasks.clear();
  Timeline timeline = simulate_tasks(compiled->world, assessment.frame, assessment.posed, progress);
  if (is_cancelled(progress)) return Error{.what = "cancelled"};
  for (const auto& [member, task, failure] : timeline.rejected_touch_ups)
    compiled->warnings.push_back(
        error_at(study, study.crew[member].tasks[task].origin,
                 fmt::format("a touch-up is left out: {}",
                             touch_up_failure_text(compiled->world, failure, study.report_units))));
  return with_scores({std::move(*compiled), std::move(assessment), std::move(measured), std::move(timeline)});
}

StudyRun run_with_member(CompiledStudy compiled, std::size_t member, Member who) {
  compiled.world.crew[member] = std::move(who);
  if (std::ranges::none_of(compiled.checks, &Check::is_of_tasks))
    for (Member& one : compiled.world.crew) one.tasks.clear();
  Assessment assessment = assess(compiled.world, compiled.checks);
  Timeline timeline = simulate_tasks(compiled.world, assessment.frame, assessment.posed, nullptr);
  compiled.measures.clear();
  return with_scores({std::move(compiled), std::move(assessment), {}, std::move(timeline)});
}

bool all_succeeded(const StudyRun& run) { return run.assessment.all_passed() && run.timeline.all_done(); }

Frame frame_showing(const StudyRun& run, std::optional<std::size_t> check) {
  Frame frame = run.assessment.posed;
  if (check) frame.places = places_in(*run.world().layout, run.assessment.results[*check]);
  if (check) frame.figures[run.compiled.checks[*check].member].posture = run.assessment.results[*check].posture;
  return frame;
}

Situation situation_checked(const StudyRun& run, std::size_t check) {
  const Check& asked = run.compiled.checks[check];
  const CheckResult& result = run.assessment.results[check];
  if (result.reading && result.reading->time)
    return Observer(run.world(), run.timeline, asked.member).at(*result.reading->time);
  Figure figure = run.assessment.frame.figures[asked.member];
  figure.posture = result.posture;
  Situation situation = situations_in(run.world(), asked, figure, places_in(*run.world().layout, result)).front();
  if (result.reading) situation.outside = result.reading->forces;
  if (!asked.kind->method) situation.known = {};
  return situation;
}

Mesh figure_mesh(const StudyRun& run, std::size_t member, const Figure& figure) {
  const Body& body = *run.world().crew[member].body;
  return pose_skin(body, *run.assessment.skins[member], pose_of(body.skeleton, figure.posture), figure.seat);
}

Mesh figure_mesh(const StudyRun& run, std::size_t member, const Posture& posture) {
  return figure_mesh(run, member, Figure{posture, run.assessment.frame.figures[member].seat});
}

Mesh shown_mesh(const StudyRun& run, std::size_t member, const Figure& figure) {
  const auto own = run.compiled.avatars.find(member);
  const Body& body = *run.world().crew[member].body;
  return own == run.compiled.avatars.end() ? figure_mesh(run, member, figure)
                                           : own->second->posed(body, pose_of(body.skeleton, figure.posture));
}

Mesh envelope_mesh(const StudyRun& run, std::size_t member, Side side, const Progress* progress) {
  return reach_envelope(run.assessment.stances[member], arm_on(side), Grip::fingertip, suit_colour(member), progress);
}

}  // namespace crewfit
