#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/geometry/mesh.h"
#include "core/geometry/shapes.h"

namespace crewfit {

/// A summary of a graspable object's shape: surface samples, volume and an oriented bounding box.
struct Solid {
  std::vector<Vec3> points;  ///< Spread evenly over its surface.
  Box bounds;
  double volume = 0.0;         ///< The enclosed volume; an estimate if the mesh is open.
  Vec3 centre = Vec3::Zero();  ///< The centroid of that volume.

  // The oriented bounding box, with its longest side first.
  Mat3 axes = Mat3::Identity();
  Vec3 sizes = Vec3::Zero();
  Vec3 middle = Vec3::Zero();
};

/// `own_axes` are those of the meshes' object, which its box takes unless others fit better.
Solid solid_of(std::span<const Mesh* const> meshes, const Quat& own_axes = Quat::Identity());

/// Principal component analysis of points: the axes, largest first, and the standard deviation along each.
struct PrincipalAxes {
  Vec3 mean = Vec3::Zero();
  Mat3 axes = Mat3::Identity();
  Vec3 deviations = Vec3::Zero();
};

PrincipalAxes principal_axes_of(std::span<const Vec3> points);

/// The bounding box of the points, in the frame of these axes.
Box extent_along(std::span<const Vec3> points, const Mat3& axes);

}  // namespace crewfit
