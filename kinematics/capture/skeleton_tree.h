#pragma once

#include <span>

#include "kinematics/motion/bvh.h"

namespace crewfit {

/// The longest chain of joints from one joint to a tip.
struct Chain {
  std::vector<std::size_t> joints;
  std::vector<double> along;  ///< Each joint's distance along the chain from the first one's parent.
  double length = 0.0;        ///< To the tip.
};

/// A joint from which two similar limbs branch.
struct Fork {
  std::size_t joint = 0;
  std::array<Chain, 2> limbs;
};

/// A BVH skeleton as a tree of bone lengths, independent of names and axes. The `Bvh` must outlive it.
class SkeletonTree {
 public:
  SkeletonTree(const Bvh& bvh, std::span<const Transform> pose);

  const std::vector<std::size_t>& children_of(std::size_t joint) const { return children_[joint]; }
  Chain chain_from(std::size_t joint) const;
  Vec3 tip_of(std::size_t joint, std::span<const Transform> pose) const;

  /// Every fork, those nearest the root first.
  std::vector<Fork> forks() const;

 private:
  std::optional<Fork> most_similar_pair(std::size_t joint, std::vector<Chain>& limbs) const;

  const Bvh& bvh_;
  std::vector<std::vector<std::size_t>> children_;  ///< Longest chain first.
  std::vector<double> bones_;                       ///< From each joint's parent.
  std::vector<double> reaches_;                     ///< From each joint's parent to its furthest tip.
};

/// Whether the name contains any of these words, ignoring case, separators and any prefix that ends in a colon.
bool is_named(std::string_view name, const std::vector<std::string_view>& words);

}  // namespace crewfit
