#pragma once

#include "behaviors/walk/terrain.h"

namespace crewfit {

/// A position and heading on level ground, in SE(2). Headings along a route are not wrapped.
struct Pose2d {
  Vec2 place = Vec2::Zero();
  double heading = 0.0;
};

inline Pose2d between(const Pose2d& from, const Pose2d& to, double share) {
  return {from.place + (to.place - from.place) * share, std::lerp(from.heading, to.heading, share)};
}

/// The fixed posture of the arms that hold something, and so do not hang or swing.
struct CarryPosture {
  Channels arms = 0;
  Posture posture;

  Posture on(Posture other) const {
    copy_channels(posture, arms, other);
    return other;
  }
};

/// Collision and ground tests for one person standing or walking. On one level, very low obstacles are
/// ignored. With a terrain, whatever is under a step high is left to the placing of the feet.
class WalkableSpace {
 public:
  /// If there is ground under `from`, ground is required everywhere else too.
  WalkableSpace(const Body& body, const PlanningScene& environment, const Vec3& from,
                const CarryPosture& carry_posture = {}, const Terrain* terrain = nullptr);

  double ground() const { return ground_; }

  /// A quick conservative test: whether a vertical cylinder round the body, inflated by `margin`, is empty.
  bool is_open(const Vec2& place, double margin) const;
  bool has_ground(const Vec2& place, double heading = 0.0) const;
  /// Tests a coarse model of the upright body, with the arms hanging or carrying.
  std::optional<PlanFailure> standing_collision(const Pose2d& ground_pose, double margin) const;
  /// Tests every capsule against the scene, and the lower legs against each other.
  std::optional<PlanFailure> posture_collision(const Posture& posture, double margin) const;

 private:
  struct Person {
    Box bounds;
    std::span<const Obstacles::PlacedCapsule> capsules;
  };

  std::optional<PlanFailure> capsule_collision(const Capsule& capsule, Joint bone) const;
  Capsule lifted(Capsule capsule, double ignored) const;
  bool is_beside(const Segment& axis, double radius) const;
  void gather(const Vec2& place, double reach) const;

  const Body& body_;
  const PlanningScene& environment_;
  const Terrain* terrain_;
  Channels hanging_arms_;
  double ground_;
  bool needs_ground_ = true;
  double height_;
  double radius_ = 0.0;
  std::vector<std::pair<Capsule, Joint>> upright_;

  std::vector<Person> people_;
  mutable double near_ground_ = ground_;
  mutable Obstacles near_;  ///< What `gather` found last.
  mutable std::vector<const Person*> near_people_;
  mutable Box near_bounds_;
};

}  // namespace crewfit
