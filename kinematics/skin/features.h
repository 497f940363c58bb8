#pragma once

#include "core/geometry/mesh.h"
#include "kinematics/body/body.h"

// Details too fine for the cage. Points are given at rest, where the head and trunk are as in the bind pose.

namespace crewfit {

constexpr double eyeball_radius = 0.0125;

/// Adds the nose, eye sockets, lips, ears and any helmet.
Vec3 sculpt_head(const Body& body, const Vec3& point);

Vec3 sculpt_chest(const Body& body, const Vec3& point);

/// Paints hair or a helmet, brows and lips over the colour of bare skin.
Colour head_colour(const Body& body, const Vec3& point, Colour bare);

/// Centred on the origin, looking along x.
Mesh eyeball_mesh();

Colour blend(const Colour& a, const Colour& b, double share);

}  // namespace crewfit
