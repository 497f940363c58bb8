#pragma once

#include "core/geometry/mesh.h"
#include "kinematics/skin/cage.h"
#include "kinematics/skin/clusters.h"

namespace crewfit {

/// The parts of the skin that are the same for everyone: connectivity, subdivision stencils and skinning weights.
struct SkinTopology {
  struct Influence {
    std::array<std::uint8_t, 4> bones;  ///< Strongest first.
    std::array<float, 4> weights;
  };

  Stencil cage_limit;
  std::array<Stencil, 2> refinements;
  std::vector<TriangleIndices> triangles;
  std::vector<Influence> influences;
  std::vector<Joint> vertex_bones;
  PerJoint<std::vector<std::uint32_t>> vertices_of;
  SkinClusters clusters;
  std::vector<float> bare;  ///< The share of each point that is uncovered, and that is shoe.
  std::vector<float> shod;
};

const SkinTopology& skin_topology();

}  // namespace crewfit
