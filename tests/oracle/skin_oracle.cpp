#include "tests/oracle/skin_oracle.h"

#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/narrowphase/collision.h>
#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>

#include "analysis/clearance/overlaps.h"

namespace crewfit {

using FclMesh = fcl::BVHModel<fcl::OBBd>;

/// Triangles for FCL, each with a number that says what it belongs to.
struct FclTriangles {
  std::vector<fcl::Vector3d> corners;
  std::vector<fcl::Triangle> faces;
  std::vector<int> owners;
  std::shared_ptr<FclMesh> mesh;

  void add(const Triangle& triangle, int owner) {
    faces.emplace_back(corners.size(), corners.size() + 1, corners.size() + 2);
    corners.insert(corners.end(), {triangle.a, triangle.b, triangle.c});
    owners.push_back(owner);
  }

  void build() {
    if (faces.empty()) return;
    mesh = std::make_shared<FclMesh>();
    mesh->beginModel();
    mesh->addSubModel(corners, faces);
    mesh->endModel();
  }
};

namespace {

constexpr std::size_t every = 100'000;

fcl::Transform3d to_fcl(const Transform& transform) {
  return fcl::Transform3d(Eigen::Translation3d(transform.translation) * transform.rotation);
}

/// The owners of each pair of triangles that cross, up to `most`.
std::vector<std::pair<int, int>> crossings(const FclTriangles& one, const Transform& one_place,
                                           const FclTriangles& other, const Transform& other_place,
                                           std::size_t most = 1) {
  std::vector<std::pair<int, int>> found;
  if (!one.mesh || !other.mesh) return found;
  fcl::CollisionResultd result;
  fcl::collide(one.mesh.get(), to_fcl(one_place), other.mesh.get(), to_fcl(other_place), fcl::CollisionRequestd(most),
               result);
  found.reserve(result.numContacts());
  for (std::size_t i = 0; i < result.numContacts(); ++i)
    found.emplace_back(one.owners[static_cast<std::size_t>(result.getContact(i).b1)],
                       other.owners[static_cast<std::size_t>(result.getContact(i).b2)]);
  return found;
}

/// The bone that a piece of skin moves with in a walk, in which fingers and toes keep still.
Joint carrier_of(Joint bone) {
  const Channel channel = channel_of(bone);
  if (channel < Channel::trunk) return std::min(bone, end_joint(static_cast<LimbId>(channel)));
  return std::min(bone, Joint::skullbase);
}

Joint carrier_of(const TriangleIndices& triangle) {
  return carrier_of(
      std::max({skin_vertex_bones()[triangle[0]], skin_vertex_bones()[triangle[1]], skin_vertex_bones()[triangle[2]]}));
}

}  // namespace

class SkinOracle::Models {
 public:
  Models(const StudyRun& run, std::size_t member)
      : run_(run), stance_(run.assessment.stances[member]), body_(*stance_.body), skin_(*run.assessment.skins[member]) {
    const Layout& layout = *run.world().layout;
    const Box near = grown(Box(stance_.pose[Joint::humanoid_root].translation), 1.8);
    for (PartId id = 0; std::cmp_less(id, layout.scene.parts.size()); ++id) {
      const Scene::Part& part = layout.scene.part(id);
      const Transform place = assembly_transform(run.world(), run.assessment.frame, part.assembly, member);
      const bool is_seat =
          std::ranges::count(layout.seats_of_assembly[part.assembly], run.world().crew[member].seat) > 0;
      for (const TriangleIndices& corners : part.mesh->triangles) {
        const Triangle own = triangle_of(*part.mesh, corners);
        const Triangle placed{place * own.a, place * own.b, place * own.c};
        if (near.intersects(Box(placed.a).extend(placed.b).extend(placed.c))) (is_seat ? seat_ : hard_).add(placed, id);
      }
    }
    hard_.build();
    seat_.build();
    cut_pieces();
    resting_points_ = skin_in(stance_.figure.posture, 0.0).positions;
    resting_faults_ = faults_of(stance_.figure.posture, whole_body);
  }

