#pragma once

#include <memory>
#include <mutex>

#include "kinematics/ik/posture_problem.h"

namespace crewfit {

/// Free postures of one limb, grown outwards from a starting posture. Each node is where the contact solver gets to
/// from the node's parent, heading for a point of a fixed lattice round the shoulder or hip, so a free motion joins
/// every node to the start. Neighbouring nodes hold the elbow and wrist in different ways.
///
/// A node is grown when it is first asked for, by whichever thread asks, and depends on the person and the scene alone.
class ReachMap {
 public:
  /// `problem` has the goals that other limbs keep meanwhile. It and the body must outlast the map.
  ReachMap(const Body& body, const Posture& start, const PostureProblem& problem, LimbId limb,
           std::optional<Grip> grip);

  /// The start, with the hand lifted as far as it needs to take its shape.
  const Posture& root() const { return posture_of(0); }
  const Posture& posture_of(std::size_t node) const { return grown_once(node).posture; }

  /// Whether the limb is free at a node. Beyond one where it is still wedged as it started, it is wedged everywhere.
  bool is_free_at(std::size_t node) const { return grown_once(node).is_legal; }

  /// The nodes whose lattice points are nearest to this one, the nearest first. The root is not among them.
  std::vector<std::size_t> nearest(const Vec3& point, std::size_t count) const;

  /// Where the limb gets to from a posture of the caller's, heading for a point with the elbow and wrist held in one of
  /// the ways that are not the comfortable one.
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

  /// Without a point, the hand only takes its shape.
  PostureSolution moved(const Posture& from, const std::optional<Vec3>& point, std::size_t style) const;
  PostureSolution grown(std::size_t node) const;
  const PostureSolution& grown_once(std::size_t node) const;

  const Body& body_;
  const Posture& start_;
  const PostureProblem& problem_;
  LimbId limb_;
  std::optional<Grip> grip_;
  std::array<Vec3, 2> drawn_in_;  ///< For an arm: beside the waist, and then before the shoulder.
  std::vector<Node> nodes_;
};

}  // namespace crewfit
