#pragma once

#include <map>

#include "core/geometry/mesh.h"

struct aiMesh;

namespace crewfit {

/// assimp's ear clipping gives up on a polygon that crosses itself, and drops what is left of it. This finds that.
class PolygonLedger {
 public:
  /// Of the mesh before it is triangulated.
  explicit PolygonLedger(const aiMesh& polygons);

  /// Fans that cover what the triangulated mesh lacks.
  std::vector<TriangleIndices> remainder(const aiMesh& triangles) const;

 private:
  /// How many more times each edge is gone along than back, from its lesser corner.
  using Edges = std::map<std::pair<std::uint32_t, std::uint32_t>, int>;

  void count_edges(const aiMesh& mesh, int sign, Edges& edges) const;

  std::vector<bool> is_of_a_polygon_;
  Edges edges_;
};

}  // namespace crewfit
