#include <fmt/format.h>

#include "analysis/checks/evaluator.h"
#include "analysis/checks/score_check.h"
#include "analysis/checks/travel.h"
#include "core/io/keys.h"
#include "reach/pose/poser.h"

namespace crewfit {
namespace {

Range read_angle_range(const JsonReader& in) {
  const std::vector<double> ends = in.numbers(2);
  if (ends[0] >= ends[1] || ends[0] < -180 || ends[1] > 180) in.fail("a range is two angles, the lower first");
  return {ends[0], ends[1]};
}

void comfort_keys(Keys& keys, ComfortTerms& terms) {
  keys["comfort"].required().label("Ranges").choice(terms.source, comfort_source_names);
  keys["ranges"].record([&](Keys& ranges) {
    for (std::size_t i = 0; i < seated_angle_names.size(); ++i)
      ranges[seated_angle_names[i]].custom(
          terms.own.items[i], [] { return schema::list(schema::number({-180, 180}), 2); }, read_angle_range, span_json);
  });
  const auto read = [&](const JsonReader& in) {
    for (const JsonReader& angle : in.elements()) {
      terms.angles.push_back(angle.choice(seated_angle_names, SeatedAngle::knee));
      if (!ranges_for(terms)[terms.angles.back()])
        angle.fail(R"(this source has no range for it; give one in "ranges")");
    }
    return terms.angles;
  };
  keys["angles"].custom(
      terms.angles, [] { return schema::list(schema::choice(seated_angle_names)); }, read,
      [](const std::vector<SeatedAngle>& all) {
        return Json::array_of(all, [](SeatedAngle angle) { return seated_angle_names[index_of(angle)]; });
      });
}

void reaching_keys(Keys& keys, CheckSpec& check) {
  bool& reaches = check.score.reaches;
  if (keys.reads()) reaches = keys.given("reaching");
  if (!keys.kept_when(reaches)) return;
  keys["reaching"].always().label("Target").means("Score the posture of this reach").target(check.target);
  limb_keys(keys, check);
  keys.expect(reaches || (!check.limb && !check.grip), check.limb ? "limb" : "grip", R"(this needs "reaching")");
  keys.expect(reaches || !check.bearing, "bearing", R"(this needs "reaching")");
}

constexpr std::string_view control_meaning = "The load is guided into place, so that end of the lift counts too";

void lift_keys(Keys& keys, LiftSpec& lift) {
  keys["from"].required().label("Hands from").target(lift.from);
  keys["to"].required().label("Hands to").target(lift.to);
  keys["load"].required().label("Load, kg").number(lift.kilograms, {0, 500});
  keys["per_minute"].label("Lifts a minute", "the person's").number(lift.per_minute, {0, 600});
  keys["control_at_destination"].means(control_meaning).flag(lift.controls_destination);
}

void niosh_keys(Keys& keys, CheckSpec& check) {
  keys["control_at_destination"].means(control_meaning).flag(check.score.controls_destination);
  if (keys.is("lift", Json::Kind::array, check.lifts.size() > 1))
    keys["lift"].at_most(100, "a check has at most 100 lifts").list(check.lifts, lift_keys);
  if (keys.is_not("lift", Json::Kind::array, check.lifts.size() > 1)) {
    if (keys.given("lift")) check.lifts.resize(1);
    if (check.lifts.size() == 1)
      keys["lift"].always().record(check.lifts[0], lift_keys);
    else {
      std::optional<LiftSpec> none;
      keys["lift"].means("A lift by its two ends, instead of the member's tasks").record(none, lift_keys);
    }
  }
  keys.expect(!keys.given("lift") || !check.lifts.empty(), "lift", "give at least one lift");
  keys.expect(!keys.given("lift") || !keys.given("task"), "task",
              R"(a check is of tasks or of its own "lift", and not of both)");
}

void score_keys(Keys& keys, CheckSpec& check) {
  const ScoreMethod method = *check.kind->method;
  ScoreTerms& terms = check.score;
  if (method == ScoreMethod::comfort)
    comfort_keys(keys, terms.comfort);
  else
    keys[check.kind->key]
        .required()
        .label(is_higher_better(method) ? "At least" : "At most")
        .means(method_title(method))
        .number(terms.limit, allowed_limits(method));
  keys.expect(method > ScoreMethod::owas || terms.limit == std::floor(terms.limit), check.kind->key,
              "a score is a whole number");
  if (method != ScoreMethod::fatigue) keys["task"].means("Score this task alone").text(terms.task);
  if (!needs_tasks(method))
    keys["of_tasks"].label("Only of tasks").means("Leave it unsolved for someone with no tasks").flag(terms.of_tasks);
  if (method == ScoreMethod::niosh) niosh_keys(keys, check);
  if (!needs_tasks(method)) reaching_keys(keys, check);
  keys.expect(
      !(keys.given("task") || terms.of_tasks || needs_tasks(method)) || !(terms.reaches || keys.given("holding")),
      terms.reaches ? "reaching" : "holding", "a check is of tasks or of one posture, and not of both");
}

void suggest_score(CheckSpec& check, const std::string& /*site*/) {
  check.name = check.kind->key;
  check.score.limit = usual_limit(*check.kind->method);
}

CheckResult evaluate_score_reaching(CheckEvaluator& evaluator, const Check& check, PostureContext& context) {
  const Layout& layout = *evaluator.world().layout;
  const ReachEvaluator& limb = evaluator.evaluator_for(check, context);
  const std::vector<CheckResult> stops =
      limb.evaluate_stops(check.target, evaluator.shift_of(check.target), CheckDetail::posture);
  CheckResult reach = worst_stop(stops);
  if (reach.verdict != Verdict::pass) {
    reach.lost_hold = check.limb;
    return reach;
  }
  std::optional<CheckResult> worst;
  for (const CheckResult& reached : std::span(stops).subspan(stops.size() > 1 ? 1 : 0)) {
    Figure figure = limb.stance().figure;
    figure.posture = is_arm(check.limb) ? limb.query().looking_at(reached.posture, reached.target) : reached.posture;
    CheckResult result = evaluate_score(check, evaluator.member().work,
                                        situations_in(evaluator.world(), check, figure, places_in(layout, reached)));
    result.target = reached.target;
    result.travel = reached.travel;
    if (!worst || is_worse(result, *worst)) worst = std::move(result);
  }
  // Pass on the reach's margin, so that the seat search also keeps the control in reach.
  worst->unobstructed = reach.unobstructed;
  if (worst->verdict == Verdict::pass) worst->linear_margin = reach.linear_margin;
  return *worst;
}

/// People with no seat look at what their hands hold.
Posture looking_at_hands(const Stance& stance) {
  Vec3 sum = Vec3::Zero();
  double count = 0;
  for (const LimbHold& hold : stance.figure.holds) {
    if (!is_arm(hold.limb) || hold.bears) continue;
    sum += hold.point;
    ++count;
  }
  if (count == 0) return stance.figure.posture;
  return ReachQuery(*stance.body, stance.surroundings, stance.start_for(LimbId::right_hand), LimbId::right_hand,
                    Grip::hand)
      .looking_at(stance.figure.posture, sum / count);
}

CheckResult evaluate_score_from(CheckEvaluator& evaluator, const Check& check, CheckDetail /*detail*/) {
  PostureContext& context = evaluator.context_of(check);
  const Member& who = evaluator.member();
  if (check.is_of_tasks) return {};
  if (check.score.reaches) return evaluate_score_reaching(evaluator, check, context);
  Figure figure = context.stance.figure;
  if (!check.lifts.empty()) return evaluate_stated_lifts(evaluator, check, figure);
  if (!check.holding && who.is_posed())
    figure.posture = poser_of(context.stance, who).held();
  else if (!figure.seat)
    figure.posture = looking_at_hands(context.stance);
  return evaluate_score(check, who.work, situations_in(evaluator.world(), check, figure, {}));
}

std::string score_name(const Check& check, const std::string& target) {
  const std::string method(check.kind->key);
  if (check.score.reaches) return method + " at " + target;
  return check.score.task.empty() ? method : method + " in " + check.score.task;
}

std::string score_requirement_text(const Check& check, Units /*units*/) {
  const ScoreTerms& terms = check.score;
  const ComfortSource source = terms.comfort.source;
  std::string text = *check.kind->method == ScoreMethod::comfort
                         ? fmt::format("angles within the {} ranges{}", spaced(comfort_source_names[index_of(source)]),
                                       is_verified(source) ? "" : " (unverified)")
                         : fmt::format("{} at {} {}", method_title(*check.kind->method),
                                       is_higher_better(*check.kind->method) ? "least" : "most",
                                       value_text(*check.kind->method, terms.limit));
  if (terms.reaches) text += ", reaching with the " + spaced(limb_names[index_of(check.limb)]);
  for (const StatedLift& lift : check.lifts)
    text += fmt::format("{} {:g} kg", &lift == check.lifts.data() ? ", lifting" : " and", lift.kilograms);
  if (check.is_of_tasks) text += check.task ? ", in one task" : ", through the tasks";
  if (!check.is_of_tasks && !terms.reaches && check.lifts.empty()) text += ", in the working posture";
  return text;
}

std::string reading_text(const World& /*world*/, const CheckResult& result) {
  if (!result.reading) return "";
  const auto& [value, time, note, forces, lifts] = *result.reading;
  if (result.cause == Cause::task_failed) return "a task was not done: " + spaced(note);
  if (!value) return "outside the method's scope: " + note;
  std::string text = fmt::format("{} {}", method_title(*result.kind->method), value_text(*result.kind->method, *value));
  const bool is_an_end = note.starts_with("origin") || note.starts_with("destination");
  if (!note.empty()) text += (is_an_end ? " at the lift's " : ", ") + spaced(note);
  if (time && *result.kind->method != ScoreMethod::time && *result.kind->method != ScoreMethod::fatigue)
    text += fmt::format(", at {:.1f} s", *time);
  return text;
}

std::string score_detail_text(const World& world, const CheckResult& result, Units /*units*/) {
  std::string text = result.verdict == Verdict::pass ? reading_text(world, result) : "";
  if (!result.reading || !result.reading->value) return text;
  for (const Lift& lift : result.reading->lifts)
    text += fmt::format("{}the recommended weight limit is {:.1f} kg at the origin and {:.1f} kg at the destination",
                        text.empty() ? "By NIOSH, " : "; ", lift.multipliers[0].limit(), lift.multipliers[1].limit());
  return text;
}

void add_reading(Json& out, const World& /*world*/, const Check& check, const CheckResult& result) {
  out.add("limit", check.score.limit);
  out.add("value", result.reading && result.reading->value ? Json(rounded(*result.reading->value, 2)) : Json());
  if (!result.reading) return;
  if (result.reading->time) out.add("time", rounded(*result.reading->time, 3));
  if (!result.reading->note.empty()) out.add("note", result.reading->note);
}

}  // namespace

const CheckKind& score_kind(ScoreMethod method) {
  static const auto kinds = [] {
    std::array<CheckKind, all_methods.size()> all;
    for (const ScoreMethod one : all_methods)
      all[index_of(one)] = {.key = method_names[index_of(one)],
                            .unit = MarginUnit::score,
                            .method = one,
                            .is_concave = true,
                            .keys = score_keys,
                            .suggest = suggest_score,
                            .evaluate = evaluate_score_from,
                            .evaluate_in_tasks = evaluate_tasks,
                            .name = score_name,
                            .requirement_text = score_requirement_text,
                            .failure_text = reading_text,
                            .detail_text = score_detail_text,
                            .add_results = add_reading};
    return all;
  }();
  return kinds[index_of(method)];
}

}  // namespace crewfit
