#include "analysis/design/cost_curve.h"

#include <numeric>
#include <ranges>

namespace crewfit {
namespace {

/// A quadratic penalty always leaves a small violation, so margins are asked to be this much greater, in metres.
constexpr double penalty_slack = 0.0005;

/// The violations, in metres, at which the penalty balances the cost: at first, when ranking people, and at last.
constexpr double loosest_violation = 0.02;
constexpr double ranking_violation = 0.004;
constexpr double tightest_violation = 0.00003;

class DesignDescent {
 public:
  DesignDescent(const DesignProblem& problem, double cushion) : problem_(problem), design_(problem.start) {
    for (std::size_t i = 0; i < problem.people.size(); ++i) {
      const LinearModel& model = problem.models[i];
      Person person{&problem.people[i], &model,
                    (model.gains(design_) - cushion * model.which_can_change()).array() - penalty_slack};
      seat(person, problem.range);
      kept_.push_back(person);
      total_[person.who->sex] += person.who->weight;
    }
  }

  const Design& design() const { return design_; }
  bool is_feasible() const { return std::ranges::none_of(kept_, &Person::fails); }

  /// Descends under rising penalties, until violations are of about this size.
  void solve(double violation) {
    const auto [cheapest, dearest] = std::ranges::minmax(problem_.remedies | std::views::transform(&Remedy::cost));
    const double first = cheapest / (2 * loosest_violation);
    const double ratio = dearest / (2 * violation) / first;
    const int stages = static_cast<int>(std::ceil(std::log(ratio) / std::log(5.0) - 1e-9));
    for (int stage = 0; stage <= stages; ++stage) descend(first * std::pow(ratio, 1.0 * stage / stages));
  }

  /// The same people, at the start.
  DesignDescent restarted() const {
    DesignDescent copy = *this;
    copy.design_ = problem_.start;
    for (Person& person : copy.kept_) {
      person.gains += person.model->gains(problem_.start) - person.model->gains(design_);
      seat(person, problem_.range);
    }
    return copy;
  }

  /// Discards the person with the greatest violation for their weight, of those whom the exclusion has room for.
  bool discard_one(double exclusion, bool must_fail) {
    const auto priority = [&](const Person& person) {
      const auto& [id, sex, dimensions, weight] = *person.who;
      const bool has_room = discarded_[sex] + weight <= (exclusion * problem_.excluded[sex] + 1e-9) * total_[sex];
      return has_room && (person.fails() || !must_fail) ? person.violations.norm() / weight : 0.0;
    };
    const auto worst = std::ranges::max_element(kept_, {}, priority);
    if (worst == kept_.end() || priority(*worst) == 0) return false;
    discarded_[worst->who->sex] += worst->who->weight;
    kept_.erase(worst);
    return true;
  }

 private:
  struct Person {
    const Participant* who;
    const LinearModel* model;
    Eigen::VectorXd gains;
    SeatSetting setting = SeatSetting::Zero();
    Eigen::VectorXd violations;

    bool fails() const { return violations.maxCoeff() >= penalty_slack; }
  };

  static void seat(Person& person, const SettingRange& range) {
    person.setting = person.model->best_setting(person.gains, range, person.setting);
    person.violations = person.model->violations(person.gains, person.setting);
    if (person.violations.maxCoeff() < 1e-6) person.violations.setZero();
  }

  static double loss_of(std::span<const Person> people) {
    return std::accumulate(people.begin(), people.end(), 0.0,
                           [](double sum, const Person& person) { return sum + person.violations.squaredNorm(); });
  }

  SettingRange range_in(const Design& design) const {
    SettingRange range = problem_.range;
    for (std::size_t i = 0; i < design.size(); ++i)
      if (const Remedy& remedy = problem_.remedies[i]; remedy.setting)
        (remedy.is_upper_end ? range.high : range.low)[*remedy.setting] +=
            remedy.is_upper_end ? design[i].amount : -design[i].amount;
    return range;
  }

  /// The people in a design that differs from the present one in one remedy.
  std::vector<Person> people_in(const Design& design, std::size_t changed) const {
    const SettingRange range = range_in(design);
    const bool is_travel = problem_.remedies[changed].setting.has_value();
    std::vector<Person> people = kept_;
    for (Person& person : people) {
      person.gains += person.model->by_shift(changed) * (design[changed].shift - design_[changed].shift);
      if (is_travel) person.setting = person.model->own_range(range).clamp(person.setting);
      if ((is_travel && !person.violations.isZero(0.0)) ||
          !(person.model->violations(person.gains, person.setting) - person.violations).isZero(1e-6))
        seat(person, range);
    }
    return people;
  }

