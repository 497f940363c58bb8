#include "reach/volume/volume_mesh.h"

#include <unordered_map>

namespace crewfit {
namespace {

/// Marching tetrahedra. Every cell is cut round the same diagonal, so neighbours agree.
class Mesher {
 public:
  explicit Mesher(const VaTree& tree) : tree_(tree) {}

  Mesh mesh() {
    constexpr auto tetrahedra = std::to_array<std::array<std::size_t, 4>>(
        {{0, 1, 3, 7}, {0, 1, 5, 7}, {0, 2, 3, 7}, {0, 2, 6, 7}, {0, 4, 5, 7}, {0, 4, 6, 7}});
    for (const VaTree::Leaf& leaf : tree_.leaves())
      if (leaf.is_mixed())
        for (const std::array<std::size_t, 4>& corners : tetrahedra) cut(leaf, corners);
    return std::move(mesh_);
  }

 private:
  std::uint32_t point_on(const VaTree::Leaf& leaf, std::size_t in, std::size_t out) {
    const std::uint64_t edge = (std::uint64_t{key_of(leaf.corner(in))} << 32U) | key_of(leaf.corner(out));
    const auto [found, is_new] = points_.try_emplace(edge, static_cast<std::uint32_t>(mesh_.positions.size()));
    // Keep points off the corners, where they would nearly coincide and be welded by whatever reads the file.
    const double share = std::clamp<double>(leaf.margins[in] / (leaf.margins[in] - leaf.margins[out]), 0.02, 0.98);
    if (is_new)
      mesh_.positions.emplace_back(
          mix(tree_.place_of(leaf.corner(in)), tree_.place_of(leaf.corner(out)), share).cast<float>());
    return found->second;
  }

  void cut(const VaTree::Leaf& leaf, std::array<std::size_t, 4> corners) {
    const auto outside = std::ranges::partition(corners, [&](std::size_t i) { return leaf.margins[i] > 0; });
    if (outside.size() % 4 == 0) return;
    const auto from_first = [&](std::size_t i) {
      return Vec3((corner_offset(corners[i]) - corner_offset(corners[0])).cast<double>());
    };
    if (from_first(1).cross(from_first(2)).dot(from_first(3)) < 0)
      std::swap(corners[outside.size() == 1 ? 0 : 2], corners[outside.size() == 1 ? 1 : 3]);
    const auto on = [&](std::size_t in, std::size_t out) { return point_on(leaf, corners[in], corners[out]); };
    if (outside.size() == 3) mesh_.triangles.push_back({on(0, 1), on(0, 2), on(0, 3)});
    if (outside.size() == 1) mesh_.triangles.push_back({on(0, 3), on(1, 3), on(2, 3)});
    if (outside.size() != 2) return;
    mesh_.triangles.push_back({on(0, 2), on(0, 3), on(1, 3)});
    mesh_.triangles.push_back({on(0, 2), on(1, 3), on(1, 2)});
  }

  const VaTree& tree_;
  Mesh mesh_;
  std::unordered_map<std::uint64_t, std::uint32_t> points_;
};

/// Smooths the normals without moving the vertices.
void soften_normals(Mesh& mesh) {
  smooth_normals(mesh);
  for (int pass = 0; pass < 5; ++pass) {
    std::vector<Vec3f> sums = mesh.normals;
    for (const TriangleIndices& triangle : mesh.triangles)
      for (std::size_t i = 0; i < 3; ++i) sums[triangle[i]] += mesh.normals[triangle[(i + 1) % 3]];
    std::ranges::transform(sums, mesh.normals.begin(), [](const Vec3f& sum) { return sum.normalized(); });
  }
}

}  // namespace

Mesh surface_of(const VaTree& tree, const Paint& paint) {
  Mesh mesh = Mesher(tree).mesh();
  soften_normals(mesh);
  mesh.colours.resize(mesh.positions.size());
  std::ranges::transform(mesh.positions, mesh.colours.begin(),
                         [&](const Vec3f& point) { return paint(point.cast<double>()); });
  return mesh;
}

Mesh boxes_of(const VaTree& tree, const Paint& paint) {
  Mesh mesh;
  for (const VaTree::Leaf& leaf : tree.leaves()) {
    const Box box(tree.place_of(leaf.corner(0)), tree.place_of(leaf.corner(7)));
    if (leaf.margin_at(Eigen::Array3f::Constant(0.5F)) > 0)
      append(mesh,
             transformed(box_mesh(box.sizes() - 0.12 * tree.cell(), paint(box.center())), translation(box.center())));
  }
  return mesh;
}

}  // namespace crewfit
