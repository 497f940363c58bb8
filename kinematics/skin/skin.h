#pragma once

#include <optional>
#include <span>

#include "core/geometry/mesh.h"
#include "kinematics/body/body.h"
#include "kinematics/skin/cage.h"

namespace crewfit {

/// The two planes of a seat that flesh spreads against, in the world.
struct SeatSupport {
  Vec3 corner = Vec3::Zero();  ///< On both planes.
  Vec3 front_edge = Vec3::UnitX();
  Vec3 pan_normal = Vec3::UnitZ();
  Vec3 back_normal = Vec3::UnitX();
  bool has_backrest = true;  ///< If false, only the buttocks meet the back plane.
};

constexpr Colour default_suit{0.33F, 0.45F, 0.58F};

/// One person's surface: a single closed mesh, in the bind pose.
struct Skin {
  Pose bind_pose;
  std::vector<Vec3f> points;
  std::vector<Colour> colours;
};

Skin make_skin(const Body& body, Colour suit = default_suit);

/// The skin's triangles, and the joint with the greatest weight at each vertex. Both are the same for everyone.
std::span<const TriangleIndices> skin_triangles();
std::span<const Joint> skin_vertex_bones();

/// The world transform of every skinning bone, twist bones included.
std::array<Transform, bone_count> bones_of(const Skeleton& skeleton, const Pose& pose);

/// The skin's points in a pose. Blending dual quaternions keeps the volume at bent and twisted joints.
std::vector<Vec3f> pose_points(const Body& body, const Skin& skin, const Pose& pose,
                               const std::optional<SeatSupport>& seat = {});

/// The posed skin as a mesh to draw, with normals, colours and eyeballs.
Mesh pose_skin(const Body& body, const Skin& skin, const Pose& pose, const std::optional<SeatSupport>& seat = {});

}  // namespace crewfit
