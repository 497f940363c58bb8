#pragma once

#include "kinematics/solver/least_motion.h"
#include "kinematics/solver/posture_solver.h"

namespace crewfit {

/// How one goal stands.
struct GoalMiss {
  Vec3 place = Vec3::Zero();
  Vec3 turn = Vec3::Zero();
  bool limited = false;

  /// In metres, with a radian as 0.1 m.
  double size() const { return std::max(place.norm(), 0.1 * turn.norm()); }
};

/// The body at one value of the trunk's parameters, with its limbs solved from there: what `solve_posture` steps.
class PostureState {
 public:
  /// What to count in an evaluation.
  struct Scope {
    int last_priority = std::numeric_limits<int>::max();
    bool obstacles = false;
    bool legs_and_balance = true;  ///< They need not be while the trunk is held still.
    double slack = 0.0;            ///< How far short of full stretch the limbs should stay.
  };

  PostureState(const Body& body, const Posture& start, const PostureProblem& problem);
  PostureState(const PostureState&) = delete;
  PostureState& operator=(const PostureState&) = delete;

  /// Places the body, and lists what is wrong with it.
  void evaluate(const TrunkVector& parameters, const Scope& scope, Demands& demands);

  /// Places the body and all its digits, with the limbs free to stretch fully.
  void finish(const TrunkVector& parameters);

  /// These read the body as it was last placed.
  GoalMiss miss_of(const Goal& goal) const;
  Obstruction trunk_obstruction() const;
  double imbalance() const;
  double planted_slip() const;

  /// After `finish`, steers each limb that has a goal round what is in its way.
  Obstruction clear_limbs();

  const TrunkMotion& motion() const { return motion_; }
  const Posture& posture() const { return posture_; }

 private:
  void plant_idle_feet();
  bool hangs(LimbId limb) const;
  void hold_off_body(LimbId arm);
  void place(const TrunkVector& parameters, const Scope& scope, bool whole_body);
  void demand(Demands& demands, Joint bone, const Vec3& point, const GoalMiss& miss, double weight) const;
  void add_limb_demands(LimbId limb, const Scope& scope, Demands& demands) const;
  void add_balance_demands(double slack, Demands& demands) const;
  SupportPolygon::Edge support_edge(std::size_t index, const Vec2& centre) const;
  double weight_of(const Goal& goal) const;

  template <typename Visitor>
  void visit_trunk_contacts(double margin, const Visitor& visit) const;

  const Body& body_;
  const PostureProblem& problem_;
  Posture start_;
  TrunkMotion motion_;
  EnumArray<BodyPart, const Goal*, body_part_count> goals_{};
  PerSide<Goal> planted_;
  PerLimb<LimbTask> tasks_;
  Quat start_chest_;

  TrunkVector parameters_;
  Posture posture_;
  Pose pose_;
  PerLimb<LimbFit> fits_;
};

}  // namespace crewfit
