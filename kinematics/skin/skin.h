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
  bool has_backrest = true;  ///< Otherwise only the buttocks meet that plane.
};

constexpr Colour default_suit{0.33F, 0.45F, 0.58F};

/// One person's surface: a single closed mesh, in the binding pose.
struct Skin {
  Pose binding_pose;
  std::vector<Vec3f> points;
  std::vector<Colour> colours;
};

Skin make_skin(const Body& body, Colour suit = default_suit);

/// The same for everyone: the skin's triangles, and the joint that moves each point most.
std::span<const TriangleIndices> skin_triangles();
std::span<const Joint> skin_carriers();

/// Where the bones that the skin follows are.
std::array<Transform, bone_count> bones_of(const Skeleton& skeleton, const Pose& pose);

/// The skin's points in a pose. Blending dual quaternions keeps the volume at bent and twisted joints.
std::vector<Vec3f> pose_points(const Body& body, const Skin& skin, const Pose& pose,
                               const std::optional<SeatSupport>& seat = {});

/// Ready to draw: those points with their normals and colours, then the eyeballs.
Mesh pose_skin(const Body& body, const Skin& skin, const Pose& pose, const std::optional<SeatSupport>& seat = {});

}  // namespace crewfit
