#include "report/pages/run_summary.h"

#include <fmt/format.h>

#include "analysis/checks/load_share.h"
#include "report/pages/front_page.h"
#include "report/pages/page_parts.h"
#include "report/wording/wording.h"
#include "study/fit/changes.h"

namespace crewfit {
namespace {

/// The first page must hold its picture too.
constexpr std::size_t most_lines_listed = 8;
constexpr std::size_t most_members_listed = 4;

std::string crew_sentence(const World& world, Units units) {
  if (world.crew.empty()) return "";
  if (world.crew.size() > most_members_listed)
    return fmt::format("A crew of {} was tried. That says nothing of people of other sizes.", world.crew.size());
  std::vector<std::string> each;
  each.reserve(world.crew.size());
  for (const Member& member : world.crew) each.push_back(fmt::format("{} ({})", member.name, body_text(member, units)));
  return fmt::format("Tried: {}. That says nothing of people of other sizes.", fmt::join(each, "; "));
}

std::string miss_sentence(const StudyRun& run, std::size_t index, Units units) {
  const Check& check = run.compiled.checks[index];
  const CheckResult& result = run.assessment.results[index];
  const std::string& who = run.world().crew[check.member].name;
  const std::string cause = cause_text(run.world(), result, units);
  if (result.verdict == Verdict::unsolved)
    return fmt::format("{} could not be judged on “{}”: {}.", who, check.name, cause);
  std::string extent;
  if (result.has_margin && check.kind->method && check.kind->method != ScoreMethod::comfort)
    extent = ". The limit is " + value_text(*check.kind->method, check.score.limit);
  else if (result.has_margin)
    extent = fmt::format(" (margin {})", margin_text(result, units));
  return fmt::format("{} fails “{}”: {}{}.", who, check.name, cause, extent);
}

std::string misfit_sentence(const StudyRun& run, std::size_t member, Units units) {
  return fmt::format("{} does not fit: {}.", run.world().crew[member].name,
                     misfit_text(run.world(), run.assessment.fits[member], units));
}

std::vector<std::string> failure_lines(const StudyRun& run, Units units) {
  const World& world = run.world();
  std::vector<std::string> lines;
  for (std::size_t member = 0; member < world.crew.size(); ++member) {
    const Member& who = world.crew[member];
    if (!run.assessment.fits[member].fits()) lines.push_back(misfit_sentence(run, member, units));
    for (std::size_t i = 0; i < who.tasks.size(); ++i)
      if (const std::optional<PlanFailure>& failure = run.timeline.rows[member].outcomes[i].failure)
        lines.push_back(fmt::format("{} cannot {}: {}.", who.name, task_text(world, who.tasks[i]),
                                    failure_text(world, *failure, units)));
  }
  for (const std::size_t check : checks_by_margin(run))
    if (run.assessment.results[check].verdict != Verdict::pass) lines.push_back(miss_sentence(run, check, units));
  if (const std::size_t count = lines.size(); count > most_lines_listed + 1) {
    lines.resize(most_lines_listed);
    lines.push_back(fmt::format("There are {} more, which the pages below give.", count - most_lines_listed));
  }
  return lines;
}

std::string requirements_text(const StudyRun& run, const std::vector<CrewFix::Requirement>& requirements) {
  std::map<std::size_t, std::vector<std::string>> by_member;
  for (const auto& [member, check] : requirements)
    by_member[member].push_back(check ? fmt::format("“{}”", run.compiled.checks[*check].name) : "the lack of room");
  std::vector<std::string> each;
  each.reserve(by_member.size());
  for (const auto& [member, names] : by_member)
    each.push_back(fmt::format("{} for {}", fmt::join(names, " and "), run.world().crew[member].name));
  return fmt::to_string(fmt::join(each, ", and "));
}

std::string lighter_load_sentence(const std::string& requirement, double share) {
  return share > 0 ? fmt::format("To mend {} with the same postures, cut the load to {:.0f}% of its weight.",
                                 requirement, 100 * share)
                   : fmt::format("No lighter load mends {}, so the layout or the pace must change.", requirement);
}

std::vector<std::string> remedy_lines(const StudyRun& run, const CrewFix& fix, Units units) {
  std::vector<std::string> lines;
  lines.reserve(fix.moves.size());
  for (const auto& [name, shift] : fix.moves)
    lines.push_back(fmt::format("Move {} by {}.", name, shift_text(shift, units)));
  if (!fix.moves.empty())
    lines.push_back(fmt::format(
        "The study was run again with {}, which mends {}. Less may do, and whether it can be built was not judged.",
        fix.moves.size() == 1 ? "this move" : "these moves together", requirements_text(run, fix.mended)));
  if (!fix.broken.empty())
    lines.push_back(fmt::format("It brings a new failure: {}.", requirements_text(run, fix.broken)));
  std::vector<CrewFix::Requirement> left;
  for (std::size_t i = 0; i < run.compiled.checks.size(); ++i) {
    const Check& check = run.compiled.checks[i];
    const CheckResult& result = run.assessment.results[i];
    const CrewFix::Requirement requirement{check.member, i};
    if (result.verdict != Verdict::fail || std::ranges::count(fix.mended, requirement) > 0) continue;
    if (const std::optional<double> share = lines.size() < most_lines_listed
                                                ? passing_load_share(run.world(), run.timeline, check, result)
                                                : std::nullopt)
      lines.push_back(lighter_load_sentence(requirements_text(run, {requirement}), *share));
    else
      left.push_back(requirement);
  }
  if (!left.empty())
    lines.push_back(fmt::format("No simple change was found that mends {}.", requirements_text(run, left)));
  return lines;
}

std::string marginal_sentence(const StudyRun& run, Units units) {
  const std::vector<CheckResult>& results = run.assessment.results;
  const auto count = std::ranges::count_if(results, &CheckResult::is_marginal);
  if (count == 0) return "";
  const auto tightest = std::ranges::min_element(results, {}, [](const CheckResult& result) {
    return std::pair(!result.is_marginal(), std::min(result.margin, result.clearance.value_or(result.margin)));
  });
  const Check& check = run.compiled.checks[static_cast<std::size_t>(tightest - results.begin())];
  return fmt::format(
      "{} marginal, with less than {} of reach or clearance to spare, which is about the model's own "
      "error. {} “{}” for {}.",
      count == 1 ? "One pass is" : fmt::format("{} passes are", count), format_length(marginal, units),
      count == 1 ? "It is" : "The tightest is", check.name, run.world().crew[check.member].name);
}

/// The picture and the 3D view: someone who does not fit, or the worst failure, or else everyone as they start.
void add_lead(Json& page, const StudyRun& run, Units units, const PictureMaker& make_picture) {
  const std::vector<std::size_t> checks = checks_by_margin(run);
  const auto worst =
      std::ranges::find(checks, Verdict::fail, [&](std::size_t i) { return run.assessment.results[i].verdict; });
  const std::vector<BodyFit>& fits = run.assessment.fits;
  PictureRequest request;
  std::string caption = "The workplace at the start.";
  if (const auto misfit = std::ranges::find(fits, false, &BodyFit::fits); misfit != fits.end()) {
    const auto member = static_cast<std::size_t>(misfit - fits.begin());
    request = requirement_picture(fit_check(member), 0);
    caption = misfit_sentence(run, member, units);
  } else if (worst != checks.end()) {
    request = requirement_picture(run.compiled.checks[*worst], *worst);
    caption = miss_sentence(run, *worst, units);
  }
  request = as_lead(std::move(request));
  page.add("lead", lead_figure_values(make_picture(request), caption));
  page.add("model", model_values(request, make_picture));
}

}  // namespace

std::vector<std::size_t> checks_by_margin(const StudyRun& run, std::optional<std::size_t> member) {
  std::vector<std::size_t> own;
  for (std::size_t i = 0; i < run.compiled.checks.size(); ++i)
    if (const std::size_t its = run.compiled.checks[i].member; member.value_or(its) == its) own.push_back(i);
  std::ranges::stable_sort(own, {}, [&](std::size_t i) {
    const CheckResult& result = run.assessment.results[i];
    return result.kind == &reach_kind ? result.margin : result.linear_margin.metres;
  });
  return own;
}

void add_run_summary(Json& page, const StudyRun& run, const CrewFix& fix, Units units,
                     const PictureMaker& make_picture) {
  page.add("verdict", verdict_text(run));
  page.add("verdict_style", all_succeeded(run) ? "pass" : "fail");
  page.add("tried", crew_sentence(run.world(), units));
  page.add("failures", lines_if_any(failure_lines(run, units)));
  page.add("remedies", lines_if_any(remedy_lines(run, fix, units)));
  page.add("marginal_passes", marginal_sentence(run, units));
  add_lead(page, run, units, make_picture);
}

}  // namespace crewfit
