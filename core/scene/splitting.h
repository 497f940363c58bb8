#pragma once

#include <span>

#include "core/scene/model.h"

namespace crewfit {

/// Indices into a mesh's triangles.
using TriangleSet = std::vector<std::uint32_t>;

/// The connected components, in order of first triangle. Triangles connect where their vertices coincide.
std::vector<TriangleSet> connected_pieces(const Mesh& mesh);

/// The connected component nearest to the point. Empty if none is within `reach`.
TriangleSet piece_nearest(const Mesh& mesh, const Vec3& point, double reach);

/// The triangles that are wholly inside the sphere.
TriangleSet triangles_within(const Mesh& mesh, const Vec3& centre, double radius);

struct NamedPiece {
  std::string name;
  TriangleSet triangles;
};

/// Moves each piece of a part into a new child part, so that the original name still matches them all.
void split_off(Model& model, std::size_t node, std::span<const NamedPiece> pieces);

}  // namespace crewfit