  /// The bones whose skin is further into a part than flesh gives. Of the channels that are not `always` tested, only
  /// the triangles that have left their resting place are, since the rest can have no new fault.
  std::set<std::pair<Joint, PartId>> faults_of(const Posture& posture, Channels always, double gives = 1.0) const {
    Mesh shrunk = skin_in(posture, 0.0);
    std::erase_if(shrunk.triangles, [&](const TriangleIndices& triangle) {
      return (always & only(channel_of(carrier_of(triangle)))) == 0 &&
             std::ranges::all_of(triangle, [&](std::uint32_t i) { return shrunk.positions[i] == resting_points_[i]; });
    });
    const Pose pose = pose_of(body_.skeleton, posture);
    for (std::size_t i = 0; i < shrunk.positions.size(); ++i)
      shrunk.positions[i] += (pose[skin_vertex_bones()[i]].rotation * ways_in_[i] * gives).cast<float>();
    FclTriangles limbs;
    for (const TriangleIndices& triangle : shrunk.triangles)
      if (const Joint bone = carrier_of(triangle);
          channel_of(bone) < Channel::trunk && bone >= root_joint(static_cast<LimbId>(channel_of(bone))))
        limbs.add(triangle_of(shrunk, triangle), static_cast<int>(bone));
    limbs.build();
    std::set<std::pair<Joint, PartId>> faults;
    for (const auto& [bone, part] : crossings(limbs, {}, hard_, {}, every))
      faults.emplace(static_cast<Joint>(bone), part);
    return faults;
  }

  std::vector<std::string> faults_in(const Posture& posture, LimbId reaching, std::span<const PartId> worked,
                                     double gives) const {
    std::vector<std::string> named;
    for (const auto& [bone, part] : faults_of(posture, only(reaching), gives)) {
      const bool must_be_out = channel_of(bone) == static_cast<Channel>(reaching) && bone > root_joint(reaching);
      if (!must_be_out && resting_faults_.contains({bone, part})) continue;
      if (bone == end_joint(reaching) && std::ranges::count(worked, part) > 0) continue;
      const LimbHold* const hold = stance_.figure.hold_of(static_cast<LimbId>(channel_of(bone)));
      if (!must_be_out && hold != nullptr && bone == end_joint(hold->limb) &&
          allowed_depth_in(hold->contacts, part) > 0)
        continue;
      named.push_back(fmt::format("{} in {}", region_of(bone), run_.world().name_of(part)));
    }
    return named;
  }

  std::optional<Posture> walk(const Posture& from, LimbId limb, Grip grip, Random& random) const {
    Posture posture = from;
    std::optional<Grip> shape;
    const bool leans = is_arm(limb) && stance_.harness != Harness::locked && stance_.figure.holds.empty() &&
                       random.uniform(0, 1) < 0.4;
    bool has_set_off = false;
    const auto legs = static_cast<int>(random.uniform(4, 30));
    for (int leg = 0; leg < legs; ++leg) {
      int stuck = 0;
      if (!has_set_off) posture = from;
      Eigen::Matrix<double, 15, 1> heading;
      for (double& rate : heading) rate = random.normal();
      // No step takes a fingertip further than it is thick.
      heading *= 0.016 / heading.head<4>().norm();
      for (auto steps = static_cast<int>(random.uniform(5, 70)); steps > 0; --steps) {
        const Posture next = moved(posture, limb, heading, leans);
        // A limb that rests against something is given its first few steps to come off it.
        const bool is_now_free = is_free(next, limb, shape, leans);
        if (!is_now_free && (has_set_off || ++stuck > 3)) break;
        has_set_off |= is_now_free;
        posture = next;
      }
      if (has_set_off && !shape && is_arm(limb) && is_free(posture, limb, grip, leans)) shape = grip;
    }
    if (!has_set_off) return std::nullopt;
    if (!is_arm(limb)) return posture;
    posture.hands[side_of(limb)] = hand_shape_for(grip);
    return shape ? std::optional(posture) : std::nullopt;
  }

 private:
  /// One bone's skin, in its own frame: as it meets the scene, a cushion, and other flesh.
  struct Piece {
    FclTriangles firm;
    FclTriangles soft;
    FclTriangles flesh;
    std::set<PartId> rests_on;
    FclTriangles resting;  ///< As it meets those parts, from which it would otherwise never be free to set off.
  };

