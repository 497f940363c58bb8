#pragma once

#include <Eigen/SparseCore>
#include <array>
#include <cstdint>
#include <vector>

namespace crewfit {

using Quad = std::array<std::uint32_t, 4>;

/// A row for each new point, holding the weights of the old points.
using Stencil = Eigen::SparseMatrix<float, Eigen::RowMajor>;

struct Subdivision {
  std::vector<Quad> quads;
  Stencil stencil;
};

/// One step of Catmull-Clark subdivision, for a closed surface of quads.
Subdivision subdivide(const std::vector<Quad>& quads, std::size_t point_count);

/// The stencil that takes each point to its position on the limit surface.
Stencil limit_stencil(const std::vector<Quad>& quads, std::size_t point_count);

}  // namespace crewfit
