#include "analysis/fit/fit_trial.h"

#include <fmt/format.h>

#include <ranges>

#include "analysis/checks/body_fit.h"
#include "analysis/checks/score_check.h"
#include "analysis/fit/scene_change.h"
#include "analysis/seating/assessment.h"
#include "analysis/seating/seat_search.h"
#include "behaviors/tasks/task_executive.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "reach/query/working_posture.h"

namespace crewfit {
namespace {

/// Acts out the tasks, and inserts their checks' summaries in order among the others.
void add_task_summaries(const World& world, const FitTrial& trial, Fitting& fitting) {
  Frame frame = trial.others;
  set_seat(fitting.setting, frame.figures[trial.member]);
  frame.figures[trial.member] = starting_figure(world, frame, trial.member);
  const Timeline timeline = simulate_tasks(world, frame, frame);
  const Appraisal appraisal = appraise(world, timeline, trial.member);
  for (std::size_t i = 0; i < trial.checks.size(); ++i)
    if (trial.checks[i].is_of_tasks)
      fitting.summaries.insert(
          fitting.summaries.begin() + static_cast<std::ptrdiff_t>(i),
          summarise_check(trial.checks[i].kind->evaluate_in_tasks(world, timeline, trial.checks[i], appraisal)));
}

Fitting fit_one(const FitTrial& trial, const Participant& person, SeatSearchOptions options) {
  World world = trial.world;
  world.crew[trial.member].body = body_for(person, world.crew[trial.member]);
  std::optional<QueryWatch> watch;
  if (trial.memo) {
    options.watch = &watch.emplace(trial.memo->boxes);
    world.layout = watch->watching(*world.layout);
  }
  SeatFound found = search_seat(world, trial.others, trial.member, trial.checks, options);
  world.layout = trial.world.layout;
  Fitting fitting{Verdict::pass, found.setting, std::move(found.summaries)};
  if (fitting.summaries.size() < trial.checks.size()) add_task_summaries(world, trial, fitting);
  for (const CheckSummary& summary : fitting.summaries)
    if (summary.verdict != Verdict::pass && fitting.verdict != Verdict::fail) fitting.verdict = summary.verdict;
  return fitting;
}

/// Sets up a trial with nobody tried yet.
FitTrial trial_of(const World& world, std::size_t member, std::span<const Check> checks, Progress* progress) {
  FitTrial trial{world, member};
  std::vector<Check> others;
  for (const Check& check : checks) {
    if (check.member == member) trial.checks.push_back(check);
    if (!world.are_alternatives(check.member, member)) others.push_back(check);
  }
  trial.checks.push_back(fit_check(member));
  const bool has_tasks = std::ranges::any_of(trial.checks, &Check::is_of_tasks);
  // Members who share this seat in turns need not be seated, unless there are tasks.
  const auto takes_turns = [&](std::size_t other) {
    return world.are_alternatives(member, other) && world.crew[other].seat == world.crew[member].seat;
  };
  if (!has_tasks && std::ranges::all_of(std::views::iota(std::size_t{0}, world.crew.size()), takes_turns))
    trial.others.figures.resize(world.crew.size());
  else
    trial.others = seat_each_alone(world, others, progress);
  if (!has_tasks)
    for (Member& who : trial.world.crew) who.tasks.clear();
  return trial;
}

}  // namespace

std::shared_ptr<const Body> body_for(const Participant& person, const Member& member) {
  return std::make_shared<const Body>(
      make_body(person.sex, person.dimensions, member.body->kit, member.mobility, member.body->age));
}

FitTrial try_people(const World& world, std::size_t member, std::span<const Check> checks,
                    std::span<const Participant> people, Progress* progress, const TrialOptions& options) {
  FitTrial trial = trial_of(world, member, checks, progress);
  trial.fittings.resize(people.size());
  std::shared_ptr<TrialMemo> memo;
  std::optional<SceneChange> change;
  if (options.keeps_memo) {
    const bool has_earlier = options.earlier != nullptr && options.earlier->memo;
    const std::vector<Box> boxes =
        control_boxes(trial, has_earlier ? options.earlier->memo->boxes : std::vector<Box>{});
    trial.memo = memo = std::make_shared<TrialMemo>(TrialMemo{boxes, std::vector<SeatMemo>(people.size())});
    if (has_earlier) change = change_between(*options.earlier, trial);
  }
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
    if (change) memo->people[i] = options.earlier->memo->people[i].after(*change);
    trial.fittings[i] = fit_one(trial, people[i],
                                {.wants_summaries = true,
                                 .is_lazy = options.is_lazy,
                                 .memo = memo ? &memo->people[i] : nullptr,
                                 .progress = progress});
    if (options.listener && !is_cancelled(progress)) options.listener(i, trial.fittings[i].verdict);
    report(progress, step, static_cast<double>(++done) / static_cast<double>(people.size()));
  });
  return trial;
}

}  // namespace crewfit
