#include "kinematics/skin/skin.h"

#include "kinematics/skin/features.h"
#include "kinematics/skin/posed_skin.h"
#include "kinematics/skin/topology.h"

namespace crewfit {
namespace {

using Points = Eigen::Matrix<float, Eigen::Dynamic, 3, Eigen::RowMajor>;

/// Subdivision shrinks a cage, so first push the cage out until the limit surface passes through its original points.
Points smooth_surface_through(const Cage& cage) {
  const SkinTopology& topology = skin_topology();
  Points wanted(static_cast<Eigen::Index>(cage.points.size()), 3);
  for (Eigen::Index i = 0; i < wanted.rows(); ++i)
    wanted.row(i) = cage.points[static_cast<std::size_t>(i)].cast<float>();
  Points points = wanted;
  for (int pass = 0; pass < 2; ++pass) points += wanted - Points(topology.cage_limit * points);
  for (const Stencil& refinement : topology.refinements) points = Points(refinement * points);
  return points;
}

}  // namespace

std::span<const TriangleIndices> skin_triangles() { return skin_topology().triangles; }
std::span<const Joint> skin_vertex_bones() { return skin_topology().vertex_bones; }
const SkinClusters& skin_clusters() { return skin_topology().clusters; }

std::array<Transform, bone_count> bones_of(const Skeleton& skeleton, const Pose& pose) {
  std::array<Transform, bone_count> bones;
  std::ranges::copy(pose, bones.begin());
  for (const Side side : both_sides) {
    const LimbId arm = arm_on(side);
    const Transform& upper = pose[root_joint(arm)];
    const Transform& lower = pose[hinge_joint(arm)];
    const double twist =
        twist_of(skeleton.ranges.limbs[arm].root.centred(pose[Joint::vt1].rotation.conjugate() * upper.rotation));
    const double pronation = twist_of(lower.rotation.conjugate() * pose[end_joint(arm)].rotation);
    bones[bone_on_side(untwisted_upper_arm, side)] = upper * Transform{about_z(-0.7 * twist)};
    bones[bone_on_side(twisted_forearm, side)] = lower * Transform{about_z(pronation)};
  }
  return bones;
}

Skin make_skin(const Body& body, Colour suit) {
  constexpr Colour bare{0.84F, 0.66F, 0.54F};
  constexpr Colour shoe{0.17F, 0.17F, 0.19F};
  const SkinTopology& topology = skin_topology();
  Skin skin{.bind_pose = pose_of(body.skeleton, bind_posture(body))};
  const Points smooth = smooth_surface_through(make_cage(body, skin.bind_pose));
  for (std::size_t i = 0; i < topology.vertex_bones.size(); ++i) {
    const Joint bone = topology.vertex_bones[i];
    Vec3 point = smooth.row(static_cast<Eigen::Index>(i)).cast<double>();
    const bool gloved = body.kit.gloves > 0 && bone > Joint::temporomandibular;
    Colour colour = blend(blend(suit, gloved ? shoe : bare, smooth_step(0.35, 0.55, topology.bare[i])), shoe,
                          smooth_step(0.35, 0.55, topology.shod[i]));
    if (bone >= Joint::vc4 && bone <= Joint::skullbase) {
      colour = head_colour(body, point, colour);
      point = sculpt_head(body, point);
    } else if (bone >= Joint::vl5 && (bone <= Joint::vt1 || point.z() > body.shape.trunk[4].centre.z())) {
      point = sculpt_chest(body, point);
    }
    point.z() = std::max(point.z(), 0.0);
    skin.points.emplace_back(point.cast<float>());
    skin.colours.push_back(colour);
  }
  return skin;
}

std::vector<Vec3f> pose_points(const Body& body, const Skin& skin, const Pose& pose,
                               const std::optional<SeatSupport>& seat) {
  return PosedSkin(body, skin, pose, seat).whole();
}

Mesh pose_skin(const Body& body, const Skin& skin, const Pose& pose, const std::optional<SeatSupport>& seat) {
  static const Mesh eyeball = eyeball_mesh();
  // Reserve room for the eyeballs, since this runs at every step of a drag.
  Mesh mesh{.positions = pose_points(body, skin, pose, seat)};
  const std::size_t points = mesh.positions.size() + 2 * eyeball.positions.size();
  mesh.normals.reserve(points);
  mesh.colours.reserve(points);
  mesh.triangles.reserve(skin_triangles().size() + 2 * eyeball.triangles.size());
  mesh.colours.assign(skin.colours.begin(), skin.colours.end());
  mesh.triangles.assign(skin_triangles().begin(), skin_triangles().end());
  smooth_normals(mesh);
  for (const Side side : both_sides) append(mesh, transformed(eyeball, pose[on_side(Joint::l_eyeball_joint, side)]));
  return mesh;
}

}  // namespace crewfit
