#include "report/wording/differences.h"

#include <fmt/format.h>

#include "report/wording/wording.h"

namespace crewfit {
namespace {

void add_side(const StudyRun& run, std::size_t side, Units units, std::vector<Difference>& all) {
  const World& world = run.world();
  const auto add = [&](const std::string& what, const Difference::Side& found) {
    const std::string& who = world.crew[*found.member].name;
    const auto same = std::ranges::find_if(
        all, [&](const Difference& one) { return one.who == who && one.what == what && !one.sides[side].verdict; });
    (same != all.end() ? *same : all.emplace_back(Difference{.who = who, .what = what})).sides[side] = found;
  };
  for (std::size_t member = 0; member < world.crew.size(); ++member) {
    const BodyFit& fit = run.assessment.fits[member];
    add("fits",
        {fit.fits() ? Verdict::pass : Verdict::fail, fit.fits() ? "fits" : misfit_text(world, fit, units), member});
    for (std::size_t i = 0; i < world.crew[member].tasks.size(); ++i) {
      const std::optional<PlanFailure>& failure = run.timeline.rows[member].outcomes[i].failure;
      add(task_text(world, world.crew[member].tasks[i]),
          {failure ? Verdict::fail : Verdict::pass, failure ? failure_text(world, *failure, units) : "done", member});
    }
  }
  for (std::size_t i = 0; i < run.compiled.checks.size(); ++i) {
    const CheckResult& result = run.assessment.results[i];
    const std::string cause = cause_text(world, result);
    add(run.compiled.checks[i].name, {result.verdict, margin_text(result, units) + (cause.empty() ? "" : ", " + cause),
                                      run.compiled.checks[i].member, i});
  }
}

}  // namespace

std::vector<Difference> differences_between(const StudyRun& before, const StudyRun& after, Units units) {
  std::vector<Difference> all;
  add_side(before, 0, units, all);
  add_side(after, 1, units, all);
  std::erase_if(all, [](const Difference& one) {
    return one.sides[0].verdict == one.sides[1].verdict && one.sides[0].text == one.sides[1].text;
  });
  for (Difference& one : all) {
    const auto& [was, is] = one.sides;
    if (!was.verdict || !is.verdict) continue;
    one.kind = Difference::Kind::margin;
    if ((was.verdict == Verdict::pass) != (is.verdict == Verdict::pass))
      one.kind = is.verdict == Verdict::pass ? Difference::Kind::gains : Difference::Kind::loses;
  }
  std::ranges::stable_sort(all, {}, &Difference::kind);
  return all;
}

std::string differences_text(std::span<const Difference> differences) {
  const auto people = [&](Difference::Kind kind) {
    std::vector<std::string> names;
    for (const Difference& one : differences)
      if (one.kind == kind && std::ranges::count(names, one.who) == 0) names.push_back(one.who);
    return names.empty() ? "nobody" : fmt::to_string(fmt::join(names, ", "));
  };
  return fmt::format("Who gains in this study: {}. Who loses: {}.", people(Difference::Kind::gains),
                     people(Difference::Kind::loses));
}

}  // namespace crewfit
