#pragma once

#include <span>

#include "core/geometry/mesh.h"
#include "kinematics/skeleton/joints.h"

namespace crewfit {

/// A few dozen points of the skin that are joined to each other and follow one bone, so that a search can pass over
/// them all at once. Every point and every triangle is in one cluster.
struct SkinCluster {
  struct Edge {
    std::uint8_t from;  ///< Both are places in `points`, and this is one of the cluster's own.
    std::uint8_t to;
  };

  Joint bone = Joint::humanoid_root;
  std::vector<std::uint32_t> points;  ///< Its own, and then those of other clusters that an edge joins to them.
  std::size_t own_count = 0;
  std::vector<Edge> edges;  ///< One within the cluster is listed once, from its lower point.
  std::vector<TriangleIndices> triangles;
  std::vector<std::uint32_t> neighbours;

  std::span<const std::uint32_t> own() const { return std::span(points).first(own_count); }
};

struct SkinClusters {
  std::vector<SkinCluster> all;
  std::vector<std::uint32_t> of_point;
};

SkinClusters clusters_of(std::span<const TriangleIndices> triangles, std::span<const Joint> carriers);

/// The same for everyone.
const SkinClusters& skin_clusters();

}  // namespace crewfit
