#pragma once

#include "kinematics/motion/body_path.h"
#include "world/plan_failure.h"

namespace crewfit {

/// The collision environment for planning one person's motion, with the seat contacts that are allowed.
struct PlanningScene {
  Obstacles scene;  ///< Includes the person's own seat.
  std::vector<Obstacles::PlacedCapsule> people;
  std::vector<PartId> cushions;      ///< Seat parts that the pelvis, back and thighs may press into.
  double extra_cushion_depth = 0.0;  ///< Extra metres allowed into the cushions: thick thighs spread more.
  std::vector<PartId> underneath;    ///< Parts under the pan. The pelvis's capsules may reach them; its skin does not.
  std::vector<PartId> own_seat;      ///< All seat parts. In a tight place a limb may press them, as in a check.

  void allow_seat_contact(const BodyCapsule& own, double margin,
                          std::vector<AllowedCollision>& allowed_collisions) const;
};

/// The parts that each hand grips or each foot presses. It may penetrate them when it is near.
using OperatedParts = PerLimb<std::vector<PartId>>;

/// Capsules with bounding spheres, for a quick broad phase.
class CapsuleSet {
 public:
  struct Entry {
    Capsule capsule;
    Vec3 middle;
    double bound;
    PartId part;
    const BodyCapsule* own;  ///< Null unless it belongs to the person's own body.
  };

  void clear() { entries_.clear(); }
  void add(const Capsule& capsule, PartId part, const BodyCapsule* own = nullptr);
  /// Adds those of `from` that touch this capsule.
  void add_touching(const CapsuleSet& from, const Capsule& capsule);
  std::span<const Entry> entries() const { return entries_; }

 private:
  std::vector<Entry> entries_;
};

/// The state validity checker for one motion. The body keeps a safety margin from everything. A contact at the start or
/// goal is allowed near that end, no deeper, and must separate as the body moves away. With less than the usual margin,
/// for a tight place, the body may slide along the contact instead.
class PathCollisionChecker {
 public:
  /// Metres. It covers skin that stands out from the capsules, and motion between two tested postures.
  static constexpr double usual_margin = 0.008;
  static constexpr double tight_margin = 0.002;

  PathCollisionChecker(const Body& body, const PlanningScene& environment, const Posture& from, const Posture& to,
                       const OperatedParts& operated_from = {}, const OperatedParts& operated_to = {},
                       double margin = usual_margin);

  /// Poses the trunk, the head and the `others` limbs as self-collision obstacles for `limb`.
  void set_own_body(LimbId limb, Channels others, const Pose& pose);

  /// The pose must have the limb's digits placed.
  std::optional<PlanFailure> check_limb(LimbId limb, const Pose& pose);
  /// Checks from the pelvis to the head, with the shoulders.
  std::optional<PlanFailure> check_trunk(const Pose& pose);
  std::optional<PlanFailure> check_body(const Pose& pose);

  const Body& body() const { return body_; }
  /// The resolution in metres: the furthest that any point of the body may move between two tests. A corner that slips
  /// between them then comes at most 4 mm into a finger's margin.
  double step() const { return margin_ < usual_margin ? 0.014 : 0.021; }

  double self_overlap_slack = 0.0;  ///< Metres of self-overlap allowed beyond that at the ends.
  Channels caller_checked = 0;      ///< The caller tests these hands and feet (and wrists) against the scene.

 private:
  struct Contact {
    PartId part;
    std::array<double, 2> depth;  ///< At each end, margin included; zero if it does not touch there.
    bool is_ignored = false;      ///< The person started inside the part, being too big for the place.
  };

  void note_contacts(std::size_t end, const Pose& pose);
  void note_contact(std::size_t index, std::size_t end, const AllowedCollision& overlap);
  void ignore_initial_head_contacts();
  double least_axis_distance(const CapsuleSet::Entry& other, std::size_t index) const;
  double allowed_by(const Contact& contact, std::size_t index, const Capsule& capsule,
                    std::optional<LimbId> limb) const;
  void list_allowances(std::size_t index, const Capsule& capsule, std::optional<LimbId> limb);
  std::optional<PlanFailure> check_group(CapsuleGroup group, const Pose& pose, std::optional<LimbId> limb);
  std::optional<PlanFailure> check_capsule(std::size_t index, const Capsule& capsule, std::optional<LimbId> limb,
                                           bool is_near_scene);

  const Body& body_;
  const PlanningScene& environment_;
  double margin_;
  std::array<OperatedParts, 2> operated_;
  std::array<std::vector<Capsule>, 2> ends_;
  std::vector<std::vector<Contact>> contacts_;
  CapsuleSet people_;
  CapsuleSet own_;
  CapsuleSet near_;
  std::vector<AllowedCollision> allowances_;
};

}  // namespace crewfit
