#include "kinematics/skin/clusters.h"

namespace crewfit {
namespace {

constexpr std::size_t most_in_a_cluster = 28;
constexpr std::uint32_t unclaimed = ~0U;

using Adjacency = std::vector<std::vector<std::uint32_t>>;

/// Grows a cluster breadth first, which keeps it compact.
SkinCluster grown_from(std::uint32_t seed, const Adjacency& adjacent, std::span<const Joint> vertex_bones,
                       SkinClusters& clusters) {
  SkinCluster cluster{.bone = vertex_bones[seed], .points = {seed}};
  clusters.of_point[seed] = static_cast<std::uint32_t>(clusters.all.size());
  for (std::size_t i = 0; i < cluster.points.size(); ++i)
    for (const std::uint32_t next : adjacent[cluster.points[i]]) {
      if (clusters.of_point[next] != unclaimed || vertex_bones[next] != cluster.bone ||
          cluster.points.size() == most_in_a_cluster)
        continue;
      clusters.of_point[next] = clusters.of_point[seed];
      cluster.points.push_back(next);
    }
  cluster.own_count = cluster.points.size();
  return cluster;
}

void add_edges(const Adjacency& adjacent, std::span<const std::uint32_t> of_point, SkinCluster& cluster) {
  for (std::size_t from = 0; from < cluster.own_count; ++from)
    for (const std::uint32_t next : adjacent[cluster.points[from]]) {
      const auto to = static_cast<std::size_t>(std::ranges::find(cluster.points, next) - cluster.points.begin());
      if (to == cluster.points.size()) cluster.points.push_back(next);
      if (to >= cluster.own_count && std::ranges::count(cluster.neighbours, of_point[next]) == 0)
        cluster.neighbours.push_back(of_point[next]);
      if (to >= cluster.own_count || cluster.points[from] < next)
        cluster.edges.push_back({static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to)});
    }
}

}  // namespace

SkinClusters clusters_of(std::span<const TriangleIndices> triangles, std::span<const Joint> vertex_bones) {
  // The skin is closed, so each edge appears once in each direction.
  Adjacency adjacent(vertex_bones.size());
  for (const TriangleIndices& triangle : triangles)
    for (std::size_t i = 0; i < 3; ++i) adjacent[triangle[i]].push_back(triangle[(i + 1) % 3]);

  SkinClusters clusters{.of_point = std::vector(vertex_bones.size(), unclaimed)};
  // Seed each cluster beside an earlier one, which leaves few fragments between them.
  std::vector<std::uint32_t> seeds{0};
  for (std::size_t i = 0; i < seeds.size(); ++i) {
    if (clusters.of_point[seeds[i]] != unclaimed) continue;
    clusters.all.push_back(grown_from(seeds[i], adjacent, vertex_bones, clusters));
    for (const std::uint32_t point : clusters.all.back().points)
      seeds.insert(seeds.end(), adjacent[point].begin(), adjacent[point].end());
  }
  for (SkinCluster& cluster : clusters.all) add_edges(adjacent, clusters.of_point, cluster);
  for (const TriangleIndices& triangle : triangles)
    clusters.all[clusters.of_point[triangle[0]]].triangles.push_back(triangle);
  return clusters;
}

}  // namespace crewfit
