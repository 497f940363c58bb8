#pragma once

#include "behaviors/plan/path_collision_checker.h"
#include "kinematics/skeleton/limb_solver.h"

namespace crewfit {

/// A configuration of one limb (a pose cell of Zhao et al. 2005), with the progress of the rest of the body.
struct PoseCell {
  Vec3 position = Vec3::Zero();  ///< Wrist or ankle from the limb's root, in the chest's or pelvis's frame.
  double swivel = 0.0;
  Quat end = Quat::Identity();
  double share = 0.0;  ///< Progress along the body's path, 0 to 1. The girdle, fingers and toes follow it too.
};

PoseCell between(const PoseCell& from, const PoseCell& to, double share);

/// The configuration space of one limb on a body that follows a path. The path's ends give its start and goal.
class CellSpace {
 public:
  /// `settled` are the other limbs whose motion in `path` is final, and which this one must keep out of.
  CellSpace(PathCollisionChecker& checker, LimbId limb, const BodyPath& path, Channels settled);

  const PoseCell& start() const { return ends_[0]; }
  const PoseCell& goal() const { return ends_[1]; }
  LimbId limb() const { return limb_.id; }
  double length() const { return limb_.upper + limb_.lower; }
  const LimbRange& range() const { return *limb_.range; }
  bool body_moves() const { return body_travel_ > 0; }
  /// The vertical at the start (0) or goal (1), in the frame of the cells' positions.
  const Vec3& up(std::size_t end = 0) const { return up_[end]; }

  /// The share of the shoulder's or hip's strength needed to hold up the limb's own weight at this position.
  double effort(const Vec3& position) const;
  /// The space's metric: roughly the furthest that any point of the limb moves.
  double distance(const PoseCell& from, const PoseCell& to) const;
  /// The edge cost: distance weighted by effort, plus the changes of swivel, end rotation and body progress.
  double cost(const PoseCell& from, const PoseCell& to) const;

  bool is_free(const PoseCell& cell);
  /// Whether the path through these cells is free and continuous. Its first and last cells are assumed free.
  bool is_free(std::span<const PoseCell> cells) { return validate(cells, nullptr); }
  bool is_free(const PoseCell& from, const PoseCell& to) { return is_free(std::array{from, to}); }
  /// The cause of the last failed test.
  const PlanFailure& error() const { return failure_; }

  /// The whole body's path through the cells, if it is free at the checker's full resolution. The keys are at the
  /// cells' shares, which need not increase.
  std::optional<BodyPath> postures_along(std::span<const PoseCell> cells);

  /// Multiplies the checker's step. Above 1, paths are screened quickly but coarsely.
  double step_multiplier = 1.0;

  double preshape_distance = 0.0;  ///< As in `SearchOptions`.

 private:
  struct Probe {
    double along = 0.0;  ///< Position along the path, as a fractional cell index.

    std::array<Vec3, 4> points;
    Quat root;
    double share = 0.0;
  };

  bool place(const PoseCell& cell);
  Probe probe(double along, double share) const;
  double steps_between(const Probe& from, const Probe& to) const;
  bool validate(std::span<const PoseCell> cells, BodyPath* keys);
  void add_keys_of_body(std::span<const PoseCell> cells, BodyPath& keys);
  bool is_placed_free();

  PathCollisionChecker& checker_;
  const Body& body_;
  Limb limb_;
  const BodyPath& path_;
  Channels settled_;
  std::array<PoseCell, 2> ends_;
  std::array<Vec3, 2> girdle_lag_;
  double body_travel_ = 0.0;
  std::array<Vec3, 2> up_;
  std::array<Vec3, 2> wrists_;
  Posture posture_;
  Pose pose_;
  PlanFailure failure_;
  std::vector<std::pair<Probe, Probe>> spans_;
};

}  // namespace crewfit
