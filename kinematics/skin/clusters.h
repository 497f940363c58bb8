#pragma once

#include <span>

#include "core/geometry/mesh.h"
#include "kinematics/skeleton/joints.h"

namespace crewfit {

/// A connected patch of a few dozen skin vertices that follow one bone, so that a search can cull them together. Every
/// vertex and every triangle is in one cluster.
struct SkinCluster {
  struct Edge {
    std::uint8_t from;  ///< Both are indices into `points`; `from` is one of the cluster's own.
    std::uint8_t to;
  };

  Joint bone = Joint::humanoid_root;
  std::vector<std::uint32_t> points;  ///< The cluster's own vertices, then the adjacent ones of other clusters.
  std::size_t own_count = 0;
  std::vector<Edge> edges;  ///< An edge within the cluster is listed once, from its lower vertex.
  std::vector<TriangleIndices> triangles;
  std::vector<std::uint32_t> neighbours;

  std::span<const std::uint32_t> own() const { return std::span(points).first(own_count); }
};

struct SkinClusters {
  std::vector<SkinCluster> all;
  std::vector<std::uint32_t> of_point;
};

SkinClusters clusters_of(std::span<const TriangleIndices> triangles, std::span<const Joint> vertex_bones);

/// The skin's clusters, which are the same for everyone.
const SkinClusters& skin_clusters();

}  // namespace crewfit
