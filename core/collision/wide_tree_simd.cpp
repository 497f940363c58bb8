// Highway compiles this file once for each instruction set, and picks one when the program runs. Each lane does the
// same single-precision sums in the same order, with no fused multiply-add, so all give the same bits.

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/collision/wide_tree.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/collision/wide_tree_simd.cpp"
#include <hwy/foreach_target.h>  // IWYU pragma: keep
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace crewfit::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, WideTree::width>;
using Floats = hn::Vec<Tag>;
constexpr Tag tag;

/// Added to divisors to avoid dividing by zero.
constexpr float tiny = 1e-30F;

struct Vectors {
  Floats x;
  Floats y;
  Floats z;
};

HWY_INLINE Floats all(float value) { return hn::Set(tag, value); }
HWY_INLINE Vectors all(const std::array<float, 3>& v) { return {all(v[0]), all(v[1]), all(v[2])}; }
HWY_INLINE Vectors load(const WideTree::Points& points, std::size_t first) {
  return {hn::Load(tag, &points[0][first]), hn::Load(tag, &points[1][first]), hn::Load(tag, &points[2][first])};
}
HWY_INLINE Vectors minus(const Vectors& a, const Vectors& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Floats dot(const Vectors& a, const Vectors& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE Vectors cross(const Vectors& a, const Vectors& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
HWY_INLINE Floats clamped(Floats value, float low) { return hn::Min(hn::Max(value, all(low)), all(1.0F)); }

HWY_INLINE std::uint32_t bits_of(hn::Mask<Tag> mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  return bytes[0];
}

/// The query segment, broadcast to all lanes, with precomputed terms.
struct Probe {
  Vectors centre;
  Vectors half;
  Vectors size;
  Vectors across;  ///< The length of `half` crossed with each axis.
  Floats squared;
  Floats inverse;
};

HWY_INLINE Probe probe_for(const NearQuery& query) {
  const Vectors half = all(query.half);
  const Floats squared = dot(half, half);
  const Floats slack = all(1e-6F) * squared;
  const Vectors squares{half.x * half.x, half.y * half.y, half.z * half.z};
  return {all(query.centre),
          half,
          {hn::Abs(half.x), hn::Abs(half.y), hn::Abs(half.z)},
          {hn::Sqrt(squares.y + squares.z + slack), hn::Sqrt(squares.z + squares.x + slack),
           hn::Sqrt(squares.x + squares.y + slack)},
          squared,
          all(1.0F) / (squared + all(tiny))};
}

/// Separating-axis test of the segment against a node's boxes. Returns a bit for each box that may be within
/// `max_distance`. `gaps` receives a lower bound on each squared distance.
HWY_INLINE std::uint32_t near_boxes(const WideTree::Node& node, const Probe& probe, float max_distance, float* gaps) {
  std::uint32_t bits = 0;
  for (std::size_t first = 0; first < WideTree::width; first += hn::Lanes(tag)) {
    const Vectors off = minus(probe.centre, load(node.centre, first));
    const Vectors half = load(node.half, first);
    const Vectors& size = probe.size;
    const Vectors out{hn::Max(hn::Abs(off.x) - half.x - size.x, all(0.0F)),
                      hn::Max(hn::Abs(off.y) - half.y - size.y, all(0.0F)),
                      hn::Max(hn::Abs(off.z) - half.z - size.z, all(0.0F))};
    const Floats gap = dot(out, out);
    const Vectors moment = cross(off, probe.half);
    const Floats about_x = hn::Abs(moment.x) - half.y * size.z - half.z * size.y - all(max_distance) * probe.across.x;
    const Floats about_y = hn::Abs(moment.y) - half.z * size.x - half.x * size.z - all(max_distance) * probe.across.y;
    const Floats about_z = hn::Abs(moment.z) - half.x * size.y - half.y * size.x - all(max_distance) * probe.across.z;
    const Floats excess = hn::Max(hn::Max(gap - all(max_distance * max_distance), about_x), hn::Max(about_y, about_z));
    hn::Store(gap, tag, gaps + first);
    bits |= bits_of(hn::Le(excess, all(0.0F))) << first;
  }
  return bits & ((1U << node.count) - 1);
}

/// The separation of the segment and a triangle along an axis. For any axis it is a lower bound on their distance.
HWY_INLINE Floats separation(const Vectors& axis, const std::array<Vectors, 3>& corners, const Probe& probe) {
  const Floats a = dot(axis, corners[0]);
  const Floats b = dot(axis, corners[1]);
  const Floats c = dot(axis, corners[2]);
  const Floats nearest = hn::Max(hn::Min(a, hn::Min(b, c)), hn::Neg(hn::Max(a, hn::Max(b, c))));
  return (nearest - hn::Abs(dot(axis, probe.half))) / hn::Sqrt(dot(axis, axis) + all(tiny));
}

/// The shortest line from the segment to an edge (Ericson 2005, 5.1.9).
HWY_INLINE Vectors line_to_edge(const Vectors& from, const Vectors& to, const Probe& probe) {
  const Vectors edge = minus(to, from);
  const Floats squared = dot(edge, edge) + all(tiny);
  const Floats mixed = dot(probe.half, edge);
  const Floats on_probe = dot(probe.half, from);
  const Floats on_edge = dot(edge, from);
  const Floats determinant = hn::Max(probe.squared * squared - mixed * mixed, all(tiny));
  const Floats first = clamped((squared * on_probe - mixed * on_edge) / determinant, -1.0F);
  const Floats t = clamped((first * mixed - on_edge) / squared, 0.0F);
  const Floats s = clamped((on_probe + t * mixed) * probe.inverse, -1.0F);
  return {from.x + t * edge.x - s * probe.half.x, from.y + t * edge.y - s * probe.half.y,
          from.z + t * edge.z - s * probe.half.z};
}

HWY_INLINE Vectors shorter(const Vectors& a, const Vectors& b) {
  const hn::Mask<Tag> is_first = hn::Le(dot(a, a), dot(b, b));
  return {hn::IfThenElse(is_first, a.x, b.x), hn::IfThenElse(is_first, a.y, b.y), hn::IfThenElse(is_first, a.z, b.z)};
}

HWY_INLINE Floats allowed_for(const WideTree::Leaf& leaf, std::size_t first,
                              std::span<const AllowedCollision> allowed_collisions) {
  const hn::RebindToSigned<Tag> ids;
  const auto parts = hn::Load(ids, &leaf.parts[first]);
  Floats allowed = all(0.0F);
  for (const AllowedCollision& allowed_collision : allowed_collisions) {
    const hn::Mask<Tag> is_its = hn::RebindMask(tag, hn::Eq(parts, hn::Set(ids, allowed_collision.part)));
    allowed = hn::Max(allowed, hn::IfThenElseZero(is_its, all(static_cast<float>(allowed_collision.depth))));
  }
  return allowed;
}

/// As `near_boxes`, for a leaf's triangles, with gaps that are not squared. The closest point is on the face or on an
/// edge, so the normal or the line to the nearest edge gives the true distance. Rounding can only give a worse axis,
/// which causes a false positive and never a miss.
HWY_INLINE std::uint32_t near_faces(const WideTree::Leaf& leaf, const Probe& probe, float max_distance,
                                    std::span<const AllowedCollision> allowed_collisions, float* gaps) {
  std::uint32_t bits = 0;
  for (std::size_t first = 0; first < WideTree::width; first += hn::Lanes(tag)) {
    const std::array<Vectors, 3> corners{minus(load(leaf.corners[0], first), probe.centre),
                                         minus(load(leaf.corners[1], first), probe.centre),
                                         minus(load(leaf.corners[2], first), probe.centre)};
    const auto& [a, b, c] = corners;
    const Floats offset = allowed_for(leaf, first, allowed_collisions) - all(leaf.rounding);
    const Floats off_plane = hn::Max(separation(cross(minus(b, a), minus(c, a)), corners, probe), all(0.0F));
    if (hn::AllFalse(tag, hn::Le(off_plane + offset, all(max_distance)))) continue;
    const Vectors line =
        shorter(shorter(line_to_edge(a, b, probe), line_to_edge(b, c, probe)), line_to_edge(c, a, probe));
    const Floats gap = hn::Max(off_plane, separation(line, corners, probe)) + offset;
    hn::Store(gap, tag, gaps + first);
    bits |= bits_of(hn::Le(gap, all(max_distance))) << first;
  }
  return bits & ((1U << leaf.count) - 1);
}

/// The current search radius, padded for rounding. Negative once the visitor has stopped the search.
HWY_INLINE float max_distance_of(const NearQuery& query, float rounding) {
  // Its square must be finite.
  return *query.max_distance <= -1 ? -1.0F
                                   : static_cast<float>(std::min(std::max(*query.max_distance, 0.0), 1e12)) + rounding;
}

/// Visits a leaf's candidates, nearest first. Returns the updated search radius.
HWY_INLINE float visit_leaf(const WideTree::Leaf& leaf, const NearQuery& query, const Probe& probe, float max_distance,
                            float rounding) {
  alignas(32) WideTree::Lanes gaps;
  std::uint32_t bits = near_faces(leaf, probe, max_distance, query.allowed_collisions, gaps.data());
  while (bits != 0 && max_distance >= 0) {
    int nearest = std::countr_zero(bits);
    for (std::uint32_t rest = bits & (bits - 1); rest != 0; rest &= rest - 1)
      nearest = gaps[std::countr_zero(rest)] < gaps[nearest] ? std::countr_zero(rest) : nearest;
    if (gaps[nearest] > max_distance) break;
    bits ^= 1U << nearest;
    query.visit(query.visitor, leaf, nearest);
    max_distance = max_distance_of(query, rounding);
  }
  return max_distance;
}

}  // namespace

void search(const WideTree& tree, const NearQuery& query) {
  const Probe probe = probe_for(query);
  const auto largest = [](const std::array<float, 3>& v) {
    return std::max({std::abs(v[0]), std::abs(v[1]), std::abs(v[2])});
  };
  const float rounding = 2e-6F * (1.0F + largest(query.centre) + largest(query.half));
  struct Waiting {
    float gap;
    std::uint32_t child;
  };
  std::array<Waiting, WideTree::max_depth * WideTree::width> stack;
  std::size_t depth = 0;
  stack[depth++] = {0.0F, 0};
  float max_distance = max_distance_of(query, rounding);
  while (depth > 0 && max_distance >= 0) {
    const auto [gap, child] = stack[--depth];
    if (gap > max_distance * max_distance) continue;
    if (child >= WideTree::leaf_bit) {
      max_distance = visit_leaf(tree.leaves[child - WideTree::leaf_bit], query, probe, max_distance, rounding);
      continue;
    }
    const WideTree::Node& node = tree.nodes[child];
    alignas(32) WideTree::Lanes gaps;
    const std::size_t first = depth;
    for (std::uint32_t bits = near_boxes(node, probe, max_distance, gaps.data()); bits != 0; bits &= bits - 1) {
      // Insertion sort, so that the nearest child is popped first.
      const int lane = std::countr_zero(bits);
      std::size_t at = depth++;
      for (; at > first && stack[at - 1].gap < gaps[lane]; --at) stack[at] = stack[at - 1];
      stack[at] = {gaps[lane], node.children[lane]};
    }
  }
}

}  // namespace crewfit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crewfit {

HWY_EXPORT(search);

void search_near(const WideTree& tree, const NearQuery& query) {
  if (!tree.nodes.empty()) HWY_DYNAMIC_DISPATCH(search)(tree, query);
}

}  // namespace crewfit
#endif
