#include "core/optimise/quadratic_program.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <optional>

namespace crewfit {
namespace {

/// With A the active rows, C the inverse of the stiffness and W the weights, the multipliers m solve
///   (A C A' + W^-2) m = wanted - A centre,   and then   x = centre + C A' m.
template <int Size>
class DualActiveSet {
 public:
  using Vector = Eigen::Matrix<double, Size, 1>;

  /// Restates the program in the `free` variables alone, padded to `Size` with fixed ones.
  template <typename Program>
  DualActiveSet(const Program& program, std::span<const Eigen::Index> free, const Program::Vector& stiffness,
                const Program::Vector& centre, const Program::Bounds& bounds)
      : row_count_(program.rows().size()) {
    const auto gathered = [&](const Program::Vector& whole) {
      Vector part = Vector::Zero();
      for (std::size_t j = 0; j < free.size(); ++j) part[static_cast<Eigen::Index>(j)] = whole[free[j]];
      return part;
    };
    low_ = gathered(bounds.low);
    high_ = gathered(bounds.high);
    compliance_ = (high_.array() > low_.array()).select(gathered(stiffness).cwiseInverse(), 0.0);
    x_ = centre_ = gathered(centre);
    const typename Program::Vector fixed = (bounds.high.array() > bounds.low.array()).select(0.0, bounds.low);
    const bool is_offset = !fixed.isZero(0.0);
    for (std::size_t k = 0; k < row_count_; ++k) {
      const auto& [gradient, wanted, weight, is_equality] = program.rows()[k];
      rows_[k] = {gathered(gradient), is_offset ? wanted - gradient.dot(fixed) : wanted, 1 / (weight * weight),
                  is_equality};
    }
  }

  Vector solve(std::span<double> multipliers) {
    for (std::size_t k = 0; k < row_count_ && count_ < max_active; ++k)
      if (rows_[k].is_equality) activate(k);
    find_multipliers();
    for (std::size_t pass = 0; pass < 3 * max_active && count_ < max_active; ++pass) {
      const std::optional<std::size_t> worst = most_violated();
      if (!worst) break;
      activate(*worst);
      find_multipliers();
    }
    std::ranges::fill(multipliers, 0.0);
    for (std::size_t a = 0; a < count_; ++a)
      if (active_[a].id < std::min(row_count_, multipliers.size())) multipliers[active_[a].id] = active_[a].multiplier;
    return x_.cwiseMax(low_).cwiseMin(high_);
  }

 private:
  static constexpr std::size_t max_active = Size + 32;
  /// Constraint ids from here on are bounds: the lower and upper bound of each variable in turn.
  static constexpr std::size_t first_bound = max_program_rows;

  struct Row {
    Vector gradient;
    double wanted;
    double softness;  ///< The inverse square of its weight.
    bool is_equality;
  };

  struct Active {
    std::size_t id;
    Vector response;  ///< C times the gradient.
    double residual;
    double multiplier;
    double inverse;  ///< Reciprocal of its diagonal entry in the Cholesky factor.
  };

  static Eigen::Index variable_of(std::size_t id) { return static_cast<Eigen::Index>((id - first_bound) / 2); }
  static double sign_of_bound(std::size_t id) { return (id - first_bound) % 2 == 0 ? 1.0 : -1.0; }
  bool is_equality(std::size_t id) const { return id < first_bound && rows_[id].is_equality; }

  double product(std::size_t id, const Vector& vector) const {
    return id < first_bound ? rows_[id].gradient.dot(vector) : sign_of_bound(id) * vector[variable_of(id)];
  }

  std::optional<std::size_t> most_violated() const {
    std::optional<std::size_t> worst;
    double deepest = 1e-6;
    const auto consider = [&](std::size_t id, double violation) {
      if (violation <= deepest || is_active_[id]) return;
      deepest = violation;
      worst = id;
    };
    for (std::size_t k = 0; k < row_count_; ++k)
      if (!is_active_[k]) consider(k, rows_[k].wanted - rows_[k].gradient.dot(x_));
    for (Eigen::Index j = 0; j < Size; ++j) {
      const std::size_t id = first_bound + 2 * static_cast<std::size_t>(j);
      consider(id, low_[j] - x_[j]);
      consider(id + 1, x_[j] - high_[j]);
    }
    return worst;
  }

  void activate(std::size_t id) {
    Active& added = active_[count_];
    added.id = id;
    added.multiplier = 0.0;
    double softness = 0.0;
    if (id < first_bound) {
      added.response = rows_[id].gradient.cwiseProduct(compliance_);
      added.residual = rows_[id].wanted - product(id, centre_);
      softness = rows_[id].softness;
    } else {
      const Eigen::Index j = variable_of(id);
      added.response = Vector::Unit(j) * (sign_of_bound(id) * compliance_[j]);
      added.residual = (sign_of_bound(id) > 0 ? low_[j] : -high_[j]) - product(id, centre_);
      softness = 1e-9;
    }
    std::array<double, max_active>& row = lower_[count_];
    for (std::size_t b = 0; b <= count_; ++b) {
      const double left = product(active_[b].id, added.response) - leading(row, b).dot(leading(lower_[b], b));
      row[b] = b < count_ ? left * active_[b].inverse : std::sqrt(std::max(left, 0.0) + softness);
    }
    substitute_forward(count_);
    is_active_.set(id);
    ++count_;
  }

