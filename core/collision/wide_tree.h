#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

// The storage of a triangle tree and the search through it. The search is compiled once for each instruction set, so
// this header keeps to plain arrays.

namespace crewfit {

/// A part's place in its scene's list.
using PartId = std::int32_t;
constexpr PartId no_part = -1;

/// A declared contact: a capsule may be this deep in this part without fault.
struct Allowance {
  PartId part = no_part;
  double depth = 0.0;
};

/// A bounding volume hierarchy with eight boxes to a node and eight triangles to a leaf, each laid out so that vector
/// instructions test them all at once.
struct WideTree {
  static constexpr std::uint32_t width = 8;
  /// A child with this bit is a leaf, and otherwise a node.
  static constexpr std::uint32_t leaf_bit = 1U << 31U;
  /// No path from the root has more nodes.
  static constexpr std::size_t most_depth = 80;

  using Lanes = std::array<float, width>;
  using Points = std::array<Lanes, 3>;  ///< By axis.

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
    float rounding = 0.0F;  ///< How far single precision may misjudge a distance to these, for their size.
  };

  std::vector<Node> nodes;  ///< The first is the root.
  std::vector<Leaf> leaves;
};

/// What is near a segment?
struct NearQuery {
  std::array<float, 3> centre;
  std::array<float, 3> half;  ///< From there to one end.
  const double* reach;        ///< The visitor may lower it, and ends the search by making it -1.
  std::span<const Allowance> allowances;
  void (*visit)(const void* visitor, const WideTree::Leaf& leaf, std::uint32_t lane);
  const void* visitor;
};

/// Visits every triangle that may be within reach, less any allowance for its part, roughly the nearest first. Every
/// processor visits the same ones in the same order.
void search_near(const WideTree& tree, const NearQuery& query);

}  // namespace crewfit
