#include "kinematics/capture/rigged_avatar.h"

namespace crewfit {

Bvh bvh_of(const Rig& rig, bool with_motion) {
  const std::size_t count = rig.bones.size();
  Bvh bvh{.frame_seconds = with_motion ? rig.frame_seconds : 1.0};
  for (const Rig::Bone& bone : rig.bones)
    bvh.joints.push_back(
        {bone.name,
         bone.parent < 0 ? std::nullopt : std::optional(static_cast<std::size_t>(bone.parent)),
         Vec3::Zero(),
         {Bvh::x_position, Bvh::y_position, Bvh::z_position, Bvh::z_rotation, Bvh::y_rotation, Bvh::x_rotation}});
  for (std::size_t frame = 0; frame < (with_motion ? rig.motion.size() / count : 1); ++frame) {
    const auto place_of = [&](std::size_t bone) {
      const Transform& bound = rig.bones[bone].bound;
      return (with_motion ? rig.motion[frame * count + bone] : bound) * Transform{bound.rotation.conjugate()};
    };
    std::vector<double>& values = bvh.frames.emplace_back();
    values.reserve(6 * count);
    for (std::size_t i = 0; i < count; ++i) {
      const Transform own = bvh.joints[i].parent ? inverse(place_of(*bvh.joints[i].parent)) * place_of(i) : place_of(i);
      const Vec3 angles = fixed_angles_of(own.rotation) * degrees(1);
      values.insert(values.end(), {own.translation.x(), own.translation.y(), own.translation.z(), angles.z(),
                                   angles.y(), angles.x()});
    }
  }
  return bvh;
}

Result<RiggedAvatar> RiggedAvatar::from(const Rig& rig, const std::string& file) {
  if (rig.skin.triangles.empty()) return Error{file, "", "it has no skin that is bound to bones"};
  const Result<Performance> bound = Performance::from(bvh_of(rig, false), file, {.stated_unit = rig.metres_per_unit});
  if (!bound) return bound.error();
  const std::vector<Transform> pose = bound->pose_at(0);
  const IntermediatePose segments = bound->at(0);
  const Transform from_world = inverse(segments.pelvis);
  const JointMap& map = bound->map();

  RiggedAvatar made;
  made.skin_ = transformed(rig.skin, from_world * Transform{bound->world_from_file()}, bound->metres_per_unit());
  made.influences_ = rig.influences;
  made.heights_ = {bounds_of(made.skin_).min().z(), 0.0};
  for (const LimbId limb : all_limbs) {
    const IntermediatePose::Limb& own = segments.limbs[limb];
    const std::array turns{own.upper, Quat(own.upper * about_y(is_arm(limb) ? -own.flexion : own.flexion)),
                           own.end.rotation};
    for (std::size_t link = 0; link < 3; ++link)
      made.joints_[role_in(limb, link)] =
          from_world * Transform{turns[link], pose[map[role_in(limb, link)]].translation};
  }
  made.carriers_.resize(rig.bones.size());
  for (std::size_t i = 0; i < rig.bones.size(); ++i) {
    Carrier& carrier = made.carriers_[i];
    if (rig.bones[i].parent >= 0) carrier = made.carriers_[static_cast<std::size_t>(rig.bones[i].parent)];
    if (const auto* const found = std::ranges::find(map, i); found != map.end())
      carrier.role = static_cast<Role>(found - map.begin());
    carrier.height = (from_world * pose[i].translation).z();
  }
  for (const Side side : both_sides)
    if (const std::optional<std::size_t> clavicle = bound->bvh().joints[map[role_in(arm_on(side), 0)]].parent;
        clavicle && *clavicle != map[Role::chest])
      made.carriers_[*clavicle].girdle = side;
  // Find the crown from trunk and head points only, since the hands may be raised.
  for (std::size_t i = 0; i < made.influences_.size(); ++i)
    if (made.carriers_[made.influences_[i].bones[0]].role >= Role::pelvis)
      made.heights_.high = std::max<double>(made.heights_.high, made.skin_.positions[i].z());
  return made;
}

double RiggedAvatar::girth(const Body& body) const { return body.build.crown / heights_.width(); }

/// Maps a point of the rig's trunk onto the body at rest, so that hips, shoulders and crown match.
Vec3 RiggedAvatar::on_trunk(const Vec3& point, const Body& body) const {
  const PerJoint<Vec3>& rest = body.skeleton.rest;
  const Vec3& shoulder = joints_[Role::left_shoulder].translation;
  const double share = point.z() / shoulder.z();
  const double height = share < 1
                            ? std::lerp(rest[Joint::l_hip].z(), rest[Joint::l_shoulder].z(), share)
                            : std::lerp(rest[Joint::l_shoulder].z(), body.build.crown,
                                        (point.z() - shoulder.z()) / std::max(heights_.high - shoulder.z(), 0.05));
  const double ahead = (rest[Joint::l_shoulder].x() - shoulder.x() * girth(body)) * std::clamp(share, 0.0, 1.0);
  return {point.x() * girth(body) + ahead, point.y() * girth(body), height};
}

Transform RiggedAvatar::trunk_placement(const Carrier& carrier, const Body& body, const Pose& pose) const {
  const PerJoint<Vec3>& rest = body.skeleton.rest;
  // A bone follows the vertebra a little above its start, since it moves everything above it.
  const double height = on_trunk({0, 0, carrier.height}, body).z() + 0.05;
  Joint joint = Joint::sacroiliac;
  for (Joint vertebra = Joint::vl5; vertebra < Joint::skullbase && rest[vertebra].z() < height; vertebra = vertebra + 1)
    joint = vertebra;
  if (carrier.role == Role::head) joint = Joint::skullbase;
  if (carrier.girdle) joint = on_side(Joint::l_sternoclavicular, *carrier.girdle);
  return pose[joint] * translation(-rest[joint]);
}

Eigen::Affine3d RiggedAvatar::limb_placement(Role role, const Body& body, const Pose& pose) const {
  const auto limb = static_cast<LimbId>(index_of(role) / 3);
  const std::size_t link = index_of(role) % 3;
  const Joint joint = root_joint(limb) + link;
  Vec3 scale = Vec3::Constant(girth(body));
  if (link < 2)
    scale.z() = body.skeleton.offsets[joint + 1].norm() /
                (joints_[role_in(limb, link + 1)].translation - joints_[role].translation).norm();
  else if (!is_arm(limb))
    scale.z() = body.build.ankle_height / std::max(joints_[role].translation.z() - heights_.low, 0.02);
  return Eigen::Translation3d(pose[joint].translation) * pose[joint].rotation * Eigen::Scaling(scale) *
         joints_[role].rotation.conjugate() * Eigen::Translation3d(-joints_[role].translation);
}

Mesh RiggedAvatar::posed(const Body& body, const Pose& pose) const {
  std::vector<Eigen::Affine3d> placements;
  placements.reserve(carriers_.size());
  for (const Carrier& carrier : carriers_) {
    const Transform trunk = trunk_placement(carrier, body, pose);
    placements.push_back(carrier.role < Role::pelvis
                             ? limb_placement(carrier.role, body, pose)
                             : Eigen::Affine3d(Eigen::Translation3d(trunk.translation) * trunk.rotation));
  }
  Mesh mesh = skin_;
  for (std::size_t i = 0; i < influences_.size(); ++i) {
    const Vec3 point = skin_.positions[i].cast<double>();
    const Vec3 of_trunk = on_trunk(point, body);
    Vec3 sum = Vec3::Zero();
    for (std::size_t k = 0; k < 4; ++k) {
      const std::uint32_t bone = influences_[i].bones[k];
      sum += placements[bone] * (carriers_[bone].role < Role::pelvis ? point : of_trunk) * influences_[i].weights[k];
    }
    mesh.positions[i] = sum.cast<float>();
  }
  smooth_normals(mesh);
  return mesh;
}

}  // namespace crewfit
