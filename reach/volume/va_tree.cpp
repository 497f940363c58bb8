#include "reach/volume/va_tree.h"

#include <algorithm>

namespace crewfit {
namespace {

template <typename Value>
float trilinear(const std::array<Value, 8>& corners, const Eigen::Array3f& shares) {
  const auto between = [](float from, float to, float share) { return from + (to - from) * share; };
  const auto along_x = [&](std::size_t first) { return between(corners[first], corners[first + 1], shares[0]); };
  return between(between(along_x(0), along_x(2), shares[1]), between(along_x(4), along_x(6), shares[1]), shares[2]);
}

/// The fraction of a leaf that is inside, integrated along 25 vertical lines. The margin is linear along each.
double share_inside(const VaTree::Leaf& leaf) {
  constexpr int lines = 5;
  double sum = 0.0;
  for (int i = 0; i < lines; ++i)
    for (int k = 0; k < lines; ++k) {
      const float x = (static_cast<float>(i) + 0.5F) / lines;
      const float y = (static_cast<float>(k) + 0.5F) / lines;
      const auto [low, high] = std::minmax({leaf.margin_at({x, y, 0}), leaf.margin_at({x, y, 1})});
      if (high > 0) sum += low > 0 ? 1.0 : high / (high - low);
    }
  return sum / (lines * lines);
}

}  // namespace

bool VaTree::Leaf::is_mixed() const {
  const auto [least, most] = std::ranges::minmax(margins);
  return least <= 0 && most > 0;
}

float VaTree::Leaf::margin_at(const Eigen::Array3f& shares) const { return trilinear(margins, shares); }

Eigen::Array3i VaTree::Leaf::corner(std::size_t index) const {
  return Eigen::Array3i(low[0], low[1], low[2]) + corner_offset(index) * size;
}

VaTree::VaTree(const Box& box, int depth, std::vector<std::int32_t> nodes, std::vector<Leaf> leaves)
    : box_(box),
      scale_(lattice * box.sizes().cwiseInverse()),
      depth_(depth),
      nodes_(std::move(nodes)),
      leaves_(std::move(leaves)) {
  for (const Leaf& leaf : leaves_) {
    if (std::ranges::max(leaf.margins) <= 0) continue;
    const Box own(place_of(leaf.corner(0)), place_of(leaf.corner(7)));
    bounds_.extend(own);
    volume_ += own.volume() * (leaf.is_mixed() ? share_inside(leaf) : 1.0);
  }
}

Vec3 VaTree::place_of(const Eigen::Array3i& vertex) const {
  return box_.min() + vertex.cast<double>().matrix().cwiseQuotient(scale_);
}

const VaTree::Leaf* VaTree::leaf_at(const Vec3& point, Eigen::Array3f& shares) const {
  const Eigen::Array3f at = (point - box_.min()).cwiseProduct(scale_).cast<float>();
  if (nodes_.empty() || !(at >= 0 && at < lattice).all()) return nullptr;
  const Eigen::Array3i cell = at.cast<int>();
  std::int32_t node = nodes_[0];
  for (int shift = deepest - 1; node >= 0; --shift) {
    const std::int32_t child = node + child_for(cell, shift);
    node = nodes_[static_cast<std::size_t>(child)];
  }
  const std::int32_t place = ~node;
  const Leaf& leaf = leaves_[static_cast<std::size_t>(place)];
  shares = (at - Eigen::Array3f(leaf.low[0], leaf.low[1], leaf.low[2])) / leaf.size;
  return &leaf;
}

double VaTree::margin(const Vec3& point) const {
  Eigen::Array3f shares;
  const Leaf* const leaf = leaf_at(point, shares);
  return leaf ? leaf->margin_at(shares) : -1.0;
}

double VaTree::effort(const Vec3& point) const {
  Eigen::Array3f shares;
  const Leaf* const leaf = leaf_at(point, shares);
  return leaf ? trilinear(leaf->efforts, shares) / 255.0 : 1.0;
}

}  // namespace crewfit
