#pragma once

#include "core/base/units.h"
#include "kinematics/motion/bvh.h"

// For readers of other formats, which all give their motion as a `Bvh`.

namespace crewfit {

/// Adds a joint that turns, and that also moves from its parent if `travels`. Returns its index.
inline std::size_t add_joint(Bvh& bvh, std::string name, std::optional<std::size_t> parent, const Vec3& offset,
                             bool travels = false) {
  std::vector<Bvh::Channel> channels{Bvh::z_rotation, Bvh::y_rotation, Bvh::x_rotation};
  if (travels) channels.insert(channels.begin(), {Bvh::x_position, Bvh::y_position, Bvh::z_position});
  bvh.joints.push_back({std::move(name), parent, offset, std::move(channels)});
  return bvh.joints.size() - 1;
}

/// The channels of such joints, from each one's transform in its parent's frame.
inline std::vector<double> channel_values(const Bvh& bvh, std::span<const Transform> from_parents) {
  std::vector<double> values;
  values.reserve(
      3 * (bvh.joints.size() + static_cast<std::size_t>(std::ranges::count_if(
                                   bvh.joints, [](const Bvh::Node& node) { return node.channels.size() > 3; }))));
  for (std::size_t i = 0; i < bvh.joints.size(); ++i) {
    const auto& [rotation, place] = from_parents[i];
    if (bvh.joints[i].channels.size() > 3) values.insert(values.end(), place.begin(), place.end());
    const Vec3 angles = fixed_angles_of(rotation) * degrees(1);
    values.insert(values.end(), {angles.z(), angles.y(), angles.x()});
  }
  return values;
}

/// The same, from each joint's transform in the world.
inline std::vector<double> channel_values_in_world(const Bvh& bvh, std::vector<Transform> pose) {
  for (std::size_t i = pose.size(); i-- > 0;)
    if (const std::optional<std::size_t>& parent = bvh.joints[i].parent) pose[i] = inverse(pose[*parent]) * pose[i];
  return channel_values(bvh, pose);
}

}  // namespace crewfit
