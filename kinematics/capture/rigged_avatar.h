#pragma once

#include "core/scene/rig.h"
#include "kinematics/capture/performance.h"

namespace crewfit {

/// Converts a rig to a BVH whose zero pose is the bind pose. Without motion, that pose is its only frame.
Bvh bvh_of(const Rig& rig, bool with_motion);

/// A user's own rigged figure, to be shown in place of the generated skin. It fits any body.
class RiggedAvatar {
 public:
  static Result<RiggedAvatar> from(const Rig& rig, const std::string& file);

  /// The skinned mesh in a pose, with each bone scaled to the body's own.
  Mesh posed(const Body& body, const Pose& pose) const;

 private:
  /// The segment that one of the rig's bones follows: a limb's upper bone, lower bone or end, or else the trunk.
  struct Carrier {
    Role role = Role::pelvis;
    std::optional<Side> girdle;
    double height = 0.0;  ///< For a bone of the trunk, its height above the hips.
  };
  /// The skinning transform of a limb's segment, from the rig's points to the posed body.
  Eigen::Affine3d limb_placement(Role role, const Body& body, const Pose& pose) const;
  Transform trunk_placement(const Carrier& carrier, const Body& body, const Pose& pose) const;
  Vec3 on_trunk(const Vec3& point, const Body& body) const;
  double girth(const Body& body) const;

  Mesh skin_;  ///< From midway between the hips, in Crewfit's axes.
  std::vector<Rig::Influence> influences_;
  std::vector<Carrier> carriers_;
  EnumArray<Role, Transform, role_names.size()> joints_{};
  Range heights_;  ///< From the soles to the crown.
};

}  // namespace crewfit
