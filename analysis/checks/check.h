#pragma once

#include "analysis/checks/check_spec.h"
#include "analysis/scores/lifting.h"
#include "core/geometry/wrench.h"
#include "reach/stance/stance.h"

namespace crewfit {

/// The size of a margin that is known only by its sign. It survives the rounding of results.
constexpr double least_margin = 1e-4;

/// A tool in the reaching hand.
struct HeldTool {
  std::size_t object = 0;
  Control tip;
  std::optional<Vec3> approach;  ///< The fastener's axis, in the direction that the tool goes on.
  double swing = 0.0;            ///< Radians through which it is turned there.
};

/// A lift that is given by the two places of the hands.
struct StatedLift {
  std::array<Control, 2> ends;
  double kilograms = 0.0;
  std::optional<double> per_minute;
  std::optional<bool> controls_destination;
};

/// One requirement on one member, compiled against the scene: a reach, a view, a clearance or a score.
struct Check {
  std::string name;
  std::size_t member = 0;
  LimbId limb = LimbId::right_hand;
  Grip grip = Grip::fingertip;
  Control target;

  const CheckKind* kind = &reach_kind;
  std::optional<std::vector<HeldLimb>> holding;  ///< Overrides the controls that the member holds.
  CheckConditions conditions;
  std::optional<Control> seeing;  ///< What must be in view during the reach.
  CheckTerms terms;
  std::vector<PartId> mirror;  ///< This and the other lists of parts are sorted.
  std::vector<PartId> only;    ///< The parts that count for clearance; empty for all.
  std::vector<PartId> but;     ///< The parts that do not count.

  ScoreTerms score;
  bool is_of_tasks = false;  ///< Evaluated on the timeline, and ignored by the seat search.
  std::optional<std::size_t> task;
  bool is_fit = false;  ///< The implicit check that the person fits (`fit_check`).
  std::optional<HeldTool> tool;
  std::vector<StatedLift> lifts;
  std::string source;

  bool reaches() const { return kind->target == TargetUse::reached || score.reaches; }
};

enum class Verdict : std::uint8_t { pass, fail, unsolved };
constexpr std::array<std::string_view, 3> verdict_names{"pass", "fail", "unsolved"};

/// Positions of moving parts, as pairs of mover index and position.
using Travel = std::vector<std::pair<std::size_t, double>>;

/// The details of a vision result. Metres and radians.
struct Sighting {
  PerSide<bool> eyes{};  ///< Which eyes have a clear line of sight.
  bool turns_head = false;
  double distance = 0.0;
  double azimuth = 0.0;  ///< Positive to the left of the person's heading.
  double elevation = 0.0;
  std::optional<double> face_angle;  ///< Between the line of sight and the target's surface.
  std::optional<double> share;       ///< The visible fraction of the target.
  std::string_view limit;  ///< What sets the margin: "edge", "mirror", "turn", "share", "angle" or "distance".
};

/// A check's margin in metres, whatever its kind, with its gradients for world translations of the body and target.
struct LinearMargin {
  double metres = 0.0;
  Vec3 body_gradient = Vec3::Zero();
  Vec3 target_gradient = Vec3::Zero();

  /// The gradient for the nearest part. The three sum to zero, since moving everything together changes nothing.
  Vec3 part_gradient() const { return -body_gradient - target_gradient; }
};

/// The result of an ergonomic assessment method, such as RULA.
struct Rating {
  std::optional<double> value;
  std::optional<double> time;  ///< When the worst value occurs.
  std::string note;            ///< Where on the body, or why there is no value.
  PerLimb<Wrench> forces;
  std::vector<Lift> lifts;  ///< Those that the check itself states.
};

/// A pass by less than this, in metres, is within the model's own error.
constexpr double marginal = 0.025;

/// In newtons.
struct ForceNeeded {
  double needed = 0.0;
  double available = 0.0;
};

struct CheckResult {
  Verdict verdict = Verdict::unsolved;
  /// Radians for vision, a score's own unit, and otherwise metres; zero if unsolved. For a reach that passes, how much
  /// further the target could be, among the obstacles. For one that fails, minus the nearest legal posture's miss.
  double margin = 0.0;
  Cause cause = Cause::none;
  PartId blocking_part = no_part;  ///< For vision and clearance, also the nearest part in a pass.
  Joint blocked_bone = Joint::humanoid_root;
  Vec3 target = Vec3::Zero();
  Posture posture;  ///< The reaching posture, or the nearest to it.
  Travel travel;    ///< The moving parts' positions at the least margin.

  const CheckKind* kind = &reach_kind;
  LinearMargin linear_margin;
  /// The margin if the limb could pass through obstacles. Unlike `linear_margin`, it varies smoothly.
  std::optional<LinearMargin> unobstructed;
  std::optional<LimbId> lost_hold;  ///< The check failed because this limb could not be held on its control.
  std::optional<Sighting> sighting;
  std::vector<Vec3> line;         ///< From the eye or the skin to what is seen or cleared.
  std::optional<Rating> reading;  ///< A score, or the time of the least clearance in tasks.

  bool has_margin = true;           ///< False for a failure with no distance; `margin` is then just negative.
  std::optional<double> clearance;  ///< The limb's clearance, for a reach that passes.
  std::optional<ForceNeeded> force;
  std::vector<PartId> may_touch;  ///< The control's parts.
  std::vector<PartId> mounting;   ///< The parts that the control is mounted on.
  Vec3 blocked_at = Vec3::Zero();
  bool is_in_the_travel = false;              ///< The control moves into the body.
  std::optional<GroundStance> ground_stance;  ///< The one that was chosen, for a member who may take any.
  std::optional<std::pair<std::size_t, Transform>> tool_place;  ///< The tool's mover, and its displacement.
  std::optional<Vec2> least_opening;                            ///< Its width and height.

  /// Whether the reach itself succeeds, but `Check::seeing` is out of view.
  bool has_lost_sight() const {
    return kind == &reach_kind && verdict == Verdict::fail && sighting && cause != Cause::strength;
  }

  bool is_marginal() const {
    const double least = kind == &reach_kind ? std::min(margin, clearance.value_or(margin)) : linear_margin.metres;
    return verdict == Verdict::pass && least < marginal;
  }
};

/// The controls held during a check: its own list, or else the member's.
inline const std::vector<HeldLimb>& holding_in(const World& world, const Check& check) {
  return check.holding ? *check.holding : world.crew[check.member].holding;
}

/// The control that a result's margin refers to: the check's target, or that of the lost hold.
inline const Control& control_in(const World& world, const Check& check, std::optional<LimbId> lost_hold) {
  if (!lost_hold || (check.score.reaches && lost_hold == check.limb)) return check.target;
  return std::ranges::find(holding_in(world, check), *lost_hold, &HeldLimb::limb)->target;
}

/// Orders two results of one check: fail is worse than unsolved, which is worse than pass. Ties go by margin.
inline bool is_worse(const CheckResult& one, const CheckResult& other) {
  const auto rank = [](const CheckResult& result) {
    return std::pair(std::array{2, 0, 1}[index_of(result.verdict)], result.margin);
  };
  return rank(one) < rank(other);
}

}  // namespace crewfit
