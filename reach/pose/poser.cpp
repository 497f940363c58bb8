#include "reach/pose/poser.h"

#include "kinematics/ik/posture_solver.h"
#include "reach/query/reach_query.h"

namespace crewfit {
namespace {

constexpr double gaze_handle_distance = 0.45;
/// A foot within this height of the ground, in metres, bears weight.
constexpr double on_the_ground = 0.03;

/// Limits a gaze target's bearing. Otherwise the solver would look backwards between the legs, where people turn.
Vec3 not_behind(const Vec3& target, const Vec3& eyes, const Quat& heading) {
  const Vec3 seen = heading.conjugate() * (target - eyes);
  const double bearing = std::atan2(seen.y(), seen.x());
  return eyes + heading * (about_z(std::clamp(bearing, radians(-115), radians(115)) - bearing) * seen);
}

std::vector<Joint> joints_at_limit(const Posture& posture, const JointRanges& ranges) {
  constexpr double near = radians(0.6);
  std::vector<Joint> joints;
  for (const Section section : all_sections) {
    bool is_at_end = false;
    for (std::size_t axis = 0; axis < 3; ++axis)
      is_at_end |=
          !ranges.spine[section].angles[axis].contains(posture.spine[section][static_cast<Eigen::Index>(axis)], -near);
    if (is_at_end) joints.push_back(first_vertebra[section] + vertebra_count[section] / 2);
  }
  for (const LimbId limb : all_limbs) {
    const LimbAngles& angles = posture.limbs[limb];
    const LimbRange& range = ranges.limbs[limb];
    if (range.root.violation(angles.root) > -near) joints.push_back(root_joint(limb));
    // People stand on straight knees without strain.
    const bool is_straight = angles.hinge < range.hinge.low + near && (is_arm(limb) || range.hinge.low > 0);
    if (is_straight || angles.hinge > range.hinge.high - near) joints.push_back(hinge_joint(limb));
    if (range.end.violation(angles.end) > -near) joints.push_back(end_joint(limb));
  }
  return joints;
}

}  // namespace

Poser::Poser(const Stance& stance, const StatedPosture& stated, const Pins& pins)
    : stance_(stance),
      body_(*stance.body),
      stated_(stated),
      pins_(pins),
      held_(with_stated_angles(body_, stance.figure, stance.harness, stated)),
      held_pose_(pose_of(body_.skeleton, held_)) {
  if (pins == Pins{}) return;
  held_ = solved({}, Vec3::Zero());
  held_pose_ = pose_of(body_.skeleton, held_);
}

bool Poser::can_drag(BodyPart handle) const { return handle != BodyPart::pelvis || stance_.harness == Harness::none; }

Vec3 Poser::place_of(BodyPart handle, const Pose& pose, const Posture& posture) const {
  if (handle == BodyPart::pelvis) return pose[Joint::humanoid_root].translation;
  if (handle == BodyPart::gaze) return point_between_eyes(pose) + line_of_sight(pose, posture) * gaze_handle_distance;
  const auto limb = static_cast<LimbId>(handle);
  const std::optional<Grip> grip = grip_held(stated_, limb);
  return pose[end_joint(limb)] * (grip ? body_.effector(*grip, side_of(limb)) : Vec3::Zero());
}

double Poser::sole_height(const Pose& pose, Side side) const {
  const Vec3 ball = body_.effector(Grip::foot, side);
  const Joint ankle = end_joint(leg_on(side));
  const Vec3 heel(-0.04, 0, ball.z());
  return std::min((pose[ankle] * ball - stance_.pose[ankle] * ball).z(),
                  (pose[ankle] * heel - stance_.pose[ankle] * heel).z());
}

std::optional<SupportPolygon> Poser::support_in(const Pose& pose, std::optional<LimbId> moving,
                                                const Vec3& shift) const {
  if (stance_.figure.seat || stance_.harness != Harness::none) return std::nullopt;
  if (stance_.figure.ground_stance > GroundStance::squat) return stance_.support(LimbId::right_hand);
  std::vector<Vec2> points;
  for (const Side side : both_sides) {
    const Vec3 moved = moving == leg_on(side) ? shift : Vec3::Zero();
    if (sole_height(pose, side) + moved.z() > on_the_ground) continue;
    Pose placed = pose;
    placed[end_joint(leg_on(side))].translation += moved;
    std::ranges::copy(bearing_corners(body_, placed, side, stance_.surroundings.hard()), std::back_inserter(points));
  }
  return points.empty() ? std::nullopt : std::optional(SupportPolygon(points));
}

/// A limb of the working posture keeps its control, unless the user has put it elsewhere.
void Poser::add_kept_holds(std::optional<BodyPart> handle, std::vector<Goal>& goals) const {
  for (const LimbHold& hold : stance_.figure.holds)
    if (!pins_[hold.limb] && handle != end_of(hold.limb) && !states_limb(stated_, hold.limb))
      goals.insert(goals.begin(), hold.goal());
}

Posture Poser::solved(std::optional<BodyPart> handle, Vec3 target) const {
  const bool is_standing = !stance_.figure.seat;
  const auto goal_for = [&](BodyPart part, const Vec3& point, int priority) {
    Goal goal{.part = part, .place = Locus{point}, .priority = priority};
    if (part > BodyPart::right_foot) return goal;
    const auto limb = static_cast<LimbId>(part);
    goal.grip = grip_held(stated_, limb);
    if (const LimbHold* const hold = stance_.figure.hold_of(limb)) goal.contacts = hold->contacts;
    if (!is_arm(limb) && is_standing) goal.orientation = held_pose_[end_joint(limb)].rotation;
    return goal;
  };
  std::optional<LimbId> foot;
  if (handle == BodyPart::left_foot || handle == BodyPart::right_foot) foot = static_cast<LimbId>(*handle);
  const Vec3 from = foot ? place_of(*handle, held_pose_, held_) : target;
  if (foot && is_standing) target.z() = std::max(target.z(), from.z() - sole_height(held_pose_, side_of(*foot)));

  if (handle == BodyPart::gaze) target = not_behind(target, point_between_eyes(held_pose_), heading_of(held_));

  std::vector<Goal> goals;
  for (const LimbId limb : all_limbs)
    if (pins_[limb] && handle != end_of(limb)) goals.push_back(goal_for(end_of(limb), *pins_[limb], 0));
  add_kept_holds(handle, goals);
  if (handle) goals.push_back(goal_for(*handle, target, 1));

  ActiveDofs dofs = stance_.dofs();
  dofs.legs |= handle == BodyPart::pelvis;
  // Moving the trunk does not extend a seated leg's reach, and nobody steps in order to look.
  if (foot && !is_standing) dofs.spine = dofs.pelvis_tilt = false;
  if (handle == BodyPart::gaze) dofs.legs = dofs.pelvis_tilt = false;
  const std::optional<SupportPolygon> support = support_in(held_pose_, foot, target - from);
  // The last goal is the one that is dragged, or else a pin.
  const Goal& last = goals.back();
  if (last.part <= BodyPart::right_foot) {
    const ReachQuery query(body_, stance_.surroundings, {held_, support, dofs}, static_cast<LimbId>(last.part),
                           last.grip);
    std::ranges::rotate(goals, goals.end() - 1);
    return query.solve(goals, {.clearance = 0.0, .is_quick = handle.has_value()}).posture;
  }
  const Result<PostureSolution> solution = solve_posture(
      body_, held_,
      {.goals = goals, .dofs = dofs, .surroundings = &stance_.surroundings, .support = support ? &*support : nullptr});
  return solution ? solution->posture : held_;
}

Posture Poser::dragged(BodyPart handle, const Vec3& target) const {
  return can_drag(handle) ? solved(handle, target) : held_;
}

PoseFaults Poser::faults_of(const Posture& posture, const Pose& pose) const {
  PoseFaults faults{.at_limit = joints_at_limit(posture, body_.skeleton.ranges)};
  // A tolerance in metres: capsules only approximate the skin, and feet and hands rest on things.
  constexpr double brushing = 0.006;
  for (std::size_t i = 0; i < body_.capsules.all.size(); ++i) {
    const BodyCapsule& own = body_.capsules.all[i];
    const Capsule capsule = own.placed(pose);
    if ((capsule.axis.to - own.placed(stance_.pose).axis.to).norm() < 0.002) continue;
    const std::span<const AllowedCollision> accepted = stance_.surroundings.accepted(i, true);
    const Penetration found = deeper(stance_.surroundings.against_hard(capsule, accepted),
                                     stance_.surroundings.against_seat(capsule, seat_give(own), accepted));
    if (found.depth < brushing && !found.passes_through) continue;
    const auto same = std::ranges::find(faults.collisions, region_of(own.bone),
                                        [](const PoseFaults::Collision& other) { return region_of(other.bone); });
    if (same == faults.collisions.end())
      faults.collisions.push_back({own.bone, found});
    else
      same->found = deeper(same->found, found);
  }
  const std::optional<SupportPolygon> support = support_in(pose);
  const Vec2 centre = centre_of_mass(body_.masses, pose).head<2>();
  for (std::size_t i = 0; support && i < support->edge_count(); ++i)
    faults.off_balance |= support->edge(i, centre).outside > 0.01;
  return faults;
}

Poser poser_of(const Stance& stance, const Member& who) {
  // With no seat, the stance has the stated angles already.
  return {stance, who.seat ? who.posture : StatedPosture{.hands = who.posture.hands}, who.pins};
}

}  // namespace crewfit
