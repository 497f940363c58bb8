#pragma once

#include "core/import/source_file.h"
#include "core/scene/model.h"

namespace crewfit {

using Affine = Eigen::Affine3d;

/// A reader's current position in a file's node tree, with the accumulated transform.
struct NodeContext {
  std::int32_t node = -1;
  std::string name;  ///< Of the nearest named ancestor; unnamed nodes inherit it.
  Affine file_from_node = Affine::Identity();
  int depth = 0;

  NodeContext placed_by(const Affine& node_from_child) const;
};

/// Builds a model from a tree of instances, depth first. Depth, nodes and triangles are limited, since a small file can
/// ask for any number of copies.
class ModelBuilder {
 public:
  explicit ModelBuilder(const Path& file) : root{.name = text_of(file.stem())} {}

  /// Adds a child node. With an empty name, it takes its parent's.
  NodeContext add_node(const NodeContext& parent, std::string_view name);

  /// Transforms the mesh to the file's frame and adds it to the current node.
  void add_mesh(const NodeContext& context, Mesh mesh);

  /// Records geometry that could not be read. `what` describes it, as in "a free-form surface".
  void add_unread(const NodeContext& context, std::string what);

  /// Converts a name to UTF-8, and notes in the model if its encoding had to be guessed.
  std::string decoded(std::string_view text, const std::string& encoding);

  const NodeContext root;
  Model model;

 private:
  std::size_t triangles_ = 0;
};

/// These append the triangles of a strip, a fan or a plain triangle list.
void add_strip(std::span<const std::uint32_t> corners, std::vector<TriangleIndices>& triangles);
void add_fan(std::span<const std::uint32_t> corners, std::vector<TriangleIndices>& triangles);
void add_triples(std::span<const std::uint32_t> corners, std::vector<TriangleIndices>& triangles);

/// Builds a welded mesh from only the vertices that the triangles use. `normals` may be empty, for flat shading.
Mesh mesh_from(std::span<const Vec3f> positions, std::span<const Vec3f> normals,
               std::span<const TriangleIndices> triangles, const std::function<Colour(std::uint32_t)>& colour_at);

}  // namespace crewfit
