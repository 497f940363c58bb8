#pragma once

#include "analysis/checks/check.h"
#include "reach/query/reach_query.h"

namespace crewfit {

/// How much of a reach's result is wanted.
enum class Judging : std::uint8_t {
  bound,    ///< A quick upper bound: what fails so fails, and what passes may not.
  verdict,  ///< Whether it is reached, and if not by how much. A pass has its unhindered leeway for a margin.
  posture,  ///< The same, with the posture that a person would take.
  whole,    ///< With its margin among the obstacles, and its clearance.
  shown     ///< And every limb is fit to be drawn.
};

/// Reach checks of one limb with one grip, from one stance, which share a reach map. The limb lets go of its control
/// for them. The skin must outlast it.
class ReachEvaluator {
 public:
  ReachEvaluator(const Layout& layout, const Stance& stance, const Skin& skin, LimbId limb, Grip grip);

  /// The worst through the whole travel of the moving parts that the control is on, if any. `shift` is how far the
  /// control has moved with a seat.
  CheckResult judge(const Control& control, const Vec3& shift, Judging judging) const;

  /// A result for the control where it starts, then one for each stop of its travel.
  std::vector<CheckResult> judge_stops(const Control& control, const Vec3& shift, Judging judging) const;

  /// With the control where it starts, whatever its force.
  CheckResult judge_at_rest(const Control& control, const Vec3& shift, Judging judging) const;

  const ReachQuery& query() const { return query_; }
  /// With the limb let go.
  const Stance& stance() const { return stance_; }

  /// Other postures that make the reach of a result that passes.
  std::vector<Posture> alternatives(const CheckResult& reached) const;
  /// Puts one of those in the result. A margin and a clearance that were measured are measured again.
  void adopt(const Posture& alternative, CheckResult& reached) const;

 private:
  struct Stop {
    const Stance& stance;
    const ReachQuery& query;
    Transform place;  ///< Of the control.
    const Posture* from = nullptr;
  };

  CheckResult judge_at(const Control& control, const Stop& stop, Judging judging) const;
  void measure(const Stance& stance, const ReachQuery& query, CheckResult& pass) const;
  CheckResult judge_moved(const Control& control, const Vec3& shift, const Travel& travel, const CheckResult& before,
                          Judging judging) const;

  const Layout& layout_;
  Stance stance_;
  const Skin& skin_;
  LimbId limb_;
  Grip grip_;
  /// The posture before the limb let go, unless that stretches where this may not.
  std::optional<Posture> holding_;
  std::vector<Allowance> held_parts_;
  ReachQuery query_;
};

/// The leeway of a reach if the limb could pass through things. No reach among them has much more.
std::optional<Leeway> leeway_in_the_open(const Check& check, const Stance& stance, const Vec3& shift);

/// Of what `judge_stops` gives: the worst result, with the least leeway and clearance of them all.
CheckResult worst_stop(std::span<const CheckResult> results);

std::optional<ForceNeeded> force_in(const Check& check, const Layout& layout, const Body& body);

/// A result that passes fails instead if the person lacks the strength for the control with that grip.
void judge_force(const Check& check, const Layout& layout, const Body& body, CheckResult& result);

}  // namespace crewfit
