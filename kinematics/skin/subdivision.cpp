#include "kinematics/skin/subdivision.h"

#include <map>

namespace crewfit {
namespace {

using Terms = std::vector<Eigen::Triplet<float, std::uint32_t>>;

/// Adds each old point's row: `weights(valence)` gives its own weight, an edge neighbour's and a diagonal one's.
template <typename Weights>
void add_point_rows(const std::vector<Quad>& quads, std::size_t point_count, const Weights& weights, Terms& terms) {
  std::vector<float> valence(point_count);
  for (const Quad& quad : quads)
    for (const std::uint32_t corner : quad) valence[corner] += 1;
  for (const Quad& quad : quads)
    for (std::size_t i = 0; i < 4; ++i) {
      const auto [own, edge, diagonal] = weights(valence[quad[i]]);
      terms.emplace_back(quad[i], quad[i], own / valence[quad[i]]);
      terms.emplace_back(quad[i], quad[(i + 1) % 4], edge);
      terms.emplace_back(quad[i], quad[(i + 2) % 4], diagonal);
    }
}

Stencil stencil_of(const Terms& terms, std::size_t rows, std::size_t columns) {
  Stencil stencil(static_cast<Eigen::Index>(rows), static_cast<Eigen::Index>(columns));
  stencil.setFromTriplets(terms.begin(), terms.end());
  return stencil;
}

}  // namespace

Subdivision subdivide(const std::vector<Quad>& quads, std::size_t point_count) {
  Terms terms;
  add_point_rows(
      quads, point_count, [](float n) { return std::array{1 - 1.75F / n, 1.5F / (n * n), 0.25F / (n * n)}; }, terms);

  Subdivision finer;
  auto next = static_cast<std::uint32_t>(point_count);
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> edge_points;
  for (const Quad& quad : quads) {
    const std::uint32_t middle = next++;
    Quad edges{};
    for (std::size_t i = 0; i < 4; ++i) {
      const auto [entry, is_new] = edge_points.try_emplace(std::minmax(quad[i], quad[(i + 1) % 4]), next);
      next += is_new ? 1 : 0;
      edges[i] = entry->second;
      terms.emplace_back(middle, quad[i], 0.25F);
      // This face's half of the edge's point.
      for (std::size_t k = 0; k < 4; ++k) terms.emplace_back(edges[i], quad[(i + k) % 4], k < 2 ? 0.1875F : 0.0625F);
    }
    for (std::size_t i = 0; i < 4; ++i) finer.quads.push_back({quad[i], edges[i], middle, edges[(i + 3) % 4]});
  }
  finer.stencil = stencil_of(terms, next, point_count);
  return finer;
}

Stencil limit_stencil(const std::vector<Quad>& quads, std::size_t point_count) {
  Terms terms;
  add_point_rows(
      quads, point_count, [](float n) { return std::array{n / (n + 5), 4 / (n * (n + 5)), 1 / (n * (n + 5))}; }, terms);
  return stencil_of(terms, point_count, point_count);
}

}  // namespace crewfit
