#include "analysis/design/remedy.h"

#include "analysis/design/linear_model.h"
#include "core/base/parallel.h"

namespace crewfit {
namespace {

using Amounts = std::vector<double>;
constexpr double millimetre = 0.001;

class Proposer {
 public:
  Proposer(const FitTrial& trial, std::span<const Participant> people, std::span<const Remedy> remedies, Amounts made,
           const PerSex<std::optional<double>>& target, double cushion)
      : remedies_(remedies),
        made_(std::move(made)),
        range_(setting_range(trial.world, trial.member)),
        cushion_(cushion) {
    for (std::size_t i = 0; i < people.size(); ++i) {
      const std::optional<double>& wanted = target[people[i].sex];
      if (!wanted) continue;
      allowed_[people[i].sex] += people[i].weight * (1 - *wanted);
      people_.push_back(&people[i]);
      models_.emplace_back(trial, i, remedies);
    }
  }

  Proposal run() const {
    Amounts amounts = made_;
    if (!make_enough(amounts)) return {amounts, false};
    trim_all(amounts);
    for (const double step : {0.016, 0.004})
      for (int round = 0; round < 12 && trade(amounts, step);) ++round;
    trim_all(amounts);
    return {amounts, true};
  }

 private:
  /// The weighted misses of those who must pass for the target to be met. Zero if it is met.
  double shortfall(const Amounts& amounts) const {
    Eigen::VectorXd change(std::ssize(amounts));
    SettingRange range = range_;
    for (std::size_t j = 0; j < amounts.size(); ++j) {
      const Remedy& remedy = remedies_[j];
      const double more = change[static_cast<Eigen::Index>(j)] = amounts[j] - made_[j];
      if (remedy.setting)
        (remedy.is_upper_end ? range.high : range.low)[*remedy.setting] += remedy.is_upper_end ? more : -more;
    }
    std::vector<std::pair<double, std::size_t>> misses(models_.size());
    parallel_for(misses.size(), [&](std::size_t i) {
      const auto [least, total] = models_[i].with(models_[i].gains(change).array() - cushion_, range);
      misses[i] = {least > 0 ? 0.0 : 1e-5 - least + 0.2 * total, i};
    });
    std::erase_if(misses, [](const auto& miss) { return miss.first == 0; });
    std::ranges::sort(misses, std::greater{});
    PerSex<double> allowed = allowed_;
    double sum = 0.0;
    for (const auto& [miss, i] : misses) {
      allowed[people_[i]->sex] -= people_[i]->weight;
      if (allowed[people_[i]->sex] < -1e-9) sum += miss * people_[i]->weight;
    }
    return sum;
  }

  Amounts moved(Amounts amounts, std::size_t which, double by) const {
    amounts[which] = remedies_[which].range.clamp(std::round((amounts[which] + by) / millimetre) * millimetre);
    return amounts;
  }

  /// Greedy descent: takes the step with the most gain for its cost until the target is met or nothing helps.
  bool make_enough(Amounts& amounts) const {
    double left = shortfall(amounts);
    for (int round = 0; round < 200 && left > 0; ++round) {
      std::optional<Amounts> best;
      double most = 0.0;
      for (const double step : {0.008, 0.002, 0.04}) {
        for (std::size_t i = 0; i < 2 * amounts.size(); ++i) {
          const Amounts next = moved(amounts, i / 2, i % 2 == 0 ? step : -step);
          const double gain = next == amounts ? 0.0 : (left - shortfall(next)) / remedies_[i / 2].cost;
          if (gain > most + 1e-9) std::tie(best, most) = std::pair(next, gain);
        }
        if (best) break;
      }
      if (!best) return false;
      amounts = *best;
      left = shortfall(amounts);
    }
    return left == 0;
  }

  void trim(Amounts& amounts, std::size_t which) const {
    const double sign = std::copysign(millimetre, amounts[which]);
    const auto is_enough_at = [&](long millimetres) {
      amounts[which] = sign * static_cast<double>(millimetres) + 0.0;
      return shortfall(amounts) == 0;
    };
    const double whole = amounts[which];
    long enough = std::lround(std::ceil(whole / sign - 1e-6));
    long too_little = -1;
    for (long next = enough - 1; enough - too_little > 1; next = (enough + too_little) / 2)
      (is_enough_at(next) ? enough : too_little) = next;
    amounts[which] = remedies_[which].range.clamp(sign * static_cast<double>(enough) + 0.0);
  }

  void trim_all(Amounts& amounts) const {
    for (std::size_t j = 0; j < amounts.size(); ++j) trim(amounts, j);
  }

  /// Increases one amount and trims the others, if that is cheaper. Returns whether it did.
  bool trade(Amounts& amounts, double step) const {
    for (std::size_t i = 0; i < 2 * amounts.size(); ++i) {
      Amounts next = moved(amounts, i / 2, i % 2 == 0 ? step : -step);
      if (std::abs(next[i / 2]) <= std::abs(amounts[i / 2]) || shortfall(next) > 0) continue;
      for (std::size_t j = 0; j < next.size(); ++j)
        if (j != i / 2) trim(next, j);
      if (cost_of(remedies_, next) >= cost_of(remedies_, amounts) - 1e-6) continue;
      amounts = next;
      return true;
    }
    return false;
  }

  std::span<const Remedy> remedies_;
  Amounts made_;
  SettingRange range_;
  double cushion_;
  std::vector<const Participant*> people_;  ///< Only those whose sex has a target.
  std::vector<LinearModel> models_;
  PerSex<double> allowed_{};  ///< The total weight of the people who may fail.
};

}  // namespace

double cost_of(std::span<const Remedy> remedies, const std::vector<double>& amounts) {
  double cost = 0.0;
  for (std::size_t i = 0; i < remedies.size(); ++i) cost += std::abs(amounts[i]) * remedies[i].cost;
  return cost;
}

Proposal propose(const FitTrial& trial, std::span<const Participant> people, std::span<const Remedy> remedies,
                 const std::vector<double>& made, const PerSex<std::optional<double>>& target, double cushion) {
  return Proposer(trial, people, remedies, made, target, cushion).run();
}

}  // namespace crewfit
