#pragma once

#include "behaviors/plan/path_clearance.h"
#include "kinematics/skeleton/limb_solver.h"

namespace crewfit {

/// One way to hold a limb (Zhao et al. 2005), and how far the rest of the body has gone by then.
struct PoseCell {
  Vec3 position = Vec3::Zero();  ///< Of the wrist or ankle, from the limb's root, in the chest's or pelvis's frame.
  double swivel = 0.0;
  Quat end = Quat::Identity();
  double share = 0.0;  ///< Of the body's path. The girdle, fingers and toes go by it too.
};

PoseCell between(const PoseCell& from, const PoseCell& to, double share);

/// The pose cells of one limb on a body that follows a path, whose two ends are the limb's start and goal.
class CellSpace {
 public:
  /// `settled` are the other limbs whose motion in `path` is final, and which this one must keep out of.
  CellSpace(PathClearance& clearance, LimbId limb, const BodyPath& path, Channels settled);

  const PoseCell& start() const { return ends_[0]; }
  const PoseCell& goal() const { return ends_[1]; }
  LimbId limb() const { return limb_.id; }
  double length() const { return limb_.upper + limb_.lower; }
  const LimbRange& range() const { return *limb_.range; }
  bool body_moves() const { return body_travel_ > 0; }
  /// In the frame of the cells' positions.
  const Vec3& up(std::size_t end = 0) const { return up_[end]; }

  /// The share of the shoulder's or hip's strength that the limb's own weight takes there.
  double effort(const Vec3& position) const;
  /// Roughly the furthest that any point of the limb goes.
  double distance(const PoseCell& from, const PoseCell& to) const;
  /// What the search makes least: the way, the change of swivel, and the effort of holding the limb there.
  double cost(const PoseCell& from, const PoseCell& to) const;

  bool is_free(const PoseCell& cell);
  /// All the way through these cells, of which the first and the last are known to be free, with no jump.
  bool is_free(std::span<const PoseCell> cells) { return walk(cells, nullptr); }
  bool is_free(const PoseCell& from, const PoseCell& to) { return is_free(std::array{from, to}); }
  /// What was last in the way.
  const Hindrance& hindrance() const { return hindrance_; }

  /// The whole body along the cells, if they are free at the clearance's own step. The keys are at the cells' shares,
  /// which need not rise.
  std::optional<BodyPath> postures_along(std::span<const PoseCell> cells);

  /// Ways are tested at steps this many times as long as the clearance asks, to sift them quickly.
  double haste = 1.0;

  double shaping = 0.0;  ///< As in `SearchOptions`.

 private:
  struct Probe {
    double along = 0.0;  ///< Counting the cells of a way from zero.

    std::array<Vec3, 4> points;
    Quat root;
    double share = 0.0;
  };

  bool place(const PoseCell& cell);
  Probe probe(double along, double share) const;
  double steps_between(const Probe& from, const Probe& to) const;
  bool walk(std::span<const PoseCell> cells, BodyPath* keys);
  void add_keys_of_body(std::span<const PoseCell> cells, BodyPath& keys);
  bool is_placed_free();

  PathClearance& clearance_;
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
  Hindrance hindrance_;
  std::vector<std::pair<Probe, Probe>> spans_;
};

}  // namespace crewfit
