#pragma once

#include "analysis/scores/check_terms.h"
#include "core/geometry/wrench.h"
#include "reach/stance/stance.h"

namespace crewfit {

struct Check {
  std::string name;
  std::size_t member = 0;
  LimbId limb = LimbId::right_hand;
  Grip grip = Grip::fingertip;
  Control target;

  CheckKind kind = CheckKind::reach;
  std::optional<std::vector<HeldLimb>> holding;  ///< Instead of the member's working posture.
  CheckConditions conditions;
  std::optional<Control> seeing;  ///< What must be in view during the reach.
  SightTerms sight;
  std::vector<PartId> mirror;  ///< Each list of parts is in order.
  ClearanceTerms clearance;
  std::vector<PartId> only;  ///< With none, everything counts,
  std::vector<PartId> but;   ///< but for these.

  ScoreTerms score;
  bool is_of_tasks = false;  ///< It is judged on the timeline, and plays no part in finding the seat position.
  std::optional<std::size_t> task;
  bool is_fit = false;  ///< It stands for the rule that the person must fit, which no study states.
};

enum class Verdict : std::uint8_t { pass, fail, unsolved };
constexpr std::array<std::string_view, 3> verdict_names{"pass", "fail", "unsolved"};

/// Where each of some moving parts is.
using Travel = std::vector<std::pair<std::size_t, double>>;

/// How something is seen.
struct Sighting {
  PerSide<bool> eyes{};  ///< Which have a free line to it.
  bool turns_head = false;
  double distance = 0.0;
  double azimuth = 0.0;  ///< To the left of the way that the person faces.
  double elevation = 0.0;
  std::optional<double> face_angle;  ///< Between the line of sight and the surface there.
  std::optional<double> share;       ///< Of a part.
  std::string_view limit;  ///< What sets the margin: "edge", "mirror", "turn", "share", "angle" or "distance".
};

/// A margin in metres, whatever the check, and how it changes as things move in the world.
struct Leeway {
  double metres = 0.0;
  Vec3 by_body = Vec3::Zero();
  Vec3 by_target = Vec3::Zero();

  /// If all three moved together, nothing would change.
  Vec3 by_part() const { return -by_body - by_target; }
};

/// What one of the ergonomists' methods gave.
struct Rating {
  std::optional<double> value;
  std::optional<double> time;  ///< Of the worst moment.
  std::string note;            ///< Where on the body, or why there is no value.
  PerLimb<Wrench> forces;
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
  /// Radians for vision, a score's own unit, and otherwise metres; zero if unsolved. For a reach, above zero: how much
  /// further the target could be, among the obstacles. Below: the gap that is left in the nearest legal posture.
  double margin = 0.0;
  Cause cause = Cause::none;
  PartId blocking_part = no_part;  ///< For vision and clearance, also what a pass comes nearest to.
  Joint blocked_bone = Joint::humanoid_root;
  Vec3 target = Vec3::Zero();
  Posture posture;  ///< The reach, or the nearest to it.
  Travel travel;    ///< Where the margin is least.

  CheckKind kind = CheckKind::reach;
  Leeway leeway;
  /// What the leeway would be if the limb could pass through things. It changes smoothly, which the other does not.
  std::optional<Leeway> unhindered;
  std::optional<LimbId> lost_hold;  ///< The check failed because this limb could not be held on its control.
  std::optional<Sighting> sighting;
  std::vector<Vec3> line;  ///< From the eye or the skin to what is seen or cleared.
  std::optional<Rating> reading;

  bool has_margin = true;           ///< A failure may have no distance, and `margin` is then only below zero.
  std::optional<double> clearance;  ///< Of the limb, for a reach that passes.
  std::optional<ForceNeeded> force;
  std::vector<PartId> may_touch;  ///< The control,
  std::vector<PartId> mounting;   ///< and what it stands on.
  Vec3 blocked_at = Vec3::Zero();
  bool is_in_the_travel = false;  ///< The control moves into the body.

  /// A reach that gets there, but with what was to be seen out of view.
  bool has_lost_sight() const {
    return kind == CheckKind::reach && verdict == Verdict::fail && sighting && cause != Cause::strength;
  }

  bool is_marginal() const {
    const double least = kind == CheckKind::reach ? std::min(margin, clearance.value_or(margin)) : leeway.metres;
    return verdict == Verdict::pass && least < marginal;
  }
};

/// What the check is made from: its own working posture, or else the member's.
inline const std::vector<HeldLimb>& holding_in(const World& world, const Check& check) {
  return check.holding ? *check.holding : world.crew[check.member].holding;
}

/// The control that a result's leeway is measured to.
inline const Control& control_in(const World& world, const Check& check, std::optional<LimbId> lost_hold) {
  if (!lost_hold || (check.score.reaches && lost_hold == check.limb)) return check.target;
  return std::ranges::find(holding_in(world, check), *lost_hold, &HeldLimb::limb)->target;
}

/// Of two results of one check: a failure is worse than no answer, and that than a pass.
inline bool is_worse(const CheckResult& one, const CheckResult& other) {
  const auto rank = [](const CheckResult& result) {
    return std::pair(std::array{2, 0, 1}[index_of(result.verdict)], result.margin);
  };
  return rank(one) < rank(other);
}

}  // namespace crewfit
