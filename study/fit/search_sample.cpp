#include "study/fit/search_sample.h"

#include <numeric>

namespace crewfit {
namespace {

/// The indices of one sex's people, from the shortest.
std::vector<std::size_t> in_order_of_stature(std::span<const Participant> people, Sex sex) {
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < people.size(); ++i)
    if (people[i].sex == sex) order.push_back(i);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return std::fmax(people[i].dimensions["stature"], 0.0); });
  return order;
}

/// Each person's greatest standard score among the main dimensions. `side` is -1 if the small matter most, and 1 if the
/// large do. The other side counts for less.
std::vector<double> greatest_scores(std::span<const Participant> people, double side) {
  std::vector<double> scores(people.size());
  for (const std::size_t dimension : main_dimensions()) {
    Vec3 sums = Vec3::Zero();
    for (const Participant& person : people)
      if (const double value = person.dimensions.values[dimension]; !std::isnan(value))
        sums += Vec3(1, value, value * value);
    const double mean = sums[1] / sums[0];
    const double deviation = std::sqrt(sums[2] / sums[0] - mean * mean) + 1e-6;
    for (std::size_t i = 0; i < people.size(); ++i) {
      const double score = (people[i].dimensions.values[dimension] - mean) / deviation;
      scores[i] = std::fmax(scores[i], std::abs(score) * (score * side < 0 ? 0.7 : 1.0));
    }
  }
  return scores;
}

/// Systematic sampling with unequal probabilities (Madow, 1949), with weights that undo them.
void draw_from(std::span<const Participant> pool, std::size_t count, double side, std::vector<Participant>& drawn) {
  if (pool.size() <= count) {
    drawn.insert(drawn.end(), pool.begin(), pool.end());
    return;
  }
  std::vector<double> sizes = greatest_scores(pool, side);
  for (std::size_t i = 0; i < pool.size(); ++i)
    sizes[i] = pool[i].weight * std::clamp(std::exp(sizes[i] * sizes[i] / 2), 2.0, 30.0);
  const double interval = std::reduce(sizes.begin(), sizes.end()) / static_cast<double>(count);
  double passed = 0.5;
  for (std::size_t i = 0; i < pool.size(); ++i) {
    const double before = std::exchange(passed, passed + sizes[i] / interval);
    if (const double hits = std::floor(passed) - std::floor(before); hits > 0)
      drawn.emplace_back(pool[i]).weight *= hits * interval / sizes[i];
  }
}

}  // namespace

Result<SearchSample> search_sample(const FitRun& run, const Assets& assets) {
  constexpr std::uint64_t other_seed = 0x5EA2C4;
  const bool is_synthetic = run.roster.sources.empty();
  FitSpec others = run.study.fit;
  others.seed ^= other_seed;
  others.sample = std::clamp<std::size_t>(others.sample, 4000, 20'000);
  const Result<Roster> source =
      is_synthetic ? make_roster(run.study, others, run.compiled.bodies[run.trial.member].population.get(), assets)
                   : run.roster;
  if (!source) return source.error();
  SearchSample sample{.is_held_out = std::vector<bool>(run.roster.people.size(), true)};
  for (const Sex sex : both_sexes) {
    if (!run.target[sex]) continue;
    std::vector<Participant> pool;
    for (bool is_second = true; const std::size_t i : in_order_of_stature(source->people, sex)) {
      is_second = !is_second;
      if (is_synthetic || is_second) pool.push_back(source->people[i]);
      if (!is_synthetic) sample.is_held_out[i] = !is_second;
    }
    // With both sexes, the smallest people are women and the largest men.
    const double side = sex == Sex::female ? -1.0 : 1.0;
    draw_from(pool, std::clamp<std::size_t>(run.roster.people.size() / 5, 40, 300),
              run.target[Sex::female] && run.target[Sex::male] ? side : 0.0, sample.people);
  }
  return sample;
}

}  // namespace crewfit
