#pragma once

#include <Eigen/Core>
#include <array>
#include <span>

namespace crewfit {

constexpr std::size_t most_program_rows = 224;

/// A small dense quadratic program, which allocates nothing:
///
///   minimise    sum_j stiffness_j (x_j - centre_j)^2  +  sum_k (weight_k violation_k)^2
///   subject to  low <= x <= high,
///
/// where row k asks for `gradient . x >= wanted`, or for equality. A large weight makes a row as good as hard, and the
/// program still has a solution when hard rows conflict.
template <int Size>
class QuadraticProgram {
 public:
  using Vector = Eigen::Matrix<double, Size, 1>;
  static constexpr std::size_t capacity = Size > 20 ? most_program_rows : 32;

  struct Row {
    Vector gradient;
    double wanted;
    double weight;
    bool is_equality;
  };

  struct Bounds {
    Vector low;
    Vector high;
  };

  void clear() { count_ = 0; }
  /// Drops the rows that were added after there were this many.
  void truncate(std::size_t count) { count_ = count; }
  bool is_full() const { return count_ == capacity; }

  /// Each is ignored once the program is full, so add the rows that matter most first.
  void at_least(const Vector& gradient, double wanted, double weight) {
    if (!is_full()) rows_[count_++] = {gradient, wanted, weight, false};
  }
  void equal_to(const Vector& gradient, double wanted, double weight) {
    if (!is_full()) rows_[count_++] = {gradient, wanted, weight, true};
  }

  std::span<const Row> rows() const { return std::span(rows_).first(count_); }

  /// The root of the rows' part of the cost at x = 0.
  double error() const;

  /// The dual active-set method of Goldfarb and Idnani (1983): only rows that are violated are ever factorised.
  /// `multipliers`, if not empty, gets the force with which each row acts.
  Vector solve(const Vector& stiffness, const Vector& centre, const Bounds& bounds,
               std::span<double> multipliers = {}) const;

 private:
  std::array<Row, capacity> rows_;
  std::size_t count_ = 0;
};

// The sizes that are compiled: the trunk's parameters, and the whole body's.
extern template class QuadraticProgram<19>;
extern template class QuadraticProgram<52>;

}  // namespace crewfit
