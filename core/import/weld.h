#pragma once

#include "core/geometry/mesh.h"

namespace crewfit {

/// Builds a mesh with identical vertices merged, using a hash table. assimp gives each triangle its own three vertices,
/// which takes six times the memory.
class Welder {
 public:
  explicit Welder(std::size_t most_corners);

  std::uint32_t corner(const Vec3f& position, const Vec3f& normal, const Colour& colour);

  Mesh mesh;

 private:
  std::vector<std::uint32_t> slots_;
};

}  // namespace crewfit
