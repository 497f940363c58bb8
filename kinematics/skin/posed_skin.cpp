#include "kinematics/skin/posed_skin.h"

#include "core/base/parallel.h"
#include "kinematics/skin/seat_flesh.h"
#include "kinematics/skin/topology.h"

namespace crewfit {
namespace {

bool is_round_shoulder(const SkinTopology::Influence& influence) {
  for (std::size_t k = 0; k < influence.bones.size(); ++k) {
    const Joint bone = joint_at(influence.bones[k]);
    if (influence.weights[k] > 0 && (bone == Joint::l_sternoclavicular || bone == Joint::r_sternoclavicular))
      return true;
  }
  return false;
}

}  // namespace

EIGEN_ALWAYS_INLINE Vec3f PosedSkin::DualQuaternion::operator*(const Vec3f& point) const {
  const Vec3f axis = real.head<3>();
  const Vec3f slide = dual.head<3>();
  const Vec3f change = axis.cross(axis.cross(point) + real.w() * point + slide) + real.w() * slide - dual.w() * axis;
  return point + change * (2 / real.squaredNorm());
}

PosedSkin::PosedSkin(const Body& body, const Skin& skin, const Pose& pose, const std::optional<SeatSupport>& seat)
    : body_(body), skin_(skin), seat_(seat), world_from_root_(pose[Joint::humanoid_root]), points_(skin.points.size()) {
  // Blending is done near the origin, where single precision is plenty.
  const Transform root_from_world = inverse(world_from_root_);
  const std::array<Transform, bone_count> bound = bones_of(body.skeleton, skin.bind_pose);
  const std::array<Transform, bone_count> posed = bones_of(body.skeleton, pose);
  for (std::size_t i = 0; i < bone_count; ++i) {
    const Transform motion = root_from_world * posed[i] * inverse(bound[i]);
    const Vec3 half = motion.translation / 2;
    motions_[i] = {motion.rotation.coeffs().cast<float>(),
                   (Quat(0, half.x(), half.y(), half.z()) * motion.rotation).coeffs().cast<float>()};
  }
}

void PosedSkin::blend(std::span<const std::uint32_t> indices) {
  const std::vector<SkinTopology::Influence>& influences = skin_topology().influences;
  for (const std::uint32_t index : indices) {
    const auto& [bones, weights] = influences[index];
    const Vec3f& point = skin_.points[index];
    DualQuaternion sum{Eigen::Vector4f::Zero(), Eigen::Vector4f::Zero()};
    for (std::size_t k = 0; k < bones.size() && weights[k] > 0; ++k) {
      const DualQuaternion& motion = motions_[bones[k]];
      const float weight = std::copysign(weights[k], motion.real.dot(motions_[bones[0]].real));
      sum.real += motion.real * weight;
      sum.dual += motion.dual * weight;
    }
    Vec3f& moved = points_[index] = sum * point;
    if (!is_round_shoulder(influences[index])) continue;
    // At the shoulder, dual quaternions bulge the armpit about as much as linear blending collapses it, so use the
    // mean.
    Vec3f mean = Vec3f::Zero();
    for (std::size_t k = 0; k < bones.size() && weights[k] > 0; ++k) mean += (motions_[bones[k]] * point) * weights[k];
    moved += (mean - moved) * 0.5F;
  }
}

void PosedSkin::put_in_world(std::span<const std::uint32_t> indices) {
  const Mat3 turn = world_from_root_.rotation.toRotationMatrix();
  for (const std::uint32_t index : indices)
    points_[index] = (turn * points_[index].cast<double>() + world_from_root_.translation).cast<float>();
}

void PosedSkin::move_points_of(Joint bone) {
  if (seat_ && meets_the_seat(bone)) {
    // All the flesh on a seat is deformed together.
    blend(points_on_a_seat());
    spread_on_seat(body_.build, *seat_, inverse(world_from_root_), points_);
    put_in_world(points_on_a_seat());
    for (std::size_t i = 0; i < joint_count; ++i)
      if (meets_the_seat(joint_at(i))) is_posed_.items[i] = true;
    return;
  }
  blend(skin_topology().vertices_of[bone]);
  put_in_world(skin_topology().vertices_of[bone]);
  is_posed_[bone] = true;
}

const Capsule& PosedSkin::bounding_sphere(std::uint32_t cluster) {
  const std::vector<SkinCluster>& all = skin_clusters().all;
  balls_.resize(all.size());
  Capsule& ball = balls_[cluster];
  if (ball.radius > 0) return ball;
  pose(all[cluster].bone);
  for (const std::uint32_t other : all[cluster].neighbours) pose(all[other].bone);
  Eigen::AlignedBox3f box;
  for (const std::uint32_t index : all[cluster].points) box.extend(points_[index]);
  const Vec3f centre = box.center();
  float squared = 0.0F;
  for (const std::uint32_t index : all[cluster].points)
    squared = std::max(squared, (points_[index] - centre).squaredNorm());
  return ball = {{centre.cast<double>(), centre.cast<double>()}, std::sqrt(squared) + 1e-6};
}

std::vector<Vec3f> PosedSkin::whole() && {
  parallel_for(joint_count, [&](std::size_t i) {
    if (const Joint bone = joint_at(i); !seat_ || !meets_the_seat(bone) || bone == Joint::humanoid_root) pose(bone);
  });
  return std::move(points_);
}

}  // namespace crewfit
