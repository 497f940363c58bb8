#include <fmt/format.h>

#include "analysis/checks/evaluator.h"
#include "analysis/checks/sight_check.h"
#include "core/io/keys.h"

namespace crewfit {
namespace {

void over_nose_keys(Keys& keys, CheckSpec& check) {
  keys["over_nose"]
      .required()
      .label("Down to")
      .means("Degrees down")
      .angle(check.terms.as<SightTerms>().angle, {-45, 80});
}

void suggest_over_nose(CheckSpec& check, const std::string& /*site*/) {
  check.name = "over the nose";
  check.terms.as<SightTerms>().angle = radians(10);
}

CheckResult evaluate_over_nose_check(CheckEvaluator& evaluator, const Check& check, CheckDetail /*detail*/) {
  CheckResult result =
      evaluate_over_nose(check, evaluator.context_of(check).stance, evaluator.world().layout->scene, Vec3::Zero());
  result.unobstructed = result.linear_margin;
  return result;
}

std::string over_nose_detail_text(const World& /*world*/, const CheckResult& result, Units /*units*/) {
  if (!result.sighting) return "";
  const double elevation = degrees(result.sighting->elevation);
  return fmt::format("the view goes to {:.1f}° {}", std::abs(elevation), elevation < 0 ? "down" : "up");
}

void add_over_nose_results(Json& out, const World& /*world*/, const Check& /*check*/, const CheckResult& result) {
  if (result.sighting) out.add("angle", rounded(degrees(-result.sighting->elevation), 2));
}

}  // namespace

constexpr CheckKind over_nose_kind{
    .key = "over_nose",
    .menu = "View over the &nose",
    .unit = MarginUnit::angle,
    .blocked = "hidden by",
    .is_concave = true,
    .keys = over_nose_keys,
    .suggest = suggest_over_nose,
    .evaluate = evaluate_over_nose_check,
    .name = [](const Check&, const std::string&) { return std::string("over the nose"); },
    .requirement_text =
        [](const Check& check, Units) {
          return fmt::format("view {:g}° down", degrees(check.terms.as<SightTerms>().angle));
        },
    .failure_text = sight_failure_text,
    .detail_text = over_nose_detail_text,
    .add_results = add_over_nose_results};

}  // namespace crewfit
