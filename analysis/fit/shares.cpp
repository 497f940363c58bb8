#include "analysis/fit/shares.h"

namespace crewfit {
namespace {

class Tally {
 public:
  void add(Verdict verdict, double weight) {
    whole_ += weight;
    if (verdict == Verdict::unsolved) {
      ++share_.unsettled;
      return;
    }
    ++share_.people;
    settled_ += weight;
    squares_ += weight * weight;
    share_.count += verdict == Verdict::pass ? 1 : 0;
    passing_ += verdict == Verdict::pass ? weight : 0.0;
  }

  double whole() const { return whole_; }

  Share finished() {
    constexpr double z = 1.959964;
    if (settled_ <= 0) return share_;
    const double p = share_.share = passing_ / settled_;
    share_.at_least = passing_ / whole_;
    const double n = settled_ * settled_ / squares_;
    const double middle = (p + z * z / (2 * n)) / (1 + z * z / n);
    const double half = z * std::sqrt(p * (1 - p) / n + z * z / (4 * n * n)) / (1 + z * z / n);
    share_.interval = {std::max(middle - half, 0.0), std::min(middle + half, 1.0)};
    return share_;
  }

 private:
  Share share_;
  double whole_ = 0.0;
  double settled_ = 0.0;
  double squares_ = 0.0;
  double passing_ = 0.0;
};

}  // namespace

Shares shares_of(const Sampling& sampling, const std::function<Verdict(std::size_t)>& verdict_of) {
  const std::span<const Participant> people = sampling.people;
  std::vector<Verdict> verdicts(people.size());
  PerSex<Tally> tallies;
  for (std::size_t i = 0; i < people.size(); ++i)
    tallies[people[i].sex].add(verdicts[i] = verdict_of(i), people[i].weight);
  PerSex<double> scales{{1.0, 1.0}};
  if (sampling.women && tallies[Sex::female].whole() > 0 && tallies[Sex::male].whole() > 0)
    scales = {{*sampling.women / tallies[Sex::female].whole(), (1 - *sampling.women) / tallies[Sex::male].whole()}};
  Tally all;
  for (std::size_t i = 0; i < people.size(); ++i) all.add(verdicts[i], people[i].weight * scales[people[i].sex]);
  return {{{tallies[Sex::female].finished(), tallies[Sex::male].finished()}}, all.finished()};
}

Verdict verdict_with_error(const Fitting& fitting, double error) {
  Verdict verdict = Verdict::pass;
  for (const CheckSummary& summary : fitting.summaries) {
    if (summary.verdict == Verdict::unsolved)
      verdict = Verdict::unsolved;
    else if (!summary.is_length || summary.linear_margin.metres + error <= 0)
      return Verdict::fail;
  }
  return verdict;
}

bool meets(const Shares& shares, const PerSex<std::optional<double>>& target, double Share::* by) {
  return std::ranges::all_of(both_sexes,
                             [&](Sex sex) { return !target[sex] || shares.of[sex].*by >= *target[sex] - 1e-12; });
}

}  // namespace crewfit
