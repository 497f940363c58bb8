#include "analysis/checks/score_check.h"

#include <fmt/format.h>
#include "analysis/checks/evaluator.h"
#include "core/base/text.h"
#include "kinematics/capture/performance.h"

namespace crewfit {
namespace {

CheckResult out_of_scope(const Check& check, std::string_view why) {
  return {.cause = Cause::out_of_scope,
          .kind = check.kind,
          .unobstructed = LinearMargin{1.0},
          .reading = {{.note = std::string(why)}}};
}

CheckResult rated(const Check& check, double value, std::string note = "") {
  const double limit = check.score.limit;
  double margin = is_higher_better(*check.kind->method) ? value - limit : limit - value;
  // RULA, REBA and OWAS scores are integers, and the limit itself passes.
  if (*check.kind->method <= ScoreMethod::owas) margin += 0.5;
  const bool passes = margin > -1e-6;
  // Convert the miss to metres, which tells the seat search how far to look. A degree is about 4 mm of travel.
  const double miss =
      *check.kind->method == ScoreMethod::comfort ? -0.004 * margin : -0.05 * margin / std::max(limit, 1e-9);
  return {.verdict = passes ? Verdict::pass : Verdict::fail,
          .margin = passes ? std::max(margin, least_margin) : std::min(margin, -least_margin),
          .cause = passes ? Cause::none : Cause::over_limit,
          .kind = check.kind,
          .linear_margin = {passes ? 1.0 : -std::clamp(miss, 0.002, 0.2)},
          .unobstructed = LinearMargin{1.0},
          .reading = {{.value = value, .note = std::move(note)}}};
}

std::string where_worst(const Scores& scores, ScoreMethod method) {
  const auto side_of_sheets = [](const PerSide<Worksheet>& sheets) -> std::string {
    if (sheets[Side::left].score() == sheets[Side::right].score()) return "";
    return sheets[Side::left].score() > sheets[Side::right].score() ? "left_side" : "right_side";
  };
  if (method == ScoreMethod::rula) return side_of_sheets(scores.rula);
  if (method == ScoreMethod::reba) return side_of_sheets(scores.reba);
  if (method == ScoreMethod::strength) return std::string(loaded_joint_names[index_of(scores.weakest())]);
  if (method == ScoreMethod::endurance) return std::string(loaded_joint_names[index_of(scores.first_to_tire())]);
  if (method != ScoreMethod::comfort) return "";
  const auto [margin, angle, side] = *scores.discomfort;
  const std::string_view which = side == Side::left ? "left_" : "right_";
  return fmt::format("{}{} {:.0f}°", has_sides(angle) ? which : "", seated_angle_names[index_of(angle)],
                     seated_angle(scores.angles, angle, side));
}

CheckResult evaluate_fatigue(const Check& check, const Fatigue& fatigue) {
  const LoadedJoint joint = fatigue.worst();
  const Fatigue::Outcome& outcome = fatigue.joints[joint];
  const std::string_view name = loaded_joint_names[index_of(joint)];
  return rated(check, fatigue.per_cent(),
               outcome.exhausted_at ? fmt::format("{} gives out after {:.0f} s", name, std::ceil(*outcome.exhausted_at))
                                    : std::string(name));
}

CheckResult evaluate_instant(const Check& check, const Work& work, const Situation& situation) {
  const Scores scores = score(situation, work, ranges_for(check.score.comfort));
  if (*check.kind->method == ScoreMethod::fatigue) {
    if (work.held <= 0) return out_of_scope(check, R"(no time passes; give the member's "work" a time "held")");
    const EffortInterval interval = effort_interval(scores.efforts, work.held);
    return evaluate_fatigue(check, fatigue_of({&interval, 1}, {}, work));
  }
  const std::optional<double> value = scores.value(*check.kind->method);
  return value ? rated(check, *value, where_worst(scores, *check.kind->method))
               : out_of_scope(check, *check.kind->method == ScoreMethod::owas ? "it has no code for lying"
                                                                              : "the person is not seated");
}

/// Whether someone standing is not in static equilibrium, so that their leg moments are unknown.
bool is_toppling(const Situation& situation) {
  return !situation.is_seated && !situation.is_lying && !situation.is_walking &&
         !statics_of(situation).moments[LoadedJoint::left_hip];
}

/// Whether the result is a pass by a method that also needs the legs to be rated.
bool needs_legs(const CheckResult& result) {
  return result.verdict == Verdict::pass &&
         (*result.kind->method == ScoreMethod::strength || *result.kind->method == ScoreMethod::endurance ||
          *result.kind->method == ScoreMethod::fatigue);
}
constexpr std::string_view toppling = "the person could not keep their balance so, and the legs are not rated";

/// The first time that the person is off balance while still or pushing. Transients, as in sitting down, are ignored.
std::optional<double> time_of_toppling(const Observer& observer, const Range& span) {
  for (const double time : observer.times()) {
    if (!span.contains(time)) continue;
    const Situation situation = observer.at(time);
    const bool presses = situation.kilograms_on(LimbId::left_foot) + situation.kilograms_on(LimbId::right_foot) > 0;
    const bool stays = !observer.is_moving(time + 0.02);
    if ((presses || stays) && is_toppling(situation)) return time;
  }
  return std::nullopt;
}

/// Names the multiplier that is zero, if one is, as a clause.
const char* why_no_weight(const Multipliers& by) {
  if (by.horizontal == 0) return ", since the load is over 63 cm from the ankles";
  if (by.vertical == 0 || by.distance == 0) return ", since the hands are over 175 cm high";
  if (by.asymmetry == 0) return ", since the turn is over 135°";
  return by.frequency == 0 ? ", since the lifts are too frequent" : "";
}

CheckResult evaluate_lifts(const Check& check, std::span<const Lift> lifts) {
  const std::optional<double> index = job_index(lifts);
  CheckResult result = out_of_scope(check, "nothing is lifted");
  if (index) {
    const Lift& worst = *worst_lift(lifts);
    const bool is_alone = std::ranges::count(lifts, "", &Lift::out_of_scope) == 1;
    const std::string end = is_alone ? std::array{"origin", "destination"}[worst.worse_end()] : "composite";
    result = rated(check, *index, end + why_no_weight(worst.multipliers[worst.worse_end()]));
    if (worst.time.high > 0) result.reading->time = worst.worse_end() == 0 ? worst.time.low : worst.time.high;
  }
  // A lift outside the equation's scope leaves the check unsolved, unless another lift fails it.
  for (const Lift& lift : lifts)
    if (result.verdict != Verdict::fail && !lift.out_of_scope.empty()) return out_of_scope(check, lift.out_of_scope);
  return result;
}

std::vector<Lift> lifts_during(const Check& check, const Work& work, std::vector<Lift> lifts, const Range& time) {
  std::erase_if(lifts, [&](const Lift& lift) { return lift.time.low > time.high || lift.time.high <= time.low; });
  for (Lift& lift : lifts) {
    lift.controls_destination = check.score.controls_destination.value_or(lift.controls_destination);
    lift = with_multipliers(lift, work);
  }
  return lifts;
}

/// The downward force on a hand that bears: the body's weight, shared with the legs as by a lever.
Vec3 borne_by(const Situation& situation, const Vec3& hand) {
  const Body& body = *situation.body;
  Vec3 legs = Vec3::Zero();
  for (const Side side : both_sides) {
    const LimbId leg = leg_on(side);
    if (situation.is_seated)
      legs += situation.pose[root_joint(leg)].translation / 2;
    else
      legs += (situation.footing[side] == LegSupport::knee ? situation.pose[hinge_joint(leg)].translation
                                                           : situation.point_of(leg, Grip::foot)) /
              2;
  }
  double kilograms = 0.0;
  for (const SegmentMass& segment : body.masses) kilograms += segment.kilograms;
  const Vec2 lever = (hand - legs).head<2>();
  const double share =
      lever.dot((centre_of_mass(body.masses, situation.pose) - legs).head<2>()) / std::max(lever.squaredNorm(), 0.01);
  return {0, 0, -gravity * kilograms * std::clamp(share, 0.0, most_on_a_hand)};
}

Vec3 force_of(const HeldLimb& held, const Situation& situation) {
  return held.bears ? borne_by(situation, situation.point_of(held.limb, held.grip))
                    : force_needed(held.target, situation, held.limb, held.grip);
}

CheckResult evaluate_span(const World& world, const Timeline& timeline, const Check& check, const Appraisal& appraisal,
                          const Range& time) {
  if (appraisal.tasks.empty() && (check.score.of_tasks || *check.kind->method == ScoreMethod::time))
    return out_of_scope(check, "there are no tasks");
  if (*check.kind->method == ScoreMethod::time) return rated(check, time.width());
  if (*check.kind->method == ScoreMethod::niosh)
    return evaluate_lifts(check, lifts_during(check, world.crew[check.member].work, appraisal.lifts, time));
  if (*check.kind->method == ScoreMethod::fatigue) {
    if (!appraisal.fatigue) return out_of_scope(check, "no time passes");
    // Fatigue has no instant of its own, so it is pictured in the posture that tires soonest.
    CheckResult result = evaluate_fatigue(check, *appraisal.fatigue);
    if (const Moment* const hardest = appraisal.worst(ScoreMethod::endurance)) result.reading->time = hardest->time;
    return result;
  }
  const bool has_own_ranges = check.score.comfort != ComfortTerms{};
  const Appraisal own =
      has_own_ranges ? appraise(world, timeline, check.member, ranges_for(check.score.comfort)) : Appraisal{};
  const Moment* const worst = (has_own_ranges ? own : appraisal).worst(*check.kind->method, time);
  const double when = worst ? worst->time : time.low;
  CheckResult result =
      evaluate_instant(check, world.crew[check.member].work, Observer(world, timeline, check.member).at(when));
  result.reading->time = when;
  return result;
}

/// The limb or trunk that a capture lacks at some time in this span.
std::string_view unseen_during(const Timeline::Row& row, const Range& time) {
  for (const auto& [task, played] : row.plays)
    for (const Alteration& one : played.alterations)
      if (one.voids_scores() && played.start + one.time.low < time.high && played.start + one.time.high >= time.low)
        return one.part;
  return "";
}

/// A failure stands only if it is in a frame that has every limb.
void void_if_unseen(const Check& check, const Timeline::Row& row, const Appraisal& appraisal, const Range& time,
                    CheckResult& result) {
  const ScoreMethod method = *check.kind->method;
  const std::string_view part = method == ScoreMethod::time ? "" : unseen_during(row, time);
  const bool fails_as_seen =
      result.verdict == Verdict::fail && (method == ScoreMethod::niosh || appraisal.worst(method, time) != nullptr);
  if (!part.empty() && !fails_as_seen && result.cause != Cause::task_failed)
    result = out_of_scope(check, fmt::format("the capture has too few markers on the {}", spaced(part)));
}

/// Whether a capture in this span has no legs at all, and the method scores them or the person's place on their feet.
bool lacks_needed_legs(const Check& check, const Member& who, const Timeline::Row& row, const Range& time) {
  const ScoreMethod method = *check.kind->method;
  return method != ScoreMethod::rula && method != ScoreMethod::time &&
         std::ranges::any_of(row.plays, [&](const auto& play) {
           const TaskOutcome& outcome = row.outcomes[play.first];
           return outcome.start < time.high && outcome.end > time.low &&
                  std::ranges::any_of(who.tasks[play.first].playback.performance->source().unseen,
                                      [](const UnseenSpan& span) { return span.part == "legs"; });
         });
}

/// The name of something that the tasks move, whose unstated mass could change a score: solid steel of its size would
/// be over the 2 kg at which RULA begins to count a load.
std::string_view load_of_unknown_mass(const World& world, std::span<const Task> tasks) {
  constexpr double steel_density = 7850.0;
  for (const Task& task : tasks) {
    if (!is_reasoned(task.verb) || works_parts(task.verb)) continue;
    const PlacedObject& object = world.layout->objects[task.object];
    if (object.portable && object.portable->is_mass_assumed && object.portable->solid.volume * steel_density > 2)
      return object.name;
  }
  return "";
}

}  // namespace

CheckResult undone(const Check& check, FailureCause cause) {
  const bool is_settled = cause != FailureCause::gave_up && cause != FailureCause::no_path;
  CheckResult result = out_of_scope(check, failure_cause_names[index_of(cause)]);
  result.cause = Cause::task_failed;
  if (!is_settled) return result;
  result.verdict = Verdict::fail;
  leave_unscored(check, result);
  result.linear_margin = {-0.2};
  return result;
}

std::vector<Situation> situations_in(const World& world, const Check& check, const Figure& figure,
                                     std::span<const Transform> places) {
  const Member& who = world.crew[check.member];
  const Layout& layout = *world.layout;
  std::vector<HeldLimb> limbs = holding_in(world, check);
  std::erase_if(limbs, [&](const HeldLimb& held) {
    return figure.hold_of(held.limb) == nullptr || (check.score.reaches && held.limb == check.limb);
  });
  if (check.score.reaches) limbs.push_back({check.limb, check.grip, check.target});
  std::vector<Situation> both(2, situation_of(*who.body, figure, who.work));
  bool goes_either_way = false;
  for (const HeldLimb& held : limbs) {
    const auto& [limb, grip, control, bears] = held;
    // Only the reaching limb drives a moving part. The others rest on theirs.
    const bool works = check.score.reaches && limb == check.limb && control.force == 0 && control.mover;
    const MovingPart* const part =
        works && layout.movers[*control.mover].part ? &*layout.movers[*control.mover].part : nullptr;
    for (std::size_t way = 0; way < both.size(); ++way) {
      Situation& situation = both[way];
      if (!is_arm(limb) && situation.is_seated) situation.footing[side_of(limb)] = LegSupport::foot;
      situation.push(limb, grip, force_of(held, situation));
      if (!part) continue;
      const bool is_onwards = part->start < part->range.high && (way == 0 || part->start <= part->range.low);
      situation.push(limb, grip,
                     way_of_travel(layout, places, *control.mover, situation.point_of(limb, grip)) *
                         (is_onwards ? part->force : -part->force));
      goes_either_way |= part->start > part->range.low && part->start < part->range.high;
    }
  }
  if (limbs.empty()) both[0].known = known_of(who);
  if (!goes_either_way) both.pop_back();
  return both;
}

CheckResult evaluate_score(const Check& check, const Work& work, std::span<const Situation> situations) {
  std::optional<CheckResult> worst;
  for (const Situation& situation : situations) {
    CheckResult result = evaluate_instant(check, work, situation);
    if (needs_legs(result) && is_toppling(situation)) result = out_of_scope(check, toppling);
    result.posture = situation.posture;
    result.target = situation.pose[Joint::vt6].translation;
    result.reading->forces = situation.outside;
    if (!worst || is_worse(result, *worst)) worst = std::move(result);
  }
  return *worst;
}

CheckResult evaluate_stated_lifts(const CheckEvaluator& evaluator, const Check& check, const Figure& figure) {
  const Member& who = evaluator.member();
  const Situation situation = situation_of(*who.body, figure, who.work);
  std::vector<Lift> lifts;
  lifts.reserve(check.lifts.size());
  for (const StatedLift& stated : check.lifts) {
    Lift lift{.kilograms = stated.kilograms,
              .per_minute = stated.per_minute.value_or(who.work.per_minute),
              .out_of_scope = why_out_of_scope(situation),
              .coupling = situation.coupling,
              .controls_destination = stated.controls_destination.value_or(
                  check.score.controls_destination.value_or(who.work.controls_destination)),
              .hours = who.work.hours};
    for (std::size_t end = 0; end < 2; ++end)
      lift.ends[end] =
          lift_end_of(stated.ends[end].point_for(situation.pose[Joint::vt6].translation), {who.position, who.heading});
    if ((stated.ends[1].point_for(who.position) - stated.ends[0].point_for(who.position)).head<2>().norm() >
        longest_carry)
      lift.out_of_scope = "it is carried for more than 2 m";
    lifts.push_back(with_multipliers(lift, who.work));
  }
  CheckResult result = evaluate_lifts(check, lifts);
  result.posture = figure.posture;
  result.target = check.lifts.front().ends[0].point_for(who.position);
  result.line = {result.target, check.lifts.front().ends[1].point_for(who.position)};
  result.reading->lifts = std::move(lifts);
  return result;
}

CheckResult evaluate_tasks(const World& world, const Timeline& timeline, const Check& check,
                           const Appraisal& appraisal) {
  const std::vector<TaskOutcome>& outcomes = timeline.rows[check.member].outcomes;
  const Range time = check.task ? Range{outcomes[*check.task].start, outcomes[*check.task].end}
                                : Range{0.0, appraisal.moments.back().time};
  // An earlier failure counts too: a failed task imposes no load, and later tasks start from the wrong place.
  const std::span counted = std::span(outcomes).first(check.task ? *check.task + 1 : outcomes.size());
  const auto failed = std::ranges::find_if(counted, [](const TaskOutcome& one) { return one.failure.has_value(); });
  CheckResult result = failed == counted.end() ? evaluate_span(world, timeline, check, appraisal, time)
                                               : undone(check, failed->failure->cause);
  if (failed == counted.end() && lacks_needed_legs(check, world.crew[check.member], timeline.rows[check.member], time))
    result = out_of_scope(check, "the suit has no sensors on the legs");
  void_if_unseen(check, timeline.rows[check.member], appraisal, time, result);
  if (const std::optional<double> when =
          needs_legs(result) ? time_of_toppling(Observer(world, timeline, check.member), time) : std::nullopt) {
    result = out_of_scope(check, toppling);
    result.reading->time = when;
  }
  const std::span tasks = std::span(world.crew[check.member].tasks).first(counted.size());
  if (const std::string_view load = load_of_unknown_mass(world, tasks);
      !load.empty() && result.reading->value && *check.kind->method < ScoreMethod::comfort)
    result = out_of_scope(check, fmt::format(R"(give "{}" a "mass")", load));
  for (const Task& task : tasks)
    if (result.verdict == Verdict::pass && task.playback.performance && task.playback.performance->bvh().shortfall &&
        !task.playback.cut.to)
      result = out_of_scope(check, R"(the capture is cut off; give its task a "to")");
  const Work& work = world.crew[check.member].work;
  if (result.verdict == Verdict::pass &&
      (*check.kind->method == ScoreMethod::niosh || *check.kind->method == ScoreMethod::fatigue) &&
      (appraisal.whole.seconds + work.held) * work.per_minute > 60)
    result.reading->note += ", though the manikin could not keep that rate";
  if (!result.reading->time) result.reading->time = failed == counted.end() ? time.high : failed->start;
  result.posture = timeline.figure_at(world, check.member, *result.reading->time).posture;
  result.target = pose_of(world.crew[check.member].body->skeleton, result.posture)[Joint::vt6].translation;
  return result;
}

}  // namespace crewfit
