#include "kinematics/solver/least_motion.h"

#include <bitset>

namespace crewfit {
namespace {

class ActiveSet {
 public:
  ActiveSet(std::span<const Demand> demands, const TrunkVector& stiffness, const TrunkBounds& bounds)
      : demands_(demands), softness_(stiffness.cwiseInverse()), bounds_(bounds) {
    TrunkVector pull = TrunkVector::Zero();
    for (std::size_t k = 0; k < demands.size(); ++k) {
      active_[k] = demands[k].excess > 0;
      if (active_[k]) pull += demands[k].rates * (demands[k].excess * demands[k].weight * demands[k].weight);
    }
    for (Eigen::Index i = 0; i < trunk_parameter_count; ++i) free_[i] = can_follow(i, pull[i]) ? 1.0 : 0.0;
  }

  TrunkVector solve() {
    for (int pass = 0; pass < 48; ++pass) {
      const TrunkVector wanted = unbounded_step();
      if (advance_towards(wanted) && !release_one(wanted)) break;
    }
    return step_.cwiseMax(bounds_.low).cwiseMin(bounds_.high);
  }

 private:
  bool can_follow(Eigen::Index i, double change) const {
    return change >= 0 ? step_[i] < bounds_.high[i] : step_[i] > bounds_.low[i];
  }

  /// Where every parameter would go under the forces that the active demands exert, with the pinned ones held.
  TrunkVector unbounded_step() {
    std::array<std::size_t, Demands::capacity> rows;
    std::size_t count = 0;
    for (std::size_t k = 0; k < demands_.size(); ++k)
      if (active_[k]) rows[count++] = k;
    const TrunkVector compliance = softness_.cwiseProduct(free_);
    const TrunkVector pinned = step_ - step_.cwiseProduct(free_);

    // Cholesky by hand: there are seldom more than four rows, and a general routine costs more than the sums.
    std::array<std::array<double, Demands::capacity>, Demands::capacity> lower;
    std::array<double, Demands::capacity> force;
    for (std::size_t a = 0; a < count; ++a) {
      const Demand& demand = demands_[rows[a]];
      const TrunkVector yielded = demand.rates.cwiseProduct(compliance);
      const double own = 1 / (demand.weight * demand.weight);
      force[a] = demand.excess - demand.rates.dot(pinned);
      for (std::size_t b = 0; b <= a; ++b) {
        double sum = yielded.dot(demands_[rows[b]].rates);
        for (std::size_t c = 0; c < b; ++c) sum -= lower[a][c] * lower[b][c];
        lower[a][b] = a == b ? std::sqrt(std::max(sum, 0.0) + own) : sum / lower[b][b];
        if (b < a) force[a] -= lower[a][b] * force[b];
      }
      force[a] /= lower[a][a];
    }
    TrunkVector pull = TrunkVector::Zero();
    most_slack_ = Demands::capacity;
    double least_force = 0.0;
    for (std::size_t a = count; a-- > 0;) {
      for (std::size_t b = a + 1; b < count; ++b) force[a] -= lower[b][a] * force[b];
      force[a] /= lower[a][a];
      pull += demands_[rows[a]].rates * force[a];
      if (force[a] < least_force) {
        least_force = force[a];
        most_slack_ = rows[a];
      }
    }
    return pull.cwiseProduct(softness_);
  }

  /// Goes as far as the first bound or idle demand in the way, and takes that in. True if there was none.
  bool advance_towards(const TrunkVector& wanted) {
    const TrunkVector change = (wanted - step_).cwiseProduct(free_);
    double share = 1.0;
    std::optional<Eigen::Index> bound;
    std::optional<std::size_t> demand;
    for (Eigen::Index i = 0; i < trunk_parameter_count; ++i) {
      const double room = (change[i] > 0 ? bounds_.high[i] : bounds_.low[i]) - step_[i];
      if (std::abs(change[i]) * share <= std::abs(room)) continue;
      share = std::abs(room / change[i]);
      bound = i;
    }
    for (std::size_t k = 0; k < demands_.size(); ++k) {
      if (active_[k]) continue;
      const double spare = std::max(0.0, demands_[k].rates.dot(step_) - demands_[k].excess);
      const double loss = -demands_[k].rates.dot(change);
      if (loss * share <= spare + 1e-12) continue;
      share = spare / loss;
      demand = k;
    }
    step_ += change * share;
    if (demand) {
      active_[*demand] = true;
    } else if (bound) {
      free_[*bound] = 0.0;
      step_[*bound] = change[*bound] > 0 ? bounds_.high[*bound] : bounds_.low[*bound];
    }
    return !demand && !bound;
  }

  /// Lets go of a demand that is pulling the wrong way, or of a parameter that wants to leave its bound.
  bool release_one(const TrunkVector& wanted) {
    if (most_slack_ < Demands::capacity) {
      active_[most_slack_] = false;
      return true;
    }
    for (Eigen::Index i = 0; i < trunk_parameter_count; ++i) {
      const double change = wanted[i] - step_[i];
      if (free_[i] != 0 || std::abs(change) < 1e-4 || !can_follow(i, change)) continue;
      free_[i] = 1.0;
      return true;
    }
    return false;
  }

  std::span<const Demand> demands_;
  TrunkVector softness_;
  const TrunkBounds& bounds_;
  TrunkVector step_ = TrunkVector::Zero();
  TrunkVector free_;
  std::bitset<Demands::capacity> active_;
  std::size_t most_slack_ = Demands::capacity;
};

}  // namespace

void Demands::add(const Demand& demand) {
  if (count_ < capacity) {
    items_[count_++] = demand;
    return;
  }
  Demand& least = *std::ranges::min_element(items_, {}, [](const Demand& d) { return d.excess * d.weight; });
  if (demand.excess * demand.weight > least.excess * least.weight) least = demand;
}

double Demands::error() const {
  double sum = 0.0;
  for (const Demand& demand : all()) {
    const double weighted = std::max(demand.excess, 0.0) * demand.weight;
    sum += weighted * weighted;
  }
  return std::sqrt(sum);
}

TrunkVector least_motion(std::span<const Demand> demands, const TrunkVector& stiffness, const TrunkBounds& bounds) {
  return ActiveSet(demands, stiffness, bounds).solve();
}

}  // namespace crewfit
