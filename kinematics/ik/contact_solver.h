#pragma once

#include "kinematics/ik/posture_constraints.h"

namespace crewfit {

/// Whole-body inverse kinematics by sequential quadratic programming in a trust region. Joint limits, planted feet,
/// balance, contacts and higher-priority goals are constraints (Faverjon and Tournassoud 1987; Kanoun, Lamiraux and
/// Wieber 2011); `solve_step` has the equations. Every step is swept for collisions, so a collision-free start is
/// joined to the answer by a collision-free motion. The search is local, and allocates nothing.
///
/// A channel with no reason to move is inactive (held still and not tested) until the search stalls without it.
class ContactSolver {
 public:
  /// When a search stops if the goals are not met.
  enum class Termination : std::uint8_t {
    near,     ///< Within a few centimetres of the goals, or else as `stalled` but activating no legs or trunk.
    stalled,  ///< As soon as a step can close only a small share of the gap.
    nearest   ///< At a local minimum of the gap.
  };

  /// `start` is the reference for the active degrees of freedom and the planted feet. `preferred` is the solution with
  /// no obstacles: it gives the hands their shapes, and discomfort is measured from it.
  ContactSolver(const Body& body, const Posture& start, const PostureProblem& problem,
                const PostureSolution& preferred);

  /// Whether the preferred posture is collision-free, with this clearance from the scene.
  bool is_preferred_free(double clearance = -touch_tolerance);

  /// Whether the straight path in joint space to the preferred posture is free. Far cheaper than a search.
  bool is_straight_path_free(const Posture& from);

  /// Searches for the goals. With `is_guided`, it heads for the preferred posture while that brings them nearer.
  PostureSolution approach(const Posture& from, bool is_guided, Termination termination);

  /// From a posture that meets the goals, uses the redundancy to improve comfort and clearance.
  Posture relax(const Posture& from);

 private:
  enum class Mode : std::uint8_t { guided, direct, relaxing };

  /// A composite step (Byrd and Omojokun): the correction restores the constraints and the advance keeps them, so any
  /// share of the advance may be taken.
  struct Step {
    BodyVector correction;
    BodyVector advance;
    double correction_length = 0.0;  ///< The largest displacement of any part of the body, in metres.
    double advance_length = 0.0;
    double cost = 0.0;  ///< The cost predicted after the correction.
    double gain = 0.0;  ///< The further reduction predicted after the whole advance.
  };

  struct Search;

  bool is_hard(const Goal& goal) const { return goal.priority < last_priority_; }
  Channels changed_channels(const Posture& posture) const;
  Channels with_descendants(Channels channels) const;
  void begin(const Posture& from);
  bool activate(Channels channels);
  bool activate_more();

  double goal_residual() const;
  bool are_goals_met(double tolerance) const;
  bool is_legal() const;
  double desired_gap(const Contact& contact, double clearance) const;
  double discomfort() const;

  BodyProgram::Bounds bounds() const;
  void add_hard_rows(const BodyJacobian& jacobian, Mode mode);
  void measure_step(const BodyJacobian& jacobian, Step& step) const;
  BodyVector nominal_step(Mode mode) const;
  void add_soft_rows(const BodyJacobian& jacobian, Mode mode, double damping);
  Step solve_step(Mode mode);
  void note_obstacle(std::span<const double> multipliers);
  BodyState preferred_state() const;
  bool take_step(const Step& step, double share, double radius);
  bool go_to(const BodyState& next);
  void update_trust_region(const Step& step, Search& search);
  void advance(const Step& step, Search& search);
  void restore_feasibility(Mode mode);
  void fall_back_to(const Posture& legal);
  PostureSolution solution() const;

  const Body& body_;
  const PostureProblem& problem_;
  const PostureSolution& preferred_;
  TrunkMotion motion_;
  TrunkBounds trunk_bounds_;
  BodyState start_;
  Pose start_pose_;
  Balance balance_;
  PerSide<bool> is_planted_{};
  int last_priority_ = std::numeric_limits<int>::min();
  Channels working_ = 0;
  BodyCollision collision_;

  HandMorph morph_;
  BodyState state_;
  Pose pose_;
  std::array<GoalError, body_part_count + 1> errors_;
  Channels active_ = 0;
  double lowest_toes_ = 0.0;
  double damping_ = 1.0;

  BodyProgram program_;
  std::size_t first_contact_row_ = 0;
  std::size_t first_balance_row_ = 0;
  /// What resisted the last step, by its Lagrange multipliers.
  std::optional<Contact> obstacle_;
  Channels pushed_ = 0;
  bool is_tipping_ = false;
};

}  // namespace crewfit