  /// From each point of the skin towards the middle of the flesh under it, as far as that gives, in its bone's frame.
  /// The skin's normals would not do: they lead out again through a web or a fold.
  std::vector<Vec3> ways_in() const {
    const Pose pose = pose_of(body_.skeleton, standing_posture(body_));
    const std::vector<Vec3f> points = pose_points(body_, skin_, pose);
    std::vector<Vec3> ways(points.size(), Vec3::Zero());
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Joint bone = skin_vertex_bones()[i];
      const Vec3 point = points[i].cast<double>();
      double least = any_depth;
      for (const BodyCapsule& own : body_.capsules.all) {
        const Vec3 way = nearest_point(own.placed(pose).axis, point) - point;
        if (own.bone != bone || way.norm() - own.local.radius >= least) continue;
        least = way.norm() - own.local.radius;
        ways[i] = pose[bone].rotation.conjugate() * way * std::min(1.0, flesh_give(bone) / way.norm());
      }
    }
    return ways;
  }

  /// Drawn in along its normals.
  Mesh skin_in(const Posture& posture, double by) const {
    Mesh mesh{.positions = pose_points(body_, skin_, pose_of(body_.skeleton, posture), stance_.figure.seat)};
    mesh.triangles.assign(skin_triangles().begin(), skin_triangles().end());
    smooth_normals(mesh);
    for (std::size_t i = 0; i < mesh.positions.size(); ++i)
      mesh.positions[i] -= mesh.normals[i] * static_cast<float>(by);
    return mesh;
  }

  Piece piece_of(const Posture& posture, Joint bone) const {
    const Transform bone_from_world = inverse(pose_of(body_.skeleton, posture)[bone]);
    const BodyLink link = link_of({bone});
    const bool is_end = link == BodyLink::hand || link == BodyLink::foot;
    const bool is_borne = link == BodyLink::thigh || link <= BodyLink::chest;
    const auto drawn_in = [&](double by, double lift = 0.0) {
      const Mesh mesh = transformed(skin_in(posture, by), translation(Vec3(0, 0, lift)) * bone_from_world);
      FclTriangles triangles;
      for (const TriangleIndices& triangle : mesh.triangles)
        if (carrier_of(triangle) == bone) triangles.add(triangle_of(mesh, triangle), 0);
      triangles.build();
      return triangles;
    };
    const double sinking = is_borne ? 0.015 : 0.005;
    Piece piece{drawn_in(0.0), drawn_in(is_end ? 0.002 : sinking), drawn_in(0.002)};
    for (const auto& [own, part] : crossings(piece.firm, stance_.pose[bone], hard_, {}, every))
      piece.rests_on.insert(part);
    // Of a hand or foot, only the sole gives.
    for (int mm = link == BodyLink::hand ? 6 : 1; mm <= 5 && !piece.rests_on.empty() && !piece.resting.mesh; ++mm) {
      FclTriangles given = is_end ? drawn_in(0.0, 0.001 * mm) : drawn_in(0.001 * mm);
      if (crossings(given, stance_.pose[bone], hard_, {}).empty()) piece.resting = std::move(given);
    }
    for (int mm = 8; mm <= 40 && !is_end && !crossings(piece.soft, stance_.pose[bone], seat_, {}).empty(); mm += 4)
      piece.soft = drawn_in(0.001 * mm);
    return piece;
  }

  void cut_pieces() {
    const Posture& rest = stance_.figure.posture;
    std::set<Joint> bones;
    for (const TriangleIndices& triangle : skin_triangles()) bones.insert(carrier_of(triangle));
    for (const Joint bone : bones) pieces_[bone] = piece_of(rest, bone);
    for (const Side side : both_sides)
      for (const Grip grip : {Grip::fingertip, Grip::pinch, Grip::hand}) {
        Posture shaped = rest;
        shaped.hands[side] = hand_shape_for(grip);
        hands_[{side, grip}] = piece_of(shaped, end_joint(arm_on(side)));
      }
  }

