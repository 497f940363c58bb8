#include "analysis/scores/appraisal.h"

namespace crewfit {
namespace {

bool ends_a_lift(std::span<const Task> tasks, std::span<const TaskOutcome> outcomes, double time) {
  for (std::size_t i = 0; i < outcomes.size(); ++i)
    if (tasks[i].verb == Verb::lift && std::abs(outcomes[i].end - time) < 1e-5) return true;
  return false;
}

/// A load that is lifted and then put back is rated at the top of the lift, if that is worse.
void take_worst_end(std::span<const Lift> tops, Lift& lift) {
  for (const Lift& top : tops)
    if (top.object == lift.object && top.time.low == lift.time.low && lift.out_of_scope.empty() &&
        top.index() > lift.index())
      lift = top;
}

std::vector<Lift> rated_lifts(std::vector<Lift> lifts, std::span<const Lift> tops, const Timeline::Row& row) {
  std::vector<PlayedLoad> marked;
  for (const auto& [task, played] : row.plays) std::ranges::copy(played.loads, std::back_inserter(marked));
  for (Lift& lift : lifts) {
    take_worst_end(tops, lift);
    if (lift.object < first_marked_load) continue;
    if (!marked[*lift.object - first_marked_load].is_whole) lift.out_of_scope = "only a part of the lift is played";
    lift.object.reset();
  }
  return lifts;
}

/// Lifts in a row tire a person even if the row is not repeated. The equation counts the lifts in 15 minutes, so the
/// busiest 15 minutes give the rate, which the lifts share.
void rate_by_count(std::span<Lift> lifts) {
  constexpr double minutes = 15.0;
  std::ptrdiff_t most = 0;
  for (auto first = lifts.begin(); first != lifts.end(); ++first)
    most = std::max(most, std::ranges::lower_bound(first, lifts.end(), first->time.low + 60 * minutes, {},
                                                   [](const Lift& lift) { return lift.time.low; }) -
                              first);
  for (Lift& lift : lifts) {
    lift.per_minute = static_cast<double>(most) / minutes / static_cast<double>(lifts.size());
    lift.hours = (lifts.back().time.high - lifts.front().time.low) / 3600;
  }
}

Moment moment_of(double time, const Situation& situation, const Scores& scores) {
  Moment moment{.time = time, .angles = logged_angles(scores.angles)};
  if (!situation.unseen.empty()) {
    moment.angles.fill(std::numeric_limits<float>::quiet_NaN());
    return moment;
  }
  for (std::size_t i = 0; i < instant_methods.size(); ++i)
    if (const std::optional<double> value = scores.value(instant_methods[i]))
      moment.values[i] = static_cast<float>(*value);
  return moment;
}

TimeUse use_between(const Situation& before, const Situation& after, double seconds, bool is_moving) {
  TimeUse use{.seconds = seconds, .idle = is_moving ? 0.0 : seconds};
  if (is_moving && (before.is_walking || after.is_walking)) {
    use.walking = seconds;
    use.walked =
        (after.posture.world_from_root.translation - before.posture.world_from_root.translation).head<2>().norm();
    return use;
  }
  for (const Side side : both_sides)
    use.hand_travel[side] =
        (after.point_of(arm_on(side), Grip::hand) - before.point_of(arm_on(side), Grip::hand)).norm();
  return use;
}

void add_to(TimeUse& total, const TimeUse& more) {
  total.seconds += more.seconds;
  total.walking += more.walking;
  total.idle += more.idle;
  total.walked += more.walked;
  for (const Side side : both_sides) total.hand_travel[side] += more.hand_travel[side];
}

}  // namespace

std::optional<double> Moment::value(ScoreMethod method) const {
  const auto place = static_cast<std::size_t>(std::ranges::find(instant_methods, method) - instant_methods.begin());
  return place < values.size() ? std::optional<double>(values[place]) : std::nullopt;
}

const Moment* Appraisal::worst(ScoreMethod method, const Range& time) const {
  const auto rank = [&](const Moment& moment) {
    return std::pair(*moment.value(method) * (is_higher_better(method) ? -1 : 1), moment.value(ScoreMethod::back));
  };
  const Moment* found = nullptr;
  for (const Moment& moment : moments)
    if (moment.value(method) && time.contains(moment.time, 1e-6) && (found == nullptr || rank(moment) > rank(*found)))
      found = &moment;
  return found;
}

std::optional<double> Appraisal::value(ScoreMethod method) const {
  if (method == ScoreMethod::niosh) return job_index(lifts);
  if (method == ScoreMethod::time) return tasks.empty() ? std::nullopt : std::optional(whole.seconds);
  if (method == ScoreMethod::fatigue) return fatigue ? std::optional(fatigue->per_cent()) : std::nullopt;
  const Moment* const moment = worst(method);
  return moment ? moment->value(method) : std::nullopt;
}

Appraisal appraise(const World& world, const Timeline& timeline, std::size_t member, const ComfortRanges& ranges) {
  const Member& who = world.crew[member];
  const std::vector<TaskOutcome>& outcomes = timeline.rows[member].outcomes;
  const Observer observer(world, timeline, member);
  Appraisal appraisal{.tasks = std::vector<TimeUse>(outcomes.size())};
  LiftFinder lifts;
  std::vector<EffortInterval> intervals;
  std::vector<Lift> tops;
  std::optional<Situation> before;
  Bands bands{};
  for (const double time : observer.times()) {
    const Situation now = observer.at(time);
    const Scores scores = score(now, who.work, ranges);
    if (before) {
      const Range span{appraisal.moments.back().time, time};
      const TimeUse use = use_between(*before, now, span.width(), observer.is_moving(span.middle()));
      intervals.back().seconds = span.width();
      add_to(appraisal.whole, use);
      appraisal.exposure.add(bands, span.width());
      for (std::size_t task = 0; task < outcomes.size(); ++task)
        if (Range{outcomes[task].start, outcomes[task].end}.contains(span.middle())) add_to(appraisal.tasks[task], use);
    }
    appraisal.moments.push_back(moment_of(time, now, scores));
    bands = now.unseen.empty() ? bands_of(scores) : Bands{};
    if (!now.unseen.empty()) appraisal.unseen = now.unseen;
    intervals.push_back(effort_interval(scores.efforts, 0.0));
    lifts.see(time, now);
    if (now.carried[Side::left] && ends_a_lift(who.tasks, outcomes, time))
      std::ranges::copy(lifts.finished(who.work), std::back_inserter(tops));
    before = now;
  }
  appraisal.lifts = rated_lifts(lifts.finished(who.work), tops, timeline.rows[member]);
  if (who.work.per_minute == 0 && appraisal.lifts.size() > 1) rate_by_count(appraisal.lifts);
  // The last posture is the one that is held. Between cycles, someone with tasks waits in their first posture.
  intervals.back().seconds = who.work.held;
  if (observer.end() + who.work.held > 0 && appraisal.unseen.empty())
    appraisal.fatigue = fatigue_of(intervals, outcomes.empty() ? EffortInterval{} : intervals.front(), who.work);
  return appraisal;
}

}  // namespace crewfit
