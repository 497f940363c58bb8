#pragma once

#include "analysis/checks/check.h"
#include "reach/query/reach_query.h"

namespace crewfit {

/// How much of a check's result to compute, cheapest first.
enum class CheckDetail : std::uint8_t {
  bound,    ///< An optimistic bound: a failure is certain, but a pass is not.
  verdict,  ///< The verdict and the size of a miss. A pass gets its unobstructed margin.
  posture,  ///< Also the posture that a person would take.
  whole,    ///< Also the margin among the obstacles, and the limb's clearance.
  shown     ///< Also every limb posed for drawing.
};

/// Evaluates the reach checks of one limb and grip from one stance, sharing a reach map between them. The limb first
/// lets go of any control. `skin` must outlive the evaluator.
class ReachEvaluator {
 public:
  ReachEvaluator(const Layout& layout, const Stance& stance, const Skin& skin, LimbId limb, Grip grip);

  /// The result with the control at its starting position, then one for each sampled position of its travel.
  /// `shift` is how far the control has moved with a seat.
  std::vector<CheckResult> evaluate_stops(const Control& control, const Vec3& shift, CheckDetail detail) const;

  /// The result with the control at its starting position, ignoring the force that it needs.
  CheckResult evaluate_at_rest(const Control& control, const Vec3& shift, CheckDetail detail) const;

  const ReachQuery& query() const { return query_; }
  /// The stance after the limb has let go.
  const Stance& stance() const { return stance_; }

  /// Other postures that reach the target of a passing result.
  std::vector<Posture> alternatives(const CheckResult& reached) const;
  /// Puts an alternative posture in the result, and measures again any margin and clearance that it had.
  void adopt(const Posture& alternative, CheckResult& reached) const;

 private:
  struct Stop {
    const Stance& stance;
    const ReachQuery& query;
    Transform place;  ///< The control's displacement.
    const Posture* from = nullptr;
  };

  CheckResult evaluate_at(const Control& control, const Stop& stop, CheckDetail detail) const;
  void measure(const Stance& stance, const ReachQuery& query, CheckResult& pass) const;
  CheckResult evaluate_moved(const Control& control, const Vec3& shift, const Travel& travel, const CheckResult& before,
                             CheckDetail detail) const;

  const Layout& layout_;
  Stance stance_;
  const Skin& skin_;
  LimbId limb_;
  Grip grip_;
  /// The posture before the limb let go, as a warm start. Empty if it has another grip, or a forbidden stretch.
  std::optional<Posture> holding_;
  std::vector<AllowedCollision> held_parts_;
  ReachQuery query_;
};

/// The margin of a reach if the limb could pass through obstacles. It is very nearly an upper bound.
std::optional<LinearMargin> reach_margin_bound(const Check& check, const Stance& stance, const Vec3& shift);

/// The worst of the results of `evaluate_stops`, with the least linear margin and clearance of them all.
CheckResult worst_stop(std::span<const CheckResult> results);

std::optional<ForceNeeded> force_in(const Check& check, const Layout& layout, const Body& body);

/// Fails the result if the person's strength with that grip is less than the control needs.
void evaluate_force(const Check& check, const Layout& layout, const Body& body, CheckResult& result);

}  // namespace crewfit
