#include <fmt/format.h>

#include "analysis/checks/evaluator.h"
#include "analysis/checks/travel.h"
#include "core/io/keys.h"

// The distance from the point between the eyes to a target, which must be within a range.

namespace crewfit {
namespace {

struct EyeDistanceTerms {
  Range within{0.5, 0.75};

  bool operator==(const EyeDistanceTerms&) const = default;
};

void eye_distance_keys(Keys& keys, CheckSpec& check) {
  Range& within = check.terms.as<EyeDistanceTerms>().within;
  keys["eye_distance"].required().label("Target").target(check.target);
  keys["within"].required().label("Distance").means("The nearest and the furthest").span(within);
  keys.expect(within.low >= 0 && within.width() > 0, "within", "give the nearest and the furthest distance");
  keys.expect(within.high <= 15, "within", "this is at most 15 m; is it in millimetres or inches?");
}

CheckResult distance_result(const Vec3& eye, const Vec3& target, const Range& within) {
  const double distance = (target - eye).norm();
  const bool is_far = distance > within.middle();
  const double margin = is_far ? within.high - distance : distance - within.low;
  // The seat search follows this gradient.
  const Vec3 better = (target - eye).normalized() * (is_far ? 1 : -1);
  const LinearMargin linear{.metres = margin, .body_gradient = better, .target_gradient = -better};
  const Cause cause = is_far ? Cause::too_far : Cause::over_limit;
  return {.verdict = margin > 0 ? Verdict::pass : Verdict::fail,
          .margin = margin,
          .cause = margin > 0 ? Cause::none : cause,
          .target = target,
          .linear_margin = linear,
          .unobstructed = linear,
          .line = {eye, target}};
}

/// A target on a moving part must be within range through its whole travel.
CheckResult evaluate_eye_distance(CheckEvaluator& evaluator, const Check& check, CheckDetail /*detail*/) {
  const Layout& layout = *evaluator.world().layout;
  const Stance& stance = evaluator.context_of(check).stance;
  const Vec3 eye = point_between_eyes(stance.pose);
  std::vector<CheckResult> results;
  for (const Travel& travel : stops_through(layout, check.target.mover)) {
    Transform moved = translation(evaluator.shift_of(check.target));
    if (check.target.mover) moved = moved * places_in(layout, {.travel = travel})[*check.target.mover];
    const Vec3 target = moved * check.target.point_for(inverse(moved) * eye);
    results.push_back(distance_result(eye, target, check.terms.as<EyeDistanceTerms>().within));
    results.back().travel = travel;
    results.back().posture = stance.figure.posture;
  }
  return std::ranges::min(results, is_worse);
}

std::string eye_distance_requirement_text(const Check& check, Units units) {
  const Range& within = check.terms.as<EyeDistanceTerms>().within;
  return fmt::format("{} to {} from the eyes", format_length(within.low, units), format_length(within.high, units));
}

// A result has no line if the person could not take their working posture.
std::string eye_distance_detail_text(const World& /*world*/, const CheckResult& result, Units units) {
  return result.line.empty() ? "" : format_length((result.line[1] - result.line[0]).norm(), units) + " from the eyes";
}

void add_eye_distance(Json& out, const World& /*world*/, const Check& /*check*/, const CheckResult& result) {
  if (!result.line.empty()) out.add("distance", rounded((result.line[1] - result.line[0]).norm(), 4));
}

}  // namespace

extern constexpr CheckKind eye_distance_kind{
    .key = "eye_distance",
    .menu = "Eye &distance check",
    .target = TargetUse::seen,
    .over_limit = "too near",
    .keys = eye_distance_keys,
    .suggest = [](CheckSpec& check, const std::string& site) { check.name = "distance to " + site; },
    .evaluate = evaluate_eye_distance,
    .name = [](const Check&, const std::string& target) { return "distance to " + target; },
    .requirement_text = eye_distance_requirement_text,
    .failure_text = [](const World&, const CheckResult& result) -> std::string {
      return result.cause == Cause::too_far ? "too far" : "too near";
    },
    .detail_text = eye_distance_detail_text,
    .add_results = add_eye_distance};

}  // namespace crewfit
