#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/geometry/shapes.h"

namespace crewfit {

/// sRGB with opacity, each from 0 to 1.
struct Colour {
  float red = 0.7F;
  float green = 0.7F;
  float blue = 0.7F;
  float alpha = 1.0F;

  bool operator==(const Colour&) const = default;
};

using TriangleIndices = std::array<std::uint32_t, 3>;

/// An indexed triangle mesh. It may be an open triangle soup, so never assume that it has an inside.
struct Mesh {
  std::vector<Vec3f> positions;
  std::vector<Vec3f> normals;   ///< One per position.
  std::vector<Colour> colours;  ///< One per position.
  std::vector<TriangleIndices> triangles;
};

Triangle triangle_of(const Mesh& mesh, const TriangleIndices& corners);
Box bounds_of(const Mesh& mesh);

/// Sets each normal to the area-weighted mean of the triangles that meet there.
void smooth_normals(Mesh& mesh);

void append(Mesh& mesh, const Mesh& more);

/// `scale` is applied first, and must be above zero.
Mesh transformed(Mesh mesh, const Transform& new_from_old, double scale = 1.0);

/// A box centred on the origin, with these full side lengths.
Mesh box_mesh(const Vec3& size, Colour colour);

/// A cylinder centred on the origin, along z.
Mesh cylinder_mesh(double diameter, double height, Colour colour);

/// A unit icosphere: 20 triangles, times four for each level of subdivision.
Mesh sphere_mesh(int levels, Colour colour);

}  // namespace crewfit
