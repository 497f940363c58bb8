#pragma once

#include "core/import/source_file.h"
#include "core/scene/model.h"

namespace crewfit {

using Affine = Eigen::Affine3d;

/// Where in a file's tree a reader is.
struct Branch {
  std::int32_t node = -1;
  std::string name;  ///< The nearest that was given, for what has none of its own.
  Affine file_from_node = Affine::Identity();
  int depth = 0;

  Branch placed_by(const Affine& node_from_child) const;
};

/// Makes a model from a tree of instances, depth first. A few lines of a file can ask for endless copies, so there are
/// limits.
class ModelBuilder {
 public:
  explicit ModelBuilder(const Path& file) : root{.name = text_of(file.stem())} {}

  /// A node of this name under the branch. With no name, it takes the branch's.
  Branch add_node(const Branch& parent, std::string_view name);

  /// To the branch's own node.
  void add_mesh(const Branch& branch, Mesh mesh);

  /// Geometry of the branch's that could not be read, as in "a free-form surface".
  void add_unread(const Branch& branch, std::string what);

  /// Turns the bytes of a name into text.
  std::string decoded(std::string_view text, const std::string& encoding);

  const Branch root;
  Model model;

 private:
  std::size_t triangles_ = 0;
};

/// A list of corners as a strip or a fan of triangles.
void add_strip(std::span<const std::uint32_t> corners, std::vector<TriangleIndices>& triangles);
void add_fan(std::span<const std::uint32_t> corners, std::vector<TriangleIndices>& triangles);
/// Or three by three.
void add_triples(std::span<const std::uint32_t> corners, std::vector<TriangleIndices>& triangles);

/// With only the corners that the triangles use. `normals` may be empty, for flat faces.
Mesh mesh_from(std::span<const Vec3f> positions, std::span<const Vec3f> normals,
               std::span<const TriangleIndices> triangles, const std::function<Colour(std::uint32_t)>& colour_at);

}  // namespace crewfit