  Posture moved(Posture posture, LimbId limb, const Eigen::Matrix<double, 15, 1>& by, bool leans) const {
    LimbAngles angles = posture.limbs[limb];
    angles.root = (from_rotation_vector(by.head<3>()) * angles.root).normalized();
    angles.hinge += by[3];
    const Quat end = (from_rotation_vector(2 * by.segment<3>(4)) * angles.end).normalized();
    if (is_arm(limb) || -(end * Vec3::UnitX()).z() < std::sin(working_plantarflexion) - 0.02) angles.end = end;
    set_limb(posture, limb, angles);
    if (is_arm(limb)) {
      posture.girdles[side_of(limb)].protraction += 0.3 * by[7];
      posture.girdles[side_of(limb)].elevation += 0.3 * by[8];
    }
    for (const Section section : {Section::lumbar, Section::thoracic}) {
      if (!leans) break;
      Vec3& bend = posture.spine[section];
      bend += 0.25 * by.segment<3>(section == Section::lumbar ? 9 : 12);
      // Sitting has used some of the forward bend, and the backrest takes the rest.
      bend.y() = std::clamp(bend.y(), 0.0, radians(25));
    }
    return constrained(posture, body_.skeleton.ranges);
  }

  bool meets_the_scene(const Piece& piece, const Transform& place) const {
    if (crossings(piece.firm, place, hard_, {}).empty()) return false;
    return !piece.resting.mesh || !crossings(piece.resting, place, hard_, {}).empty() ||
           std::ranges::any_of(crossings(piece.firm, place, hard_, {}, every),
                               [&](const auto& owners) { return !piece.rests_on.contains(owners.second); });
  }

  bool is_free(const Posture& posture, LimbId limb, std::optional<Grip> shape, bool leans) const {
    const Pose pose = pose_of(body_.skeleton, posture);
    const auto piece_on = [&](Joint bone) -> const Piece& {
      return shape && bone == end_joint(limb) ? hands_.at({side_of(limb), *shape}) : pieces_.at(bone);
    };
    const auto meets_the_body = [&](Joint bone) {
      return std::ranges::any_of(pieces_, [&](const auto& other) {
        const Channel channel = channel_of(other.first);
        // A leg is not stopped by the hand that lies on it, nor a thigh by the pelvis that it grows from.
        const bool is_tested =
            is_arm(limb) ? channel != channel_of(bone) : (only(channel) & both_legs & ~only(limb)) != 0;
        return is_tested && (pose[other.first].translation - pose[bone].translation).norm() < 0.9 &&
               !crossings(piece_on(bone).flesh, pose[bone], other.second.flesh, pose[other.first]).empty();
      });
    };
    return std::ranges::none_of(pieces_, [&](const auto& entry) {
      const Joint bone = entry.first;
      const Channel channel = channel_of(bone);
      const bool is_own = channel == static_cast<Channel>(limb);
      if (!is_own && (!leans || bone < Joint::vl5)) return false;
      const bool is_distal = channel < Channel::trunk && bone >= hinge_joint(static_cast<LimbId>(channel));
      if (meets_the_scene(piece_on(bone), pose[bone])) return true;
      if (!crossings(piece_on(bone).soft, pose[bone], seat_, {}).empty()) return true;
      return is_distal && meets_the_body(bone);
    });
  }

  const StudyRun& run_;
  const Stance& stance_;
  const Body& body_;
  const Skin& skin_;
  FclTriangles hard_;
  FclTriangles seat_;
  std::vector<Vec3> ways_in_ = ways_in();
  std::map<Joint, Piece> pieces_;
  std::map<std::pair<Side, Grip>, Piece> hands_;
  std::vector<Vec3f> resting_points_;
  std::set<std::pair<Joint, PartId>> resting_faults_;
};

SkinOracle::SkinOracle(const StudyRun& run, std::size_t member)
    : models_(std::make_unique<const Models>(run, member)) {}
SkinOracle::~SkinOracle() = default;

std::optional<Posture> SkinOracle::walk(const Posture& from, LimbId limb, Grip grip, Random& random) const {
  return models_->walk(from, limb, grip, random);
}

std::vector<std::string> SkinOracle::faults_in(const Posture& posture, LimbId reaching, std::span<const PartId> worked,
                                               double gives) const {
  return models_->faults_in(posture, reaching, worked, gives);
}

}  // namespace crewfit
