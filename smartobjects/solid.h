#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/geometry/mesh.h"
#include "core/geometry/shapes.h"

namespace crewfit {

/// The shape of something that a hand may take, in brief.
struct Solid {
  std::vector<Vec3> points;  ///< Spread evenly over its surface.
  Box bounds;
  double volume = 0.0;         ///< What its surface closes round; an estimate where that is open.
  Vec3 centre = Vec3::Zero();  ///< Of that volume.

  // A tight box round it, with its longest side first.
  Mat3 axes = Mat3::Identity();
  Vec3 sizes = Vec3::Zero();
  Vec3 middle = Vec3::Zero();
};

Solid solid_of(std::span<const Mesh* const> meshes);

constexpr std::size_t cover_limit = 12;

/// Capsules that between them hold all of it.
std::vector<Capsule> cover_of(std::span<const Mesh* const> meshes, const Solid& solid);

/// The directions in which these points spread, the most first, and how far (as standard deviations).
struct Spread {
  Vec3 mean = Vec3::Zero();
  Mat3 axes = Mat3::Identity();
  Vec3 deviations = Vec3::Zero();
};

Spread spread_of(std::span<const Vec3> points);

/// The box round the points, measured along these axes.
Box extent_along(std::span<const Vec3> points, const Mat3& axes);

}  // namespace crewfit
