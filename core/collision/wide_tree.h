#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

// Storage and traversal for `TriangleTree`. The traversal is compiled once for each instruction set, so this header
// uses plain arrays and not Eigen.

namespace crewfit {

/// A part's index in `Scene::parts`.
using PartId = std::int32_t;
constexpr PartId no_part = -1;

/// Lets a capsule penetrate this part by up to `depth` metres without counting as a collision.
struct AllowedCollision {
  PartId part = no_part;
  double depth = 0.0;
};

/// A bounding volume hierarchy with eight boxes to a node and eight triangles to a leaf, each laid out so that vector
/// instructions test them all at once.
struct WideTree {
  static constexpr std::uint32_t width = 8;
  /// A child with this bit is a leaf, and otherwise a node.
  static constexpr std::uint32_t leaf_bit = 1U << 31U;
  /// The greatest number of nodes on a path from the root.
  static constexpr std::size_t max_depth = 80;

  using Lanes = std::array<float, width>;
  using Points = std::array<Lanes, 3>;  ///< The x, y and z of each lane.

  struct alignas(32) Node {
    Points centre{};
    Points half{};
    std::array<std::uint32_t, width> children{};
    std::uint32_t count = 0;
  };

  struct alignas(32) Leaf {
    std::array<Points, 3> corners{};
    std::array<PartId, width> parts{};
    std::uint32_t count = 0;
    float rounding = 0.0F;  ///< Bound on the single-precision error of a distance to these triangles.
  };

  std::vector<Node> nodes;  ///< The first is the root.
  std::vector<Leaf> leaves;
};

/// A proximity query: the triangles within a distance of a segment.
struct NearQuery {
  std::array<float, 3> centre;
  std::array<float, 3> half;   ///< From the segment's centre to one end.
  const double* max_distance;  ///< The visitor may lower it, or set it to -1 to stop.
  std::span<const AllowedCollision> allowed_collisions;
  void (*visit)(const void* visitor, const WideTree::Leaf& leaf, std::uint32_t lane);
  const void* visitor;
};

/// Visits each triangle that may be within the distance, less its part's allowed depth, roughly nearest first. The
/// triangles and their order are the same on every processor.
void search_near(const WideTree& tree, const NearQuery& query);

}  // namespace crewfit
