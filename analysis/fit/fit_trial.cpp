#include "analysis/fit/fit_trial.h"

#include <fmt/format.h>

#include <ranges>

#include "analysis/assessment.h"
#include "analysis/body_fit.h"
#include "analysis/scores/score_check.h"
#include "analysis/seating/seat_search.h"
#include "behaviors/tasks/director.h"
#include "core/base/parallel.h"
#include "core/base/random.h"

namespace crewfit {
namespace {

/// `seated` has the results of all the other checks, in order.
std::vector<CheckResult> with_tasks_judged(const World& world, const Frame& frame, std::size_t member,
                                           std::span<const Check> checks, std::vector<CheckResult> seated) {
  if (seated.size() == checks.size()) return seated;
  const Timeline timeline = act_out(world, frame, frame);
  const Appraisal appraisal = appraise(world, timeline, member);
  for (std::size_t i = 0; i < checks.size(); ++i)
    if (checks[i].is_of_tasks)
      seated.insert(seated.begin() + static_cast<std::ptrdiff_t>(i),
                    judge_tasks(world, timeline, checks[i], appraisal));
  return seated;
}

Fitting fit_one(World world, Frame frame, std::size_t member, std::span<const Check> checks, const Participant& person,
                const Progress* progress) {
  world.crew[member].body = body_for(person, world.crew[member]);
  const SeatFound found = search_seat(world, frame, member, checks, {.wants_results = true, .progress = progress});
  frame.figures[member] = found.figure;
  Fitting fitting{Verdict::pass, setting_of(found.figure)};
  fitting.marks.reserve(checks.size());
  for (const CheckResult& result : with_tasks_judged(world, frame, member, checks, found.results)) {
    const bool is_snagged = !result.unhindered || result.leeway.metres < result.unhindered->metres - 2e-4;
    fitting.marks.push_back({result.verdict, result.cause, is_snagged, result.blocking_part, result.margin,
                             result.leeway, (!result.reading && result.has_margin) || result.verdict == Verdict::pass,
                             result.has_margin, result.is_marginal(), result.lost_hold});
    if (result.lost_hold && result.verdict == Verdict::fail) fitting.marks.back().cause = Cause::too_far;
    if (result.verdict != Verdict::pass && fitting.verdict != Verdict::fail) fitting.verdict = result.verdict;
  }
  return fitting;
}

}  // namespace

double Fitting::least_leeway() const {
  double least = any_depth;
  for (const Mark& mark : marks) least = std::min(least, mark.leeway.metres);
  return least;
}

std::shared_ptr<const Body> body_for(const Participant& person, const Member& member) {
  return std::make_shared<const Body>(
      make_body(person.sex, person.dimensions, member.body->kit, member.mobility, member.body->age));
}

FitTrial try_people(const World& world, std::size_t member, std::span<const Check> checks,
                    std::span<const Participant> people, Progress* progress, const VerdictListener& listener) {
  FitTrial trial{world, member, {}, std::vector<Fitting>(people.size())};
  std::vector<Check> others;
  for (const Check& check : checks) {
    if (check.member == member) trial.checks.push_back(check);
    if (!world.are_alternatives(check.member, member)) others.push_back(check);
  }
  trial.checks.push_back(fit_check(member));
  // Where the member would sit matters only to neighbours.
  const auto takes_turns = [&](std::size_t other) { return world.are_alternatives(member, other); };
  if (std::ranges::all_of(std::views::iota(std::size_t{0}, world.crew.size()), takes_turns))
    trial.others.figures.resize(world.crew.size());
  else
    trial.others = seat_each_alone(world, others, progress);
  if (std::ranges::none_of(trial.checks, &Check::is_of_tasks))
    for (Member& who : trial.world.crew) who.tasks.clear();
  const std::string step = fmt::format("Trying {} people", people.size());
  std::vector<std::pair<double, std::size_t>> order(people.size());
  Random random(1);
  for (std::size_t i = 0; i < order.size(); ++i) order[i] = {random.uniform(0, 1), i};
  std::ranges::sort(order);
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> done = 0;
  report(progress, step, 0.0);
  parallel_for(people.size(), [&](std::size_t) {
    if (is_cancelled(progress)) return;
    const std::size_t i = order[next++].second;
    trial.fittings[i] = fit_one(trial.world, trial.others, member, trial.checks, people[i], progress);
    if (listener && !is_cancelled(progress)) listener(i, trial.fittings[i].verdict);
    report(progress, step, static_cast<double>(++done) / static_cast<double>(people.size()));
  });
  return trial;
}

}  // namespace crewfit
