#pragma once

#include <span>

#include "core/scene/model.h"

namespace crewfit {

/// Some of a mesh's triangles, by their places in it.
using TriangleSet = std::vector<std::uint32_t>;

/// Triangles are connected where they have a corner in the same place. The pieces are in the order of their triangles.
std::vector<TriangleSet> connected_pieces(const Mesh& mesh);

/// Empty if none is within `reach` of the point.
TriangleSet piece_nearest(const Mesh& mesh, const Vec3& point, double reach);

/// Those that are wholly inside the sphere.
TriangleSet triangles_within(const Mesh& mesh, const Vec3& centre, double radius);

struct NamedPiece {
  std::string name;
  TriangleSet triangles;
};

/// Moves each piece of a part to a new part under it, so that its name still takes them all in.
void split_off(Model& model, std::size_t node, std::span<const NamedPiece> pieces);

}  // namespace crewfit
