#include "analysis/fit/findings.h"

#include <map>

namespace crewfit {
namespace {

using VerdictOf = std::function<Verdict(std::size_t)>;

template <typename Key>
std::vector<std::pair<Key, std::size_t>> commonest_first(const std::map<Key, std::size_t>& counts) {
  std::vector<std::pair<Key, std::size_t>> list(counts.begin(), counts.end());
  std::ranges::stable_sort(list, std::greater{}, &std::pair<Key, std::size_t>::second);
  return list;
}

class StumpFinder {
 public:
  explicit StumpFinder(std::span<const Participant> people) : people_(people) {
    for (std::size_t dimension = 0; dimension < dimension_count; ++dimension) {
      std::vector<std::pair<double, std::size_t>>& order = orders_[dimension];
      for (std::size_t i = 0; i < people.size(); ++i)
        if (people[i].dimensions.knows(dimension)) order.emplace_back(people[i].dimensions.values[dimension], i);
      if (order.size() < people.size() / 2) order.clear();
      std::ranges::sort(order);
    }
  }

  std::vector<DecisionStump> best_stumps(const VerdictOf& verdict_of) const {
    constexpr std::size_t most = 3;
    std::vector<Verdict> verdicts(people_.size());
    for (std::size_t i = 0; i < verdicts.size(); ++i) verdicts[i] = verdict_of(i);
    std::vector<DecisionStump> stumps;
    for (std::size_t dimension = 0; dimension < dimension_count; ++dimension)
      if (const std::optional<DecisionStump> stump = stump_for(dimension, verdicts)) stumps.push_back(*stump);
    std::ranges::stable_sort(stumps, std::greater{}, &DecisionStump::youden_index);
    stumps.resize(std::min(stumps.size(), most));
    return stumps;
  }

 private:
  std::optional<DecisionStump> stump_for(std::size_t dimension, const std::vector<Verdict>& verdicts) const {
    const std::vector<std::pair<double, std::size_t>>& order = orders_[dimension];
    EnumArray<Verdict, double, 3> all{};
    for (const auto& [value, person] : order) ++all[verdicts[person]];
    if (all[Verdict::pass] == 0 || all[Verdict::fail] == 0) return std::nullopt;
    EnumArray<Verdict, double, 3> below{};
    DecisionStump best{dimension};
    for (std::size_t i = 0; i + 1 < order.size(); ++i) {
      ++below[verdicts[order[i].second]];
      const double fail = below[Verdict::fail] / all[Verdict::fail];
      const double pass = below[Verdict::pass] / all[Verdict::pass];
      if (order[i].first == order[i + 1].first || std::abs(fail - pass) <= best.youden_index()) continue;
      const double cut = (order[i].first + order[i + 1].first) / 2;
      best = fail > pass ? DecisionStump{dimension, cut, true, fail, pass}
                         : DecisionStump{dimension, cut, false, 1 - fail, 1 - pass};
    }
    // The two-sample Kolmogorov-Smirnov critical value at 5%, with a Bonferroni correction over the dimensions.
    const double by_chance =
        std::sqrt(std::log(2 * dimension_count / 0.05) / 2 * (1 / all[Verdict::pass] + 1 / all[Verdict::fail]));
    return best.youden_index() > std::max(0.25, by_chance) ? std::optional(best) : std::nullopt;
  }

