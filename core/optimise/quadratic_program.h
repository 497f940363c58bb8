#pragma once

#include <Eigen/Core>
#include <array>
#include <span>

namespace crewfit {

constexpr std::size_t max_program_rows = 224;

/// A small dense quadratic program (QP) with hard bounds and soft linear constraints. It does not allocate.
///
///   minimise    sum_j stiffness_j (x_j - centre_j)^2  +  sum_k (weight_k v_k)^2
///   subject to  gradient_k . x + v_k >= wanted_k    (= for an equality row)
///               low <= x <= high
///
/// v_k is row k's violation. A large weight makes a row nearly hard, yet the QP stays feasible when rows conflict.
template <int Size>
class QuadraticProgram {
 public:
  using Vector = Eigen::Matrix<double, Size, 1>;
  static constexpr std::size_t capacity = Size == 19 ? 32 : max_program_rows;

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
  bool is_full() const { return count_ == capacity; }

  /// Both add a row, unless the program is full, so add the most important rows first.
  void at_least(const Vector& gradient, double wanted, double weight) {
    if (!is_full()) rows_[count_++] = {gradient, wanted, weight, false};
  }
  void equal_to(const Vector& gradient, double wanted, double weight) {
    if (!is_full()) rows_[count_++] = {gradient, wanted, weight, true};
  }

  std::span<const Row> rows() const { return std::span(rows_).first(count_); }

  /// The weighted norm of the violations at x = 0.
  double error() const;

  /// Solves by the dual active-set method of Goldfarb and Idnani (1983), which factorises only violated rows.
  /// `multipliers`, if not empty, receives each row's Lagrange multiplier.
  Vector solve(const Vector& stiffness, const Vector& centre, const Bounds& bounds,
               std::span<double> multipliers = {}) const;

 private:
  std::array<Row, capacity> rows_;
  std::size_t count_ = 0;
};

// The sizes that are compiled: a seat's settings, the trunk's parameters, and the whole body's.
extern template class QuadraticProgram<5>;
extern template class QuadraticProgram<19>;
extern template class QuadraticProgram<52>;

}  // namespace crewfit