  /// The gradient of the loss in a remedy's shift. Each seat is at its optimum, so the envelope theorem gives it.
  Vec3 gradient_of(std::size_t which) const {
    const Remedy& remedy = problem_.remedies[which];
    const SettingRange range = range_in(design_);
    Vec3 gradient = Vec3::Zero();
    for (const Person& person : kept_) {
      if (person.violations.isZero(0.0)) continue;
      gradient -= 2 * person.model->by_shift(which).transpose() * person.violations;
      if (!remedy.setting) continue;
      const Eigen::Index i = *remedy.setting;
      const double outwards = (remedy.is_upper_end ? 2 : -2) * person.model->by_setting().col(i).dot(person.violations);
      if (std::abs(person.setting[i] - (remedy.is_upper_end ? range.high : range.low)[i]) < 1e-6)
        gradient.x() -= std::max(outwards, 0.0);
    }
    return gradient;
  }

  /// For each of several distances from the present value, the buildable design that the gradient favours most.
  std::vector<Design> candidates(std::size_t which, const Vec3& gradient) const {
    constexpr std::array<double, 8> radii{0.0011, 0.003, 0.007, 0.017, 0.04, 0.1, 0.25, any_depth};
    const Remedy& remedy = problem_.remedies[which];
    const DesignValue& now = design_[which];
    std::array<std::vector<std::pair<double, const DesignValue*>>, radii.size()> shells;
    for (const DesignValue& value : remedy.values) {
      const Vec3 step = value.shift - now.shift;
      const double gain = remedy.cost * (std::abs(now.amount) - std::abs(value.amount)) - gradient.dot(step);
      if (gain > 0)
        shells[static_cast<std::size_t>(std::ranges::lower_bound(radii, step.norm()) - radii.begin())].emplace_back(
            gain, &value);
    }
    std::vector<Design> found;
    Design design = design_;
    for (auto& shell : shells)
      for (std::ranges::make_heap(shell); !shell.empty(); shell.pop_back()) {
        std::ranges::pop_heap(shell);
        design[which] = *shell.back().second;
        if (!problem_.is_buildable(design, which)) continue;
        found.push_back(design);
        break;
      }
    return found;
  }

  bool improve(std::size_t which, double penalty) {
    const Vec3 gradient = penalty * gradient_of(which);
    if (design_[which].amount == 0 && gradient.norm() <= problem_.remedies[which].cost) return false;
    double least = cost_of(problem_.remedies, design_) + penalty * loss_of(kept_);
    bool has_improved = false;
    for (Design& design : candidates(which, gradient)) {
      std::vector<Person> people = people_in(design, which);
      const double objective = cost_of(problem_.remedies, design) + penalty * loss_of(people);
      if (objective > least - 1e-7) continue;
      std::tie(least, design_, kept_, has_improved) = std::tuple(objective, std::move(design), std::move(people), true);
    }
    return has_improved;
  }

  void descend(double penalty) {
    constexpr int most_sweeps = 40;
    bool has_improved = true;
    for (int sweep = 0; sweep < most_sweeps && std::exchange(has_improved, false); ++sweep)
      for (std::size_t which = 0; which < design_.size(); ++which) has_improved |= improve(which, penalty);
  }

  const DesignProblem& problem_;
  Design design_;
  std::vector<Person> kept_;
  PerSex<double> total_{};
  PerSex<double> discarded_{};
};

}  // namespace

std::vector<Proposal> cost_curve(const DesignProblem& problem, std::span<const double> exclusions, double cushion,
                                 const Progress* progress) {
  DesignDescent descent(problem, cushion);
  descent.solve(tightest_violation);
  // The exclusion grows slowly, so that neither sex bears more than its part.
  double least = 0.0;
  while (!descent.is_feasible() && !is_cancelled(progress))
    if (descent.discard_one(least, true))
      descent.solve(tightest_violation);
    else
      least = std::max(1.05 * least, 0.01);
  std::vector<Proposal> curve{{descent.design(), least}};
  for (const double exclusion : exclusions) {
    if (exclusion <= least) continue;
    do descent.solve(ranking_violation);
    while (!is_cancelled(progress) && descent.discard_one(exclusion, false));
    descent.solve(tightest_violation);
    // A second start: a control that went far for those now left out may have a nearer place, beyond an obstacle.
    DesignDescent second = descent.restarted();
    second.solve(tightest_violation);
    const bool is_cheaper = second.is_feasible() &&
                            cost_of(problem.remedies, second.design()) < cost_of(problem.remedies, descent.design());
    curve.push_back({(is_cheaper ? second : descent).design(), exclusion});
  }
  return curve;
}

}  // namespace crewfit