  std::span<const Participant> people_;
  std::array<std::vector<std::pair<double, std::size_t>>, dimension_count> orders_;
};

bool ask_the_same(const Check& one, const Check& other) {
  const auto limbs_held = [](const Check& check) {
    Channels limbs = 0;
    for (const HeldLimb& held : check.holding.value_or(std::vector<HeldLimb>{})) limbs |= only(held.limb);
    return std::pair(check.holding.has_value(), limbs);
  };
  return one.kind == other.kind && one.grip == other.grip && one.terms == other.terms && one.score == other.score &&
         one.conditions == other.conditions && one.seeing.has_value() == other.seeing.has_value() &&
         limbs_held(one) == limbs_held(other);
}

CheckFinding finding_on(const FitTrial& trial, std::size_t check, const Sampling& sampling,
                        const StumpFinder& stump_finder) {
  const VerdictOf verdict_of = [&](std::size_t i) { return trial.fittings[i].summaries[check].verdict; };
  CheckFinding finding{
      .check = check, .passing = shares_of(sampling, verdict_of), .stumps = stump_finder.best_stumps(verdict_of)};
  // The margins of someone who does not fit say little about a check, and would hide its real worst case. A clearance
  // is measured as well for them as for anyone.
  const bool needs_fit = trial.checks[check].kind != &clear_kind;
  const auto rank = [&](std::size_t i) {
    const CheckSummary& summary = trial.fittings[i].summaries[check];
    return std::tuple(summary.verdict == Verdict::pass, needs_fit && !trial.fittings[i].fits(), !summary.has_margin,
                      summary.margin);
  };
  std::map<std::pair<Cause, PartId>, std::size_t> causes;
  for (std::size_t i = 0; i < trial.fittings.size(); ++i) {
    const std::vector<CheckSummary>& summaries = trial.fittings[i].summaries;
    const CheckSummary& summary = summaries[check];
    if (summary.verdict == Verdict::unsolved) continue;
    if (!finding.worst || rank(i) < rank(*finding.worst)) finding.worst = i;
    if (summary.verdict == Verdict::pass) {
      finding.marginal += summary.is_marginal ? 1 : 0;
      continue;
    }
    ++finding.failures;
    ++causes[{summary.cause, summary.cause == Cause::blocked ? summary.part : no_part}];
    if (std::ranges::count(summaries, Verdict::pass, &CheckSummary::verdict) + 1 == std::ssize(summaries))
      ++finding.alone;
  }
  if (causes.empty()) return finding;
  const auto [cause, count] = commonest_first(causes).front();
  std::tie(finding.cause, finding.part) = cause;
  finding.of_that_cause = count;
  return finding;
}

}  // namespace

Findings findings_of(const FitTrial& trial, const Sampling& sampling) {
  const std::vector<Fitting>& fittings = trial.fittings;
  const VerdictOf verdict_of = [&](std::size_t i) { return fittings[i].verdict; };
  const StumpFinder stump_finder(sampling.people);
  Findings findings{.fitting = shares_of(sampling, [&](std::size_t i) { return fittings[i].summaries.back().verdict; }),
                    .passing = shares_of(sampling, verdict_of),
                    .stumps = stump_finder.best_stumps(verdict_of)};
  findings.marginal = shares_of(sampling, [&](std::size_t i) {
    if (fittings[i].verdict != Verdict::pass) return fittings[i].verdict;
    return fittings[i].is_marginal() ? Verdict::pass : Verdict::fail;
  });
  for (std::size_t k = 0; k < Findings::errors.size(); ++k)
    findings.with_error[k] =
        shares_of(sampling, [&](std::size_t i) { return verdict_with_error(fittings[i], Findings::errors[k]); });
  for (std::size_t check = 0; check < trial.checks.size(); ++check)
    findings.checks.push_back(finding_on(trial, check, sampling, stump_finder));
  std::ranges::stable_sort(findings.checks, std::greater{},
                           [](const CheckFinding& one) { return std::tuple(one.alone, one.failures, one.marginal); });

  std::map<std::vector<std::size_t>, std::size_t> combinations;
  for (const Fitting& fitting : fittings) {
    std::vector<std::size_t> failed;
    for (std::size_t check = 0; check < fitting.summaries.size(); ++check)
      if (fitting.summaries[check].verdict == Verdict::fail) failed.push_back(check);
    if (failed.size() > 1) ++combinations[failed];
  }
  findings.combinations = commonest_first(combinations);
  // List the fit check only if someone fails it.
  std::erase_if(findings.checks,
                [&](const CheckFinding& one) { return trial.checks[one.check].is_fit && one.failures == 0; });
  return findings;
}

Comparison compare(const FitTrial& before, const FitTrial& after, const Sampling& sampling) {
  const VerdictOf was = [&](std::size_t i) { return before.fittings[i].verdict; };
  const VerdictOf is = [&](std::size_t i) { return after.fittings[i].verdict; };
  Comparison comparison{shares_of(sampling, was), shares_of(sampling, is)};
  const auto add_row = [&](const std::string& name, const VerdictOf& old, const VerdictOf& now) {
    Comparison::Row& row = comparison.rows.emplace_back(Comparison::Row{name});
    for (std::size_t i = 0; i < sampling.people.size(); ++i) {
      if (old(i) == Verdict::fail && now(i) == Verdict::pass) row.gained.push_back(i);
      if (old(i) == Verdict::pass && now(i) == Verdict::fail) row.lost.push_back(i);
    }
  };
  add_row("", was, is);
  for (std::size_t k = 0; k < after.checks.size(); ++k) {
    const std::string& name = after.checks[k].name;
    const auto same =
        static_cast<std::size_t>(std::ranges::find(before.checks, name, &Check::name) - before.checks.begin());
    if (same == before.checks.size() || !ask_the_same(before.checks[same], after.checks[k]))
      comparison.unmatched.push_back(name);
    const auto all_fit = [](const FitTrial& trial) { return std::ranges::all_of(trial.fittings, &Fitting::fits); };
    if (same < before.checks.size() && !(after.checks[k].is_fit && all_fit(before) && all_fit(after)))
      add_row(
          name, [&](std::size_t i) { return before.fittings[i].summaries[same].verdict; },
          [&](std::size_t i) { return after.fittings[i].summaries[k].verdict; });
  }
  for (const Check& check : before.checks)
    if (std::ranges::count(after.checks, check.name, &Check::name) == 0) comparison.unmatched.push_back(check.name);
  return comparison;
}

}  // namespace crewfit
