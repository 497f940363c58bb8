#include <algorithm>

#include "core/collision/patched_tree.h"
#include "core/collision/triangle_tree.h"

namespace crewfit {
namespace {

using FloatBox = Eigen::AlignedBox3f;

float area_of(const FloatBox& box) {
  if (box.isEmpty()) return 0.0F;
  const Vec3f size = box.sizes();
  return size.x() * size.y() + size.y() * size.z() + size.z() * size.x();
}

/// The cost of this many faces, counted in leaves: SIMD tests a leaf in the same time however full it is.
float leaves_for(std::uint32_t faces) { return std::ceil(static_cast<float>(faces) / WideTree::width); }

}  // namespace

class TriangleTree::Builder {
 public:
  explicit Builder(std::span<const PartMesh> meshes) {
    std::size_t count = 0;
    for (const PartMesh& member : meshes) count += member.mesh->triangles.size();
    faces_.reserve(count);
    for (const auto& [part, mesh] : meshes)
      for (const auto& [a, b, c] : mesh->triangles)
        faces_.push_back({{mesh->positions[a], mesh->positions[b], mesh->positions[c]}, part});
  }

  void build(PatchedTree& tree, Branch& root) {
    if (faces_.empty()) return;
    const Piece whole = piece_of(0, static_cast<std::uint32_t>(faces_.size()), 0);
    root = {whole.bounds.center(), half_of(whole), 0};
    tree.nodes.emplace_back();
    std::vector<std::pair<std::size_t, Piece>> waiting{{0, whole}};
    std::vector<Piece> leaves;
    while (!waiting.empty()) {
      const auto [index, piece] = waiting.back();
      waiting.pop_back();
      std::array<Piece, WideTree::width> pieces{piece};
      WideTree::Node node{.count = divide(pieces)};
      for (std::uint32_t lane = 0; lane < node.count; ++lane) {
        const Piece& own = pieces[lane];
        for (std::uint32_t axis = 0; axis < 3; ++axis) {
          node.centre[axis][lane] = own.bounds.center()[axis];
          node.half[axis][lane] = half_of(own)[axis];
        }
        if (own.count <= WideTree::width) {
          node.children[lane] = WideTree::leaf_bit + static_cast<std::uint32_t>(leaves.size());
          leaves.push_back(own);
        } else {
          node.children[lane] = static_cast<std::uint32_t>(tree.nodes.size());
          waiting.emplace_back(tree.nodes.size(), own);
          tree.nodes.emplace_back();
        }
      }
      tree.nodes[index] = node;
    }
    tree.leaves.resize(leaves.size());
    std::ranges::transform(leaves, tree.leaves.begin(), [&](const Piece& piece) { return leaf_of(piece); });
    tree.patches = std::vector<PatchedTree::Patch>((leaves.size() - 1) / PatchedTree::leaves_per_patch + 1);
    for (std::size_t i = 0; i < leaves.size(); ++i)
      tree.patches[i / PatchedTree::leaves_per_patch].bounds.extend(leaves[i].bounds.cast<double>());
  }

 private:
  struct Face {
    std::array<Vec3f, 3> corners;
    PartId part;
  };

  struct Piece {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    int depth = 0;
    FloatBox bounds;
    FloatBox centres;
  };

  static Vec3f half_of(const Piece& piece) { return piece.bounds.sizes() * 0.500001F; }
  static FloatBox box_of(const Face& face) {
    const auto& [a, b, c] = face.corners;
    return {a.cwiseMin(b).cwiseMin(c), a.cwiseMax(b).cwiseMax(c)};
  }
  /// The centre of the face's bounding box, which keeps the two triangles of a rectangle together.
  static Vec3f centre_of(const Face& face) { return box_of(face).center(); }

  static void add_face(const Face& face, Piece& piece) {
    piece.bounds.extend(box_of(face));
    piece.centres.extend(centre_of(face));
  }

  Piece piece_of(std::uint32_t first, std::uint32_t count, int depth) const {
    Piece piece{first, count, depth};
    for (const Face& face : std::span(faces_).subspan(first, count)) add_face(face, piece);
    return piece;
  }

