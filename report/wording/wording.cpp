#include "report/wording/wording.h"

#include <fmt/format.h>

#include "reach/pose/poser.h"
#include "report/wording/alterations.h"
#include "report/wording/score_wording.h"

namespace crewfit {

namespace {

std::string manipulation_text(const World& world, const Task& task, const std::string& target) {
  const std::string& object = world.layout->objects[task.object].name;
  std::string text = spaced(verb_names[index_of(task.verb)]) + " " +
                     (works_parts(task.verb) && !task.settings.site.empty() ? target : object);
  std::vector<std::string> stops(task.settings.stops.size());
  std::ranges::transform(task.settings.stops, stops.begin(), [](const Stop& stop) {
    return std::holds_alternative<double>(stop) ? fmt::format("{:.0f}%", 100 * std::get<double>(stop))
                                                : std::get<std::string>(stop);
  });
  if (!stops.empty()) return fmt::format("{} to {}", text, fmt::join(stops, ", "));
  if (task.member) return text + " to " + world.crew[*task.member].name;
  if (task.onto) return text + " onto " + world.layout->objects[*task.onto].name;
  if (!works_parts(task.verb) && (task.target.position || !task.target.name.empty())) return text + " to " + target;
  return task.settings.purpose == Purpose::use ? text + " to use it" : text;
}

/// The conditions that the check states, each preceded by a semicolon.
std::string conditions_text(const Check& check) {
  std::string text;
  const auto& [harness, sitting, may_stretch, is_primary] = check.conditions;
  if (harness)
    text += harness == Harness::none ? "; no harness" : fmt::format("; harness {}", harness_names[index_of(*harness)]);
  if (sitting) text += sitting == SittingPosture::erect ? "; sitting erect" : "; sitting naturally";
  if (!may_stretch) text += "; no stretch";
  if (check.seeing) text += "; seeing " + (check.seeing->name.empty() ? "a point" : check.seeing->name);
  if (is_primary) text += "; primary";
  if (!check.holding) return text;
  std::vector<std::string> held(check.holding->size());
  std::ranges::transform(*check.holding, held.begin(),
                         [](const HeldLimb& one) { return spaced(limb_names[index_of(one.limb)]); });
  return held.empty() ? text + "; nothing held" : fmt::format("{}; {} held", text, fmt::join(held, " and "));
}

/// "right hand at handle, adducted thumb: stable, squeezing 40 N". Empty if nothing was chosen.
std::string choice_text(const Reasoning& reasoning) {
  std::vector<std::string> limbs(reasoning.limbs.size());
  std::ranges::transform(reasoning.limbs, limbs.begin(),
                         [](LimbId limb) { return spaced(limb_names[index_of(limb)]); });
  if (limbs.empty()) return "";
  std::string text = fmt::format("{} at {}", fmt::join(limbs, " and "), reasoning.site);
  if (!reasoning.grasp.empty()) text += ", " + spaced(reasoning.grasp);
  if (!reasoning.first_grasp.empty())
    text += fmt::format(" (picked up in {}, then regrasped)", spaced(reasoning.first_grasp));
  if (reasoning.is_stable)
    text += fmt::format(": {}, squeezing {:.0f} N", *reasoning.is_stable ? "stable" : "no force closure",
                        reasoning.squeeze);
  return text;
}

/// "at throttle 40°": where a check's margin is least. Empty for a control that does not move.
std::string travel_text(const World& world, const CheckResult& result, Units units) {
  std::vector<std::string> positions;
  for (const auto& [mover, position] : result.travel) {
    const Mover& moving = world.layout->movers[mover];
    positions.push_back(
        moving.name + " " +
        (moving.part->is_hinge ? fmt::format("{:.0f}°", degrees(position)) : format_length(position, units)));
  }
  return positions.empty() ? "" : fmt::format("at {}", fmt::join(positions, ", "));
}

std::string_view stance_text(GroundStance stance) {
  return std::array{"standing", "squatting", "kneeling", "lying on the front", "lying on the back"}[index_of(stance)];
}

}  // namespace

std::string margin_text(const CheckResult& result, Units units) {
  if (result.verdict == Verdict::unsolved || !result.has_margin) return "–";
  if (result.kind->method) return value_text(*result.kind->method, result.margin, true);
  if (result.kind->unit == MarginUnit::angle)
    return fmt::format(
        "{:+.1f}°", result.verdict == Verdict::fail ? std::min(degrees(result.margin), -0.1) : degrees(result.margin));
  return result.verdict == Verdict::fail ? format_length(std::min(result.margin, -finest_shown(units)), units)
                                         : "+" + format_length(std::max(result.margin, finest_shown(units)), units);
}

std::string cause_text(const World& world, const CheckResult& result, Units units) {
  const std::string cause = cause_text(world, result);
  const std::string travel = travel_text(world, result, units);
  return cause + (cause.empty() || travel.empty() ? "" : ", ") + travel;
}

std::string remark_text(const World& world, const CheckResult& result, Units units) {
  if (!result.is_marginal()) return cause_text(world, result, units);
  const bool is_tight = result.clearance && *result.clearance < std::min(result.margin, marginal);
  const std::string travel = travel_text(world, result, units);
  return (is_tight ? "marginal: clearance " + format_length(*result.clearance, units) : "marginal") +
         (travel.empty() ? "" : ", " + travel);
}

std::string misfit_text(const World& world, const BodyFit& fit, Units units) {
  std::vector<std::string> faults;
  if (fit.worst) faults.push_back(overlap_text(world, *fit.worst, units));
  if (!fit.is_supported && !fit.worst) faults.emplace_back("nothing to stand on");
  if (fit.lost_hold) {
    const CheckResult lost = hold_result(fit.lost_hold, {});
    const std::string gap = format_length(std::max(-lost.margin, finest_shown(units)), units);
    faults.push_back(cause_text(world, lost) +
                     (lost.verdict == Verdict::fail && lost.has_margin ? ", " + gap + " short" : ""));
  }
  if (fit.eye_miss)
    faults.push_back(
        fmt::format("the eyes are {} from the design eye point", format_length(fit.eye_miss->norm(), units)));
  return fmt::format("{}", fmt::join(faults, "; "));
}

std::string requirement_text(const Check& check, Units units) {
  return check.kind->requirement_text(check, units) + conditions_text(check);
}

std::string detail_text(const World& world, const CheckResult& result, Units units) {
  const std::string detail = result.kind->detail_text(world, result, units);
  return result.ground_stance
             ? fmt::format("Judged {}.{}{}", stance_text(*result.ground_stance), detail.empty() ? "" : " ", detail)
             : detail;
}

std::string cause_text(const World& world, const CheckResult& result) {
  if (result.lost_hold) {
    const CheckResult reach{.verdict = result.verdict,
                            .cause = result.cause,
                            .blocking_part = result.blocking_part,
                            .blocked_bone = result.blocked_bone,
                            .has_margin = result.has_margin};
    return fmt::format("the {} cannot be held on its control: {}", spaced(limb_names[index_of(*result.lost_hold)]),
                       cause_text(world, reach));
  }
  if (result.verdict == Verdict::pass) return "";
  // Whatever the kind, an unsolved check has the causes of a reach.
  return (result.verdict == Verdict::fail || result.reading ? *result.kind : reach_kind).failure_text(world, result);
}

std::vector<std::string> reasoning_lines(const StudyRun& run, std::size_t member, std::size_t task, Units units) {
  if (const auto& plays = run.timeline.rows[member].plays; plays.contains(task)) {
    const PlaybackResult& played = plays.at(task);
    std::vector<std::string> lines = alteration_lines(played.alterations, played.start, units);
    if (played.depth > 0)
      lines.insert(lines.begin(), fmt::format("Deepest at {:.2f} s, by {} or more", played.deepest_at,
                                              format_length(played.depth, units)));
    if (played.seat) lines.push_back("Sits on " + run.world().layout->seats[*played.seat].name);
    std::ranges::copy(
        residual_lines(run.world().crew[member].tasks[task].playback.performance->source().markers, units),
        std::back_inserter(lines));
    return lines;
  }
  const std::map<std::size_t, Reasoning>& all = run.timeline.rows[member].reasonings;
  if (!all.contains(task)) return {};
  const Reasoning& reasoning = all.at(task);
  std::vector<std::string> lines;
  if (!reasoning.limbs.empty()) lines.push_back("Chosen: " + choice_text(reasoning));
  if (!reasoning.reasons.empty()) lines.push_back(fmt::format("Why: {}", fmt::join(reasoning.reasons, "; ")));
  if (!reasoning.state.empty()) lines.push_back("Left in the state: " + reasoning.state);
  for (const auto& [way, failure, needed, available] : reasoning.discrepancies) {
    lines.push_back(fmt::format("A try that failed ({}): {}", way, failure_text(run.world(), failure, units)));
    if (failure.cause == FailureCause::hand_too_small)
      lines.back() += fmt::format(" ({} against {})", format_length(needed, units), format_length(available, units));
    else if (needed > 0)
      lines.back() += fmt::format(" ({:.0f} N against {:.0f} N)", needed, available);
  }
  return lines;
}

std::string task_text(const World& world, const Task& task) {
  const std::string& site = task.seat ? world.layout->seats[*task.seat].name : task.target.name;
  const Vec3 point = task.target.position.value_or(Vec3::Zero());
  const std::string target =
      site.empty() ? fmt::format("[{:.2f}, {:.2f}, {:.2f}]", point.x(), point.y(), point.z()) : site;
  if (is_reasoned(task.verb)) return manipulation_text(world, task, target);
  switch (task.verb) {
    case Verb::reach:
      return fmt::format("reach {} with the {}", target, spaced(limb_names[index_of(task.limb)]));
    case Verb::look:
      return "look at " + target;
    case Verb::sit:
      return "sit on " + target;
    case Verb::play:
      return "play " + task.playback.title;
    case Verb::stand:
      return "stand up";
    case Verb::squat:
    case Verb::kneel:
      return std::string(verb_names[index_of(task.verb)]);
    case Verb::lie:
      return fmt::format("lie on the {}", lying_on_names[index_of(task.settings.lying_on)]);
    case Verb::walk:
      return "walk to " + target;
    default:
      break;
  }
  return task.member ? "wait for " + world.crew[*task.member].name : fmt::format("wait {:g} s", task.seconds);
}

std::string outcome_text(const StudyRun& run, std::size_t member, std::size_t task, Units units) {
  const TaskOutcome& outcome = run.timeline.rows[member].outcomes[task];
  return task_text(run.world(), run.world().crew[member].tasks[task]) + ": " +
         (outcome.failure ? failure_text(run.world(), *outcome.failure, units)
                          : fmt::format("{:.2f} to {:.2f} s", outcome.start, outcome.end));
}

std::string overlap_text(const World& world, const Overlap& overlap, Units units) {
  return fmt::format("{} {} into {}", spaced(overlap.region), format_length(overlap.depth, units),
                     world.name_of(overlap.part));
}

std::string body_text(const Member& member, Units units) {
  const Dimensions& dimensions = member.body->dimensions;
  const bool in_pounds = units == Units::inches;
  return fmt::format("{}, {}, {:.0f} {}", member.description, format_length(dimensions["stature"], units),
                     dimensions["weightkg"] / (in_pounds ? kilograms_per_pound : 1.0), in_pounds ? "lb" : "kg");
}

std::string seat_text(const Layout& layout, const Member& member, const Figure& figure, Units units) {
  if (!member.seat) return std::string(stance_text(figure.ground_stance));
  std::vector<std::string> moves;
  const auto add = [&](double move, std::string_view positive, std::string_view negative) {
    if (std::abs(move) >= finest_shown(units) / 2)
      moves.push_back(fmt::format("{} {}", format_length(std::abs(move), units), move > 0 ? positive : negative));
  };
  add(figure.seat_position.x(), "forward", "back");
  add(figure.seat_position.y(), "up", "down");
  std::string text = moves.empty() ? "seat at its zero position" : fmt::format("seat {}", fmt::join(moves, ", "));
  if (!member.seat_position)
    text += std::array{"", " (the lowest with the view)", " (to the design eye point)",
                       " (as an unverified regression prefers)"}[index_of(member.seat_choice.method)];
  for (const Adjuster& adjuster : layout.adjusters)
    if (const double at = figure.adjustments[adjuster.slot]; adjuster.seat == member.seat && at != 0)
      text += fmt::format(", {} at {}", adjuster.name, format_length(at, units));
  return text;
}

std::string measure_text(const std::optional<Segment>& line, Units units) {
  if (!line) return "–";
  const double length = (line->to - line->from).norm();
  return length < 1e-6 ? "touching or overlapping" : format_length(length, units);
}

std::vector<std::string> posing_faults(const StudyRun& run, std::size_t member, Units units) {
  std::vector<std::string> faults;
  const Member& who = run.world().crew[member];
  if (!who.is_posed()) return faults;
  const Poser poser = poser_of(run.assessment.stances[member], who);
  const Pose pose = pose_of(who.body->skeleton, poser.held());
  for (const LimbId limb : all_limbs) {
    const double miss =
        who.pins[limb] ? (poser.place_of(end_of(limb), pose, poser.held()) - *who.pins[limb]).norm() : 0.0;
    if (miss > 0.002)
      faults.push_back(
          fmt::format("{} {} short of its pin", spaced(limb_names[index_of(limb)]), format_length(miss, units)));
  }
  if (poser.faults_of(poser.held(), pose).off_balance) faults.emplace_back("off balance");
  for (const Overlap& overlap : run.assessment.posed_overlaps[member])
    faults.push_back(overlap_text(run.world(), overlap, units));
  return faults;
}

std::string verdict_text(const StudyRun& run) {
  const std::vector<CheckResult>& results = run.assessment.results;
  const std::ptrdiff_t failed = std::ranges::count(results, Verdict::fail, &CheckResult::verdict);
  const std::ptrdiff_t unsolved = std::ranges::count(results, Verdict::unsolved, &CheckResult::verdict);
  const std::ptrdiff_t cramped = std::ranges::count(run.assessment.fits, false, &BodyFit::fits);
  const std::string_view noun = results.size() == 1 ? "check" : "checks";
  std::string text = results.empty() ? "No checks"
                                     : fmt::format("{} of {} {} passed", std::ssize(results) - failed - unsolved,
                                                   results.size(), noun);
  if (failed > 0) text += fmt::format(", {} failed", failed);
  if (unsolved > 0) text += fmt::format(", {} unsolved", unsolved);
  std::ptrdiff_t tasks = 0;
  std::ptrdiff_t done = 0;
  for (const Timeline::Row& row : run.timeline.rows) {
    tasks += std::ssize(row.outcomes);
    done += std::ranges::count_if(row.outcomes, [](const TaskOutcome& outcome) { return !outcome.failure; });
  }
  if (tasks > 0)
    text =
        fmt::format("{}{} of {} task{} done", results.empty() ? "" : text + "; ", done, tasks, tasks == 1 ? "" : "s");
  if (cramped > 0)
    text = fmt::format("{} not fit. {}", cramped == 1 ? "1 person does" : fmt::format("{} people do", cramped), text);
  return text;
}

}  // namespace crewfit
