#include <fmt/format.h>

#include "analysis/checks/clearance_check.h"
#include "analysis/checks/evaluator.h"
#include "analysis/checks/head_room.h"
#include "analysis/checks/score_check.h"
#include "core/io/keys.h"
#include "reach/stance/resting_legs.h"

namespace crewfit {
namespace {

/// "helmet" means the head, and "knee" both knees.
std::optional<BodyRegion> region_by_other_name(const std::string& word) {
  return word == "helmet" ? BodyRegion::head : enum_named<BodyRegion>(body_region_names, word + "s");
}

void clear_keys(Keys& keys, CheckSpec& check) {
  auto& terms = check.terms.as<ClearanceTerms>();
  const bool has_other_name = keys.given("clear") && region_by_other_name(keys.in()["clear"].text());
  if (keys.when(!has_other_name)) keys["clear"].required().label("Region").choice(terms.region, body_region_names);
  if (keys.when(has_other_name))
    keys["clear"].custom(
        terms.region, [] { return schema::choice(words("helmet shoulder elbow hip thigh knee shin")); },
        [](const JsonReader& in) { return *region_by_other_name(in.text()); }, [](BodyRegion) { return Json(); });
  keys["by"].label("By").length(terms.by, {0, 1.5}, "a clearance is from 0 to 1.5 m; is this in millimetres?");
  keys["from"].label("Only from").references(check.only);
  keys["except"].label("Except").references(check.but);
  keys["sweep"].label("Sweep").means("The path that the body is swept along").point(terms.sweep);
  keys.expect(terms.sweep.norm() <= 20, "sweep", "a sweep is at most 20 m long; is this in millimetres?");
  keys["travel"].label("Moving parts move").means("Through the travel of moving parts").flag(terms.through_travel);
}

void suggest_clear(CheckSpec& check, const std::string& /*site*/) {
  check.name = "clearance";
  check.terms.as<ClearanceTerms>().by = 0.025;
}

CheckResult evaluate_clearance_from(CheckEvaluator& evaluator, const Check& check, PostureContext& context) {
  const Stance& stance = context.stance;
  const Quat facing = evaluator.world().world_from_place(evaluator.member()).rotation;
  if (!context.skin) context.skin.emplace(*stance.body, evaluator.skin(), stance.pose, stance.figure.seat);
  CheckResult resting = evaluate_clearance(check, stance, *evaluator.world().layout, *context.skin, facing);
  if (check.terms.as<ClearanceTerms>().region >= BodyRegion::thighs && stance.figure.knees_are_deflected) {
    // Knees may part round a stick, but splaying them to avoid something ahead does not count as clearance.
    if (!context.knees_ahead) {
      Stance& ahead = context.knees_ahead.emplace(stance);
      rest_legs_ahead(*stance.body, stance.surroundings, ahead.figure);
      ahead.pose = pose_of(stance.body->skeleton, ahead.figure.posture);
      context.skin_with_knees_ahead.emplace(*stance.body, evaluator.skin(), ahead.pose, stance.figure.seat);
    }
    CheckResult result = evaluate_clearance(check, *context.knees_ahead, *evaluator.world().layout,
                                            *context.skin_with_knees_ahead, facing);
    if (result.margin < resting.margin && result.linear_margin.body_gradient.dot(facing * Vec3::UnitX()) < -0.8)
      return result;
  }
  return resting;
}

/// Takes the worse of the working and resting postures, since leaning to a far control must not gain clearance. The
/// head is tested both erect and relaxed, since people sit both ways.
CheckResult evaluate_clearance_without_ducking(CheckEvaluator& evaluator, const Check& check, PostureContext& context,
                                               CheckDetail detail) {
  const Stance& own = evaluator.stance();
  CheckResult working = evaluate_clearance_from(evaluator, check, context);
  if (!own.figure.seat || check.terms.as<ClearanceTerms>().region >= BodyRegion::elbows) return working;
  if (check.terms.as<ClearanceTerms>().region == BodyRegion::head) {
    auto [resting, sitting] =
        evaluate_head_room(check, evaluator.world(), own.figure.seat_position, own.surroundings, evaluator.skin());
    if (!is_worse(resting, working)) return working;
    if (detail == CheckDetail::shown)
      resting.posture = evaluator.context_for({{}, own.harness, sitting}).stance.figure.posture;
    return resting;
  }
  if (std::ranges::none_of(context.terms.holding, is_arm, &HeldLimb::limb)) return working;
  CheckResult resting =
      evaluate_clearance_from(evaluator, check, evaluator.context_for({{}, own.harness, context.terms.sitting}));
  return is_worse(resting, working) ? resting : working;
}

CheckResult evaluate_clear(CheckEvaluator& evaluator, const Check& check, CheckDetail detail) {
  CheckResult result = evaluate_clearance_without_ducking(evaluator, check, evaluator.context_of(check), detail);
  result.unobstructed = result.linear_margin;
  return result;
}

/// The check without what the person carries or sits on, which they touch on purpose.
Check without_what_is_used(const World& world, Check check) {
  const Layout& layout = *world.layout;
  for (const Task& task : world.crew[check.member].tasks) {
    for (PartId part = 0; task.seat && part < std::ssize(layout.scene.parts); ++part)
      if (std::ranges::count(layout.seats_of_assembly[layout.scene.part(part).assembly], *task.seat) > 0)
        check.but.push_back(part);
    if (is_reasoned(task.verb) && !works_parts(task.verb))
      std::ranges::copy(layout.objects[task.object].parts, std::back_inserter(check.but));
  }
  std::erase_if(check.but, [&](PartId part) { return std::ranges::binary_search(check.only, part); });
  std::ranges::sort(check.but);
  return check;
}

/// The least clearance at any time. It steps by conservative advancement: as long as the gap would take to close.
CheckResult evaluate_clear_in_tasks(const World& world, const Timeline& timeline, const Check& asked,
                                    const Appraisal& /*appraisal*/) {
  constexpr double top_speed = 4.0;
  constexpr double least_step = 1.0 / 60;
  const Check check = without_what_is_used(world, asked);
  const Body& body = *world.crew[check.member].body;
  const Skin skin = make_skin(body, {});
  const std::vector<TaskOutcome>& outcomes = timeline.rows[check.member].outcomes;
  const double end = std::ranges::max(outcomes, {}, &TaskOutcome::end).end;
  std::optional<CheckResult> worst;
  for (double time = 0.0; time < end + least_step;) {
    Frame frame = timeline.frame_at(world, time);
    timeline.arrange(world, time, frame, check.member);
    const Stance stance = stance_of(world, frame, check.member);
    PosedSkin posed(body, skin, stance.pose, stance.figure.seat);
    CheckResult result = evaluate_clearance(check, stance, *world.layout, posed, Quat::Identity());
    result.reading = Rating{.time = time};
    if (!worst || is_worse(result, *worst)) worst = result;
    time += std::max(least_step, (result.margin - worst->margin) / top_speed);
  }
  const auto failed = std::ranges::find_if(outcomes, [](const TaskOutcome& one) { return one.failure.has_value(); });
  if (worst->verdict == Verdict::pass && failed != outcomes.end()) {
    const CheckResult reached = *std::exchange(worst, undone(check, failed->failure->cause));
    worst->posture = reached.posture;
    worst->target = reached.target;
  }
  worst->kind = check.kind;
  worst->unobstructed = worst->linear_margin;
  return *worst;
}

std::string time_text(const CheckResult& result) {
  return result.reading && result.reading->time ? fmt::format(", at {:.1f} s", *result.reading->time) : "";
}

std::string clear_name(const Check& check, const std::string& /*target*/) {
  return fmt::format("{} clearance", body_region_names[index_of(check.terms.as<ClearanceTerms>().region)]);
}

std::string clear_requirement_text(const Check& check, Units units) {
  if (check.is_fit) return "room for the whole body";
  const auto& terms = check.terms.as<ClearanceTerms>();
  return fmt::format("{} clear by {}{}{}", spaced(body_region_names[index_of(terms.region)]),
                     format_length(terms.by, units), terms.sweep.isZero() ? "" : " along a path",
                     check.is_of_tasks ? ", through the tasks" : "");
}

std::string clear_failure_text(const World& world, const CheckResult& result) {
  if (result.cause == Cause::balance) return "nothing to stand on";
  if (result.cause == Cause::task_failed) return "a task was not done: " + spaced(result.reading->note);
  return fmt::format("{} too near {}{}", spaced(region_of(result.blocked_bone)), world.name_of(result.blocking_part),
                     time_text(result));
}

std::string clear_detail_text(const World& world, const CheckResult& result, Units /*units*/) {
  if (result.verdict != Verdict::pass) return "";
  const std::string part = world.name_of(result.blocking_part);
  return part.empty() ? "nothing within 2 m" : "nearest to " + part + time_text(result);
}

}  // namespace

constexpr CheckKind clear_kind{.key = "clear",
                               .menu = "Cle&arance check",
                               .blocked = "too near",
                               .keys = clear_keys,
                               .suggest = suggest_clear,
                               .evaluate = evaluate_clear,
                               .evaluate_in_tasks = evaluate_clear_in_tasks,
                               .name = clear_name,
                               .requirement_text = clear_requirement_text,
                               .failure_text = clear_failure_text,
                               .detail_text = clear_detail_text};

}  // namespace crewfit
