#include "study/fit/fit_estimate.h"

#include <fmt/format.h>

#include "study/document/write_study.h"
#include "study/fit/fit_wording.h"

namespace crewfit {
namespace {

/// All of a study that a trial depends on, but for where things are and who is tried.
std::string apart_from_places(Study study) {
  study.views.clear();
  study.measures.clear();
  study.volumes.clear();
  study.fit = {};
  for (ObjectSpec& object : study.objects) {
    object.position.setZero();
    if (object.mesh) object.mesh->moved.clear();
    for (SiteSpec& site : object.sites)
      if (site.position) site.position->setZero();
  }
  return format_study(study);
}

/// A mesh file may have been read again.
bool has_the_same_things(const Layout& one, const Layout& other) {
  const auto kind_of = [](const Control& control) { return std::pair(control.name, control.position.has_value()); };
  return one.scene.parts.size() == other.scene.parts.size() && one.seats.size() == other.seats.size() &&
         std::ranges::equal(one.objects, other.objects, {}, &PlacedObject::model, &PlacedObject::model) &&
         std::ranges::equal(one.controls, other.controls, {}, kind_of, kind_of);
}

}  // namespace

std::optional<Estimate> estimate_for(const FitRun& run, const Study& moved, const Layout& layout) {
  if (!moved.fit.who.text.empty() && moved.fit.who != run.study.fit.who) return std::nullopt;
  if (!has_the_same_things(*run.trial.world.layout, layout) || apart_from_places(run.study) != apart_from_places(moved))
    return std::nullopt;
  return Estimate(run.trial, moves_between(run.trial, layout));
}

std::string estimate_text(const Estimate& estimate, const Sampling& sampling) {
  std::vector<std::string> each;
  for (const Sex sex : both_sexes)
    if (const std::optional<EstimatedShare> passing = estimate.passing(sampling, sex))
      each.push_back(fmt::format("{:.0f}% of {} ({:.0f} to {:.0f})", 100 * passing->share, group_words[sex],
                                 std::floor(100 * passing->interval.low + 1e-6),
                                 std::abs(std::ceil(100 * passing->interval.high - 1e-6))));
  return fmt::format("Estimate: {} pass every check", fmt::join(each, " and "));
}

}  // namespace crewfit
