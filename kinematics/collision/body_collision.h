#pragma once

#include "kinematics/collision/limb_use.h"

namespace crewfit {

/// A capsule's proximity to the scene or to another capsule of the body. In the world frame, in metres.
struct Contact {
  Joint bone;
  std::optional<Joint> other_bone;  ///< Set for a self-collision.
  PartId part;
  Vec3 point;
  Vec3 normal;       ///< The direction in which the capsule must move to widen the gap.
  double gap;        ///< The signed distance plus any allowed overlap; negative for a penetration.
  double pressing;   ///< The part of the gap that is available only by compressing flesh.
  bool is_intended;  ///< Exempt from the usual clearance: a foot, a finger on its control, or the body itself.
};

/// Continuous collision detection for the body's capsules against the scene, other crew and each other, along a
/// sequence of poses. Each capsule caches its nearest faces and a lower bound on its gap, so most moves need no query
/// of the scene. Nothing is allocated.
class BodyCollision {
 public:
  /// Contacts further apart than this are not listed.
  static constexpr double range = 0.035;

  /// Links that overlap in `start` may stay that deep, unless one is the forearm, hand, shin or foot of a working limb.
  BodyCollision(const Body& body, const Surroundings* surroundings, const Pose& start, const PerLimb<LimbUse>& uses);

  /// Sets the pose without a sweep. Contacts are listed only for the `tested` channels.
  void place(const Pose& pose, Channels tested);

  /// Adds to the tested channels.
  void test(Channels more);

  /// Sweeps the body to a pose. It fails if any penetration on the way is deeper than both `tolerance` and its depth at
  /// the start. The body then stays where it was, and the faces that it hit join its contacts.
  bool move_to(const Pose& pose, double tolerance);

  std::span<const Contact> contacts() const { return std::span(contacts_).first(contact_count_); }
  /// The contact with the least gap; null if nothing is near.
  const Contact* deepest() const;
  bool is_clear() const { return deepest() == nullptr || deepest()->gap >= -touch_tolerance; }

 private:
  static constexpr std::size_t most_shapes = 112 + 2 * most_attached_capsules;
  static constexpr std::size_t most_groups = 24;

  struct Face {
    Triangle triangle;
    double reach;  ///< The least distance allowed from the capsule's axis.
    PartId part;
    double gap;
  };

  struct Shape {
    const BodyCapsule* own;
    Capsule local;
    std::span<const AllowedCollision> allowed;
    double into_floor;  ///< The allowed penetration of the floor.
    bool is_intended;
    double gap_bound;  ///< A lower bound on the gap to the scene.
    std::array<Face, 4> faces;
    std::size_t face_count;
  };

  /// The shapes of one link.
  struct Group {
    std::size_t first;
    std::size_t end;
    Channels channel;
    bool must_be_clear;
    bool may_press;
    bool is_planted;  ///< A supporting foot, which is not tested against the scene.
  };

  struct GroupPair {
    std::uint8_t one;
    std::uint8_t other;
    bool knows_start;
    double allowed;
    double pressing;
  };

  struct Placement {
    std::array<Capsule, most_shapes> capsules;
    std::array<Box, most_groups> bounds;
  };

  void add_shape(std::size_t index, const LimbUse& use);
  void add_pair(std::size_t one, std::size_t other, const PerLimb<LimbUse>& uses);
  void add_grip_probe(Side side, const LimbUse& use);
  void place_shapes(const Pose& pose, Placement& placement) const;
  double query_scene(Shape& shape, const Capsule& capsule) const;
  double floor_gap(const Shape& shape, const Capsule& capsule) const;
  double bounding_gap(const Capsule& round) const;
  static Capsule link_capsule(const Group& group, const Placement& placement);
  bool sweep_group(const Group& group, const Placement& next, double tolerance, std::span<double> gap_bound);
  bool sweep(Shape& shape, const Capsule& from, const Capsule& to, Range unproven, double tolerance,
             double& gap_bound) const;
  double depth_between(const GroupPair& pair, const Placement& placement) const;
  void allow_start_overlap(GroupPair& pair) const;
  bool is_self_collision_free(const Placement& next, double tolerance);
  void list_contacts();
  void list_faces(Shape& shape, const Capsule& capsule);
  void list_pair(GroupPair& pair);
  void add(const Contact& contact);
  void add_unless_known(const Contact& contact, std::size_t first);

  const Body& body_;
  const Surroundings* surroundings_;
  const Pose& start_;
  Channels tested_ = 0;
  std::array<Shape, most_shapes> shapes_;
  std::size_t shape_count_ = 0;
  std::array<Group, most_groups> groups_;
  std::size_t group_count_ = 0;
  std::array<GroupPair, most_groups*(most_groups - 1) / 2> pairs_;
  std::size_t pair_count_ = 0;
  std::array<Placement, 2> placements_;
  std::size_t now_ = 0;
  std::array<Contact, 128> contacts_;
  std::size_t contact_count_ = 0;
};

}  // namespace crewfit