  /// Spare lanes repeat the last face.
  WideTree::Leaf leaf_of(const Piece& piece) const {
    WideTree::Leaf leaf{.count = piece.count, .rounding = 1e-6F * piece.bounds.sizes().maxCoeff()};
    for (std::uint32_t lane = 0; lane < WideTree::width; ++lane) {
      const Face& face = faces_[piece.first + std::min(lane, piece.count - 1)];
      leaf.parts[lane] = face.part;
      for (std::uint32_t i = 0; i < 9; ++i) leaf.corners[i / 3][i % 3][lane] = face.corners[i / 3][i % 3];
    }
    return leaf;
  }

  /// Splits `pieces[0]`, largest area first, until the node is full or all fit in leaves. Returns the number of pieces.
  std::uint32_t divide(std::array<Piece, WideTree::width>& pieces) {
    for (std::uint32_t made = 1; made < pieces.size(); ++made) {
      Piece& widest = *std::ranges::max_element(std::span(pieces).first(made), {}, [](const Piece& piece) {
        return std::pair(piece.count > WideTree::width, area_of(piece.bounds));
      });
      if (widest.count <= WideTree::width) return made;
      std::tie(widest, pieces[made]) = split(widest);
    }
    return WideTree::width;
  }

  /// Partitions the faces by the binned surface area heuristic (SAH), which separates large triangles from small
  /// detail. Deep in the tree it splits at the median instead, which bounds the depth.
  std::pair<Piece, Piece> split(const Piece piece) {
    constexpr int spatial_depth = WideTree::max_depth - 32;
    constexpr std::size_t bins = 8;
    const std::span<Face> faces = std::span(faces_).subspan(piece.first, piece.count);
    Eigen::Index axis = 0;
    const float length = piece.centres.sizes().maxCoeff(&axis);
    const auto place = [&](const Face& face) { return centre_of(face)[axis] - piece.centres.min()[axis]; };
    if (piece.depth > spatial_depth || !std::isnormal(length)) {
      std::ranges::nth_element(faces, faces.begin() + piece.count / 2, {}, place);
      const std::uint32_t half = piece.count / 2;
      return {piece_of(piece.first, half, piece.depth + 1),
              piece_of(piece.first + half, piece.count - half, piece.depth + 1)};
    }
    const auto bin_of = [&](const Face& face) {
      return std::min(bins - 1, static_cast<std::size_t>(place(face) / length * bins));
    };
    std::array<Piece, bins> binned;
    for (const Face& face : faces) {
      Piece& bin = binned[bin_of(face)];
      add_face(face, bin);
      ++bin.count;
    }
    std::array<float, bins> costs{};
    for (const bool upwards : {true, false}) {
      FloatBox box;
      std::uint32_t count = 0;
      for (std::size_t i = 0; i + 1 < bins; ++i) {
        const std::size_t bin = upwards ? i : bins - 1 - i;
        count += binned[bin].count;
        costs[upwards ? bin : bin - 1] += area_of(box.extend(binned[bin].bounds)) * leaves_for(count);
      }
    }
    const auto last = static_cast<std::size_t>(std::min_element(costs.begin(), costs.end() - 1) - costs.begin());
    std::ranges::partition(faces, [&](const Face& face) { return bin_of(face) <= last; });
    // The first bin and the last each hold a face, so neither side is empty.
    std::array<Piece, 2> sides;
    for (std::size_t bin = 0; bin < bins; ++bin) {
      Piece& side = sides[bin <= last ? 0 : 1];
      side = {piece.first, side.count + binned[bin].count, piece.depth + 1, side.bounds.merged(binned[bin].bounds),
              side.centres.merged(binned[bin].centres)};
    }
    sides[1].first += sides[0].count;
    return {sides[0], sides[1]};
  }

  std::vector<Face> faces_;
};

TriangleTree::TriangleTree(std::span<const PartMesh> meshes) {
  PatchedTree tree;
  Builder(meshes).build(tree, root_);
  tree_ = std::make_shared<const PatchedTree>(std::move(tree));
}

}  // namespace crewfit
