#pragma once

#include "core/geometry/shapes.h"
#include "kinematics/skin/clusters.h"
#include "kinematics/skin/skin.h"

namespace crewfit {

/// Lazy dual quaternion skinning. Each bone's vertices are posed when first asked for, so a query of the head does not
/// pay for the fingers. The body and the skin must outlive it.
class PosedSkin {
 public:
  PosedSkin(const Body& body, const Skin& skin, const Pose& pose, const std::optional<SeatSupport>& seat);

  /// Poses this bone's vertices in `points`.
  void pose(Joint bone) {
    if (!is_posed_[bone]) move_points_of(bone);
  }
  std::span<const Vec3f> points() const { return points_; }

  Vec3 point(std::uint32_t index) {
    pose(vertex_bones_[index]);
    return points_[index].cast<double>();
  }

  /// A sphere round one of `skin_clusters` and its adjacent vertices, all of which it poses.
  const Capsule& bounding_sphere(std::uint32_t cluster);

  std::vector<Vec3f> whole() &&;

 private:
  struct DualQuaternion {
    Eigen::Vector4f real;
    Eigen::Vector4f dual;

    Vec3f operator*(const Vec3f& point) const;
  };

  void move_points_of(Joint bone);
  void blend(std::span<const std::uint32_t> indices);
  void put_in_world(std::span<const std::uint32_t> indices);

  const Body& body_;
  const Skin& skin_;
  std::optional<SeatSupport> seat_;
  std::span<const Joint> vertex_bones_ = skin_vertex_bones();
  Transform world_from_root_;
  std::array<DualQuaternion, bone_count> motions_;
  PerJoint<bool> is_posed_{};
  std::vector<Vec3f> points_;
  std::vector<Capsule> balls_;  ///< Each cluster's bounding sphere; the radius is 0 until it is computed.
};

}  // namespace crewfit
