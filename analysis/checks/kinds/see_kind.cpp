#include <fmt/format.h>

#include "analysis/checks/evaluator.h"
#include "analysis/checks/sight_check.h"
#include "core/io/keys.h"

namespace crewfit {
namespace {

void see_keys(Keys& keys, CheckSpec& check) {
  auto& terms = check.terms.as<SightTerms>();
  keys["see"].required().label("Target").target(check.target);
  keys["eyes"].label("Eyes needed").choice(terms.needs_both_eyes, words("either both"));
  keys["turn"].label("May turn").choice(terms.head_may_turn, words("eyes head"));
  keys["share"].label("Share in view").means("The least per cent that must be visible").share(terms.share, {0, 100});
  keys.expect(terms.share == 0 || terms.share > 0.01, "share", "a share is in per cent");
  keys["angle"].label("Angle to its face").means("At least").angle(terms.angle, {0, 89});
  keys["distance"].span(terms.distance);
  keys["mirror"].label("Mirror").references(check.mirror);
}

std::string_view see_fault(const Check& check) {
  const bool has_no_surface = check.terms.as<SightTerms>().share > 0 && check.target.parts.empty();
  return has_no_surface ? R"(a "share" is of a site's "part" or plain shape)" : "";
}

CheckResult evaluate_see(CheckEvaluator& evaluator, const Check& check, CheckDetail detail) {
  const Stance& stance = evaluator.context_of(check).stance;
  const Scene& scene = evaluator.world().layout->scene;
  CheckResult result = evaluate_vision(check, stance, scene, evaluator.shift_of(check.target));
  result.unobstructed = result.linear_margin;
  if (detail == CheckDetail::shown && !result.sighting->share)
    result.sighting->share = share_seen(check, stance, scene, evaluator.shift_of(check.target), result);
  return result;
}

std::string see_requirement_text(const Check& check, Units units) {
  const auto& terms = check.terms.as<SightTerms>();
  const double share = share_required(check);
  std::string text =
      fmt::format("{}in sight{}{}{}", share > 0 ? fmt::format("{:g}% ", 100 * share) : "",
                  terms.needs_both_eyes ? " with both eyes" : "", terms.head_may_turn ? "" : ", head still",
                  check.mirror.empty() ? "" : ", in a mirror");
  if (terms.angle > 0) text += fmt::format(", at {:g}° or squarer", degrees(terms.angle));
  if (terms.distance)
    text += fmt::format(", from {} to {}", format_length(terms.distance->low, units),
                        format_length(terms.distance->high, units));
  return text;
}

void add_see_results(Json& out, const World& /*world*/, const Check& /*check*/, const CheckResult& result) {
  if (!result.sighting) return;
  const Sighting& seen = *result.sighting;
  const auto angle = [](double value) { return rounded(degrees(value), 2); };
  out.add("limit", seen.limit);
  out.add("left_eye", seen.eyes[Side::left]);
  out.add("right_eye", seen.eyes[Side::right]);
  out.add("head_turns", seen.turns_head);
  out.add("distance", rounded(seen.distance, 4));
  out.add("azimuth", angle(seen.azimuth));
  out.add("elevation", angle(seen.elevation));
  if (seen.face_angle) out.add("face_angle", angle(*seen.face_angle));
  if (seen.share) out.add("visible", rounded(*seen.share, 3));
}

}  // namespace

std::string sight_failure_text(const World& world, const CheckResult& result) {
  const std::string part = world.name_of(result.blocking_part);
  const std::string_view limit = result.sighting->limit;
  if (limit == "turn") return "too far round to look at";
  if (limit == "angle")
    return result.sighting->face_angle ? "seen too obliquely" : "there is no surface there to have an angle";
  if (limit == "distance") return "too near or too far to read";
  if (limit == "mirror") return "outside the view in " + part;
  return (limit == "share" ? "too much hidden by " : "hidden by ") + part;
}

std::string sighting_text(const World& /*world*/, const CheckResult& result, Units units) {
  if (!result.sighting) return "";
  const Sighting& seen = *result.sighting;
  std::string text = fmt::format("{} away, {:.0f}° {} and {:.0f}° {}; {}", format_length(seen.distance, units),
                                 std::abs(degrees(seen.azimuth)), seen.azimuth < 0 ? "right" : "left",
                                 std::abs(degrees(seen.elevation)), seen.elevation < 0 ? "down" : "up",
                                 seen.turns_head ? "the head turns" : "eyes alone");
  if (seen.eyes[Side::left] != seen.eyes[Side::right])
    text += seen.eyes[Side::left] ? "; left eye only" : "; right eye only";
  if (seen.face_angle) text += fmt::format("; at {:.0f}° to its face", degrees(*seen.face_angle));
  if (seen.share) text += fmt::format("; {:.0f}% in view", std::floor(100 * *seen.share));
  return text;
}

constexpr CheckKind see_kind{.key = "see",
                             .menu = "Vi&sion check",
                             .target = TargetUse::seen,
                             .unit = MarginUnit::angle,
                             .blocked = "hidden by",
                             .keys = see_keys,
                             .suggest = [](CheckSpec& check, const std::string& site) { check.name = "see " + site; },
                             .fault = see_fault,
                             .evaluate = evaluate_see,
                             .name = [](const Check&, const std::string& target) { return "see " + target; },
                             .requirement_text = see_requirement_text,
                             .failure_text = sight_failure_text,
                             .detail_text = sighting_text,
                             .add_results = add_see_results};

}  // namespace crewfit
