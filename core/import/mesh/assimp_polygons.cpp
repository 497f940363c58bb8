#include "core/import/mesh/assimp_polygons.h"

#include <assimp/mesh.h>

#include <span>

#include "core/import/model_builder.h"

namespace crewfit {

TriangulationCheck::TriangulationCheck(const aiMesh& polygons) : is_of_a_polygon_(polygons.mNumVertices) {
  // Triangles and quadrilaterals never fail.
  for (const aiFace& face : std::span(polygons.mFaces, polygons.mNumFaces))
    for (const unsigned corner : std::span(face.mIndices, face.mNumIndices > 4 ? face.mNumIndices : 0))
      is_of_a_polygon_[corner] = true;
  count_edges(polygons, 1, edges_);
}

void TriangulationCheck::count_edges(const aiMesh& mesh, int sign, Edges& edges) const {
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
    for (unsigned i = 0; i < face.mNumIndices; ++i) {
      const unsigned from = face.mIndices[i];
      const unsigned to = face.mIndices[(i + 1) % face.mNumIndices];
      if (from != to && is_of_a_polygon_[from] && is_of_a_polygon_[to])
        edges[std::minmax(from, to)] += from < to ? sign : -sign;
    }
}

std::vector<TriangleIndices> TriangulationCheck::remainder(const aiMesh& triangles) const {
  Edges left = edges_;
  if (!left.empty()) count_edges(triangles, -1, left);
  std::multimap<std::uint32_t, std::uint32_t> next;
  for (const auto& [edge, count] : left)
    if (count != 0) next.insert(count > 0 ? edge : std::pair(edge.second, edge.first));
  std::vector<TriangleIndices> fans;
  while (!next.empty()) {
    std::vector<std::uint32_t> loop;
    for (auto edge = next.begin(); edge != next.end(); edge = next.find(loop.back()))
      loop.push_back(next.extract(edge).mapped());
    add_fan(loop, fans);
  }
  return fans;
}

}  // namespace crewfit
