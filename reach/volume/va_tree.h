#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry/transform.h"

namespace crewfit {

/// The Volume Approximation Tree of Rodríguez et al.: an octree whose leaves store a signed margin m_i at each corner.
///
/// In a leaf with low corner c and side lengths h, a point x has local coordinates t = (x - c) / h, in [0, 1]³. The
/// margin is interpolated trilinearly, where b_ik is bit k of the corner index i:
///     m(x) = sum_i m_i prod_k (b_ik t_k + (1 - b_ik) (1 - t_k))
/// The volume is the set m(x) > 0, and m = -1 outside the box. Effort is interpolated with the same weights.
/// `build_va_tree` gives the refinement test and the corner margins.
class VaTree {
 public:
  static constexpr int deepest = 9;
  static constexpr int lattice = 1 << deepest;

  /// Corner `i` is at the high end of x if bit 0 is set, of y for bit 1 and of z for bit 2.
  struct Leaf {
    std::array<float, 8> margins{};  ///< Metres, positive inside. True distances only near the surface.
    std::array<std::uint8_t, 8> efforts{};
    std::array<std::uint16_t, 3> low{};  ///< The low corner, in lattice units.
    std::uint16_t size = lattice;

    bool is_mixed() const;
    float margin_at(const Eigen::Array3f& shares) const;
    Eigen::Array3i corner(std::size_t index) const;
  };

  /// An empty volume.
  VaTree() = default;

  /// Each of `nodes` is the index of the first of its eight children, or the bitwise complement of its leaf's index.
  VaTree(const Box& box, int depth, std::vector<std::int32_t> nodes, std::vector<Leaf> leaves);

  bool contains(const Vec3& point) const { return margin(point) > 0; }
  double margin(const Vec3& point) const;

  /// From 0 for easy to 1 for strained, at a point inside.
  double effort(const Vec3& point) const;

  /// In cubic metres.
  double volume() const { return volume_; }
  bool is_empty() const { return bounds_.isEmpty(); }

  const Box& box() const { return box_; }
  /// The bounding box of the leaves that have a corner inside.
  const Box& bounds() const { return bounds_; }
  int depth() const { return depth_; }
  Vec3 cell() const { return is_empty() ? Vec3::Zero() : Vec3(box_.sizes() / (1 << depth_)); }

  std::span<const Leaf> leaves() const { return leaves_; }
  Vec3 place_of(const Eigen::Array3i& vertex) const;

 private:
  /// The leaf that contains `point`, or null outside the box. Sets `shares` to the local coordinates.
  const Leaf* leaf_at(const Vec3& point, Eigen::Array3f& shares) const;

  Box box_;
  Box bounds_;
  Vec3 scale_ = Vec3::Zero();  ///< Lattice units per metre.
  int depth_ = 0;
  double volume_ = 0.0;
  std::vector<std::int32_t> nodes_;
  std::vector<Leaf> leaves_;
};

inline Eigen::Array3i corner_offset(std::size_t index) {
  return {static_cast<int>(index & 1U), static_cast<int>((index >> 1U) & 1U), static_cast<int>(index >> 2U)};
}

/// Which child of a node holds this cell of the lattice, where the children are `1 << shift` across.
inline std::int32_t child_for(const Eigen::Array3i& cell, int shift) {
  return ((cell[0] >> shift) & 1) | (((cell[1] >> shift) & 1) << 1) | (((cell[2] >> shift) & 1) << 2);
}

inline std::uint32_t key_of(const Eigen::Array3i& vertex) {
  return static_cast<std::uint32_t>(vertex[0] | (vertex[1] << 10) | (vertex[2] << 20));
}

}  // namespace crewfit
