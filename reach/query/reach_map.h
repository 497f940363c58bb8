#pragma once

#include <memory>
#include <mutex>

#include "kinematics/ik/posture_problem.h"

namespace crewfit {

/// A lazily grown tree of collision-free postures of one limb (a roadmap), rooted at the starting posture. Each node is
/// where the contact solver gets from the node's parent, aiming at a point of a fixed lattice round the shoulder or
/// hip, so every node has a collision-free path to the start. Neighbouring nodes differ in elbow and wrist angles.
///
/// A node is solved on first use, from any thread, and depends only on the person and the scene.
class ReachMap {
 public:
  /// `problem` holds the goals that the other limbs keep. `problem`, `start` and `body` must outlive the map.
  ReachMap(const Body& body, const Posture& start, const PostureProblem& problem, LimbId limb,
           std::optional<Grip> grip);

  /// The starting posture, with the hand lifted just enough to form its grip.
  const Posture& root() const { return posture_of(0); }
  const Posture& posture_of(std::size_t node) const { return grown_once(node).posture; }

  /// Whether the limb is collision-free at a node. If it is still wedged as it started, so are the node's descendants.
  bool is_free_at(std::size_t node) const { return grown_once(node).is_legal; }

  /// The `count` nodes whose lattice points are nearest to `point`, nearest first. The root is excluded.
  std::vector<std::size_t> nearest(const Vec3& point, std::size_t count) const;

  /// Moves the limb from `from` towards `point` with an alternative to the comfortable elbow and wrist angles. `style`
  /// is less than `other_styles`.
  Posture restyled(const Posture& from, const Vec3& point, std::size_t style) const;
  static constexpr std::size_t other_styles = 4;

 private:
  struct Node {
    Vec3 point = Vec3::Zero();
    std::size_t parent = 0;
    std::size_t style = 0;
    mutable std::once_flag is_grown;
    mutable std::unique_ptr<const PostureSolution> reached;
  };

  /// Runs the contact solver from `from` towards `point`. With no point, the hand only forms its grip.
  PostureSolution moved(const Posture& from, const std::optional<Vec3>& point, std::size_t style) const;
  PostureSolution grown(std::size_t node) const;
  const PostureSolution& grown_once(std::size_t node) const;

  const Body& body_;
  const Posture& start_;
  const PostureProblem& problem_;
  LimbId limb_;
  std::optional<Grip> grip_;
  std::array<Vec3, 2> drawn_in_;  ///< An arm's waypoints: beside the waist, then in front of the shoulder.
  std::vector<Node> nodes_;
};

}  // namespace crewfit
