#pragma once

#include <map>

#include "core/geometry/mesh.h"

struct aiMesh;

namespace crewfit {

/// Finds the area lost when assimp's ear clipping gives up on a self-intersecting polygon.
class TriangulationCheck {
 public:
  /// Takes the mesh before it is triangulated.
  explicit TriangulationCheck(const aiMesh& polygons);

  /// Triangle fans that fill the holes left in the triangulated mesh.
  std::vector<TriangleIndices> remainder(const aiMesh& triangles) const;

 private:
  /// For each edge, its uses from the lower vertex index to the higher, minus its uses the other way.
  using Edges = std::map<std::pair<std::uint32_t, std::uint32_t>, int>;

  void count_edges(const aiMesh& mesh, int sign, Edges& edges) const;

  std::vector<bool> is_of_a_polygon_;
  Edges edges_;
};

}  // namespace crewfit
