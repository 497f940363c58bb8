#include <algorithm>

#include "core/collision/triangle_tree.h"

namespace crewfit {

namespace {

/// Metres of overlap that count as resting contact. A scanned object sits on its table no more exactly than this.
constexpr double graze_tolerance = 0.0003;

bool edge_passes_through(const Triangle& edges, const Triangle& face) {
  const Vec3 normal = (face.b - face.a).cross(face.c - face.a).normalized();
  const std::array<Vec3, 3> corners{edges.a, edges.b, edges.c};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Segment edge{corners[i], corners[(i + 1) % 3]};
    const auto [low, high] = std::minmax({normal.dot(edge.from - face.a), normal.dot(edge.to - face.a)});
    if (low < -graze_tolerance && high > graze_tolerance && crossing(edge, face)) return true;
  }
  return false;
}

}  // namespace

void TriangleTree::add_crossed(const WideTree::Leaf& mine, const WideTree::Leaf& theirs,
                               const Transform& this_from_other, std::vector<PartId>& parts) {
  std::array<Box, WideTree::width> boxes;
  for (std::uint32_t lane = 0; lane < mine.count; ++lane) boxes[lane] = grown(bounds_of(triangle_in(mine, lane)), 1e-6);
  for (std::uint32_t other = 0; other < theirs.count; ++other) {
    const auto [a, b, c] = triangle_in(theirs, other);
    const Triangle one{this_from_other * a, this_from_other * b, this_from_other * c};
    const Box box = bounds_of(one);
    for (std::uint32_t lane = 0; lane < mine.count; ++lane) {
      if (!box.intersects(boxes[lane]) || std::ranges::count(parts, mine.parts[lane]) > 0) continue;
      const Triangle two = triangle_in(mine, lane);
      if (edge_passes_through(one, two) || edge_passes_through(two, one)) parts.push_back(mine.parts[lane]);
    }
  }
}

std::vector<PartId> TriangleTree::crossed_by(const TriangleTree& other, const Transform& this_from_other) const {
  constexpr std::uint32_t leaf_bit = WideTree::leaf_bit;
  std::vector<PartId> parts;
  if (tree_->nodes.empty() || other.tree_->nodes.empty()) return parts;
  const Eigen::Matrix3f turn = this_from_other.rotation.toRotationMatrix().cast<float>();
  const Eigen::Matrix3f spread = turn.cwiseAbs();
  const Vec3f shift = this_from_other.translation.cast<float>();
  std::vector<std::pair<Branch, Branch>> waiting{{root_, other.root_}};
  while (!waiting.empty()) {
    const auto [mine, theirs] = waiting.back();
    waiting.pop_back();
    const Vec3f apart = turn * theirs.centre + shift - mine.centre;
    if ((apart.cwiseAbs() - mine.half - spread * theirs.half).maxCoeff() > 1e-6F ||
        ((turn.transpose() * apart).cwiseAbs() - theirs.half - spread.transpose() * mine.half).maxCoeff() > 1e-6F)
      continue;
    if ((mine.child & theirs.child & leaf_bit) != 0) {
      add_crossed(tree_->leaves[mine.child - leaf_bit], other.tree_->leaves[theirs.child - leaf_bit], this_from_other,
                  parts);
    } else if (theirs.child >= leaf_bit || (mine.child < leaf_bit && mine.half.sum() > theirs.half.sum())) {
      for (std::uint32_t lane = 0; lane < tree_->nodes[mine.child].count; ++lane)
        waiting.emplace_back(branch(mine.child, lane), theirs);
    } else {
      for (std::uint32_t lane = 0; lane < other.tree_->nodes[theirs.child].count; ++lane)
        waiting.emplace_back(mine, other.branch(theirs.child, lane));
    }
  }
  std::ranges::sort(parts);
  return parts;
}

}  // namespace crewfit