  static Eigen::Map<const Eigen::VectorXd> leading(const std::array<double, max_active>& values, std::size_t count) {
    return {values.data(), static_cast<Eigen::Index>(count)};
  }

  void substitute_forward(std::size_t a) {
    active_[a].inverse = 1 / lower_[a][a];
    forward_[a] = (active_[a].residual - leading(lower_[a], a).dot(leading(forward_, a))) * active_[a].inverse;
  }

  /// Takes one row out of the Cholesky factor, which Givens rotations then make triangular again.
  void release(std::size_t gone) {
    is_active_.reset(active_[gone].id);
    --count_;
    for (std::size_t a = gone; a < count_; ++a) {
      active_[a] = active_[a + 1];
      std::copy_n(lower_[a + 1].begin(), a + 2, lower_[a].begin());
    }
    for (std::size_t a = gone; a < count_; ++a) {
      const double length = std::sqrt(lower_[a][a] * lower_[a][a] + lower_[a][a + 1] * lower_[a][a + 1]);
      const double cosine = lower_[a][a] / length;
      const double sine = lower_[a][a + 1] / length;
      for (std::size_t b = a; b < count_; ++b) {
        const double first = lower_[b][a];
        lower_[b][a] = cosine * first + sine * lower_[b][a + 1];
        lower_[b][a + 1] = cosine * lower_[b][a + 1] - sine * first;
      }
      substitute_forward(a);
    }
  }

  void back_substitute(std::array<double, max_active>& full_step) const {
    std::copy_n(forward_.begin(), count_, full_step.begin());
    for (std::size_t a = count_; a-- > 0;) {
      full_step[a] *= active_[a].inverse;
      Eigen::Map<Eigen::VectorXd>(full_step.data(), static_cast<Eigen::Index>(a)) -=
          leading(lower_[a], a) * full_step[a];
    }
  }

  /// Solves for the multipliers. An inequality whose multiplier would go negative is dropped where it reaches zero.
  void find_multipliers() {
    std::array<double, max_active> full_step;
    for (bool is_settled = false; !is_settled;) {
      back_substitute(full_step);
      double share = 1.0;
      std::optional<std::size_t> slack;
      for (std::size_t a = 0; a < count_; ++a) {
        if (full_step[a] >= 0 || is_equality(active_[a].id)) continue;
        const double zero_at = active_[a].multiplier / (active_[a].multiplier - full_step[a]);
        if (zero_at > share) continue;
        share = zero_at;
        slack = a;
      }
      for (std::size_t a = 0; a < count_; ++a) active_[a].multiplier += share * (full_step[a] - active_[a].multiplier);
      if (slack) release(*slack);
      is_settled = !slack;
    }
    x_ = centre_;
    for (std::size_t a = 0; a < count_; ++a) x_ += active_[a].response * active_[a].multiplier;
  }

  std::array<Row, max_program_rows> rows_;
  std::size_t row_count_;
  Vector low_;
  Vector high_;
  Vector compliance_;
  Vector centre_;
  Vector x_;
  std::array<Active, max_active> active_;
  std::array<std::array<double, max_active>, max_active> lower_;
  std::array<double, max_active> forward_;  ///< Cached forward substitution; a new row only appends to it.
  std::bitset<first_bound + 2 * static_cast<std::size_t>(Size)> is_active_;
  std::size_t count_ = 0;
};

}  // namespace

template <int Size>
double QuadraticProgram<Size>::error() const {
  double sum = 0.0;
  for (const Row& row : rows()) {
    const double weighted = (row.is_equality ? row.wanted : std::max(row.wanted, 0.0)) * row.weight;
    sum += weighted * weighted;
  }
  return std::sqrt(sum);
}

template <int Size>
QuadraticProgram<Size>::Vector QuadraticProgram<Size>::solve(const Vector& stiffness, const Vector& centre,
                                                             const Bounds& bounds,
                                                             std::span<double> multipliers) const {
  static_assert(Size <= 52);
  // Usually only one limb moves, so solve for the free variables alone, in the smallest size that holds them.
  std::array<Eigen::Index, Size> indices;
  std::size_t count = 0;
  for (Eigen::Index j = 0; j < Size; ++j)
    if (bounds.high[j] > bounds.low[j]) indices[count++] = j;
  const std::span<const Eigen::Index> free = std::span(indices).first(count);
  Vector x = bounds.low;
  const auto solve_in = [&]<int Padded>(std::integral_constant<int, Padded>) {
    const auto part = DualActiveSet<Padded>(*this, free, stiffness, centre, bounds).solve(multipliers);
    for (std::size_t j = 0; j < count; ++j) x[free[j]] = part[static_cast<Eigen::Index>(j)];
    return x;
  };
  if (count <= 10) return solve_in(std::integral_constant<int, 10>());
  if (count <= 20) return solve_in(std::integral_constant<int, 20>());
  return count <= 32 ? solve_in(std::integral_constant<int, 32>()) : solve_in(std::integral_constant<int, 52>());
}

template class QuadraticProgram<5>;
template class QuadraticProgram<19>;
template class QuadraticProgram<52>;

}  // namespace crewfit
