#include "behaviors/plan/move.h"

#include "kinematics/ik/limb_placing.h"
#include "kinematics/motion/foot_placing.h"

namespace crewfit {
namespace {

constexpr double planted_tolerance = 0.004;

/// The furthest that the pelvis, the head or a shoulder girdle moves, in metres.
double trunk_travel(const Pose& from, const Pose& to) {
  const auto travel = [&](Joint joint) { return (from[joint] * Vec3(0, 0, 0.1) - to[joint] * Vec3(0, 0, 0.1)).norm(); };
  return std::max({travel(Joint::humanoid_root), travel(Joint::skullbase), travel(Joint::l_sternoclavicular),
                   travel(Joint::r_sternoclavicular)});
}

/// Extra keys for a heel lift, one a degree: interpolating a rolling foot between sparse keys makes it slide.
std::size_t keys_for_heels(const Posture& from, const Posture& to) {
  const auto roll = [&](Side side) { return std::abs(from.toes[side] - to.toes[side]); };
  return static_cast<std::size_t>(std::max(roll(Side::left), roll(Side::right)) / radians(1));
}

/// The palm, or the joint that a heel lifts about, in the frame of the wrist or ankle.
Vec3 pivot_of(const Body& body, LimbId limb) {
  const PerJoint<Vec3>& rest = body.skeleton.rest;
  return is_arm(limb) ? body.effector(Grip::hand, side_of(limb))
                      : Vec3(rest[end_joint(limb) + 2] - rest[end_joint(limb)]);
}

/// Whether the limb's base (the chest or the pelvis) stays still.
bool base_is_still(LimbId limb, const Posture& from, const Posture& to) {
  const double turn = is_arm(limb) ? largest_turn(from, to, only(Channel::trunk))
                                   : from.world_from_root.rotation.angularDistance(to.world_from_root.rotation);
  return turn + (from.world_from_root.translation - to.world_from_root.translation).norm() < 1e-5;
}

/// Plans one limb on a body that follows `path`. Unless the search is timed, the keys are then respaced by distance.
PlanResult<BodyPath> plan_limb(PathCollisionChecker& checker, LimbId limb, const BodyPath& path, Channels settled,
                               const SearchOptions& options) {
  CellSpace space(checker, limb, path, settled);
  space.preshape_distance = options.preshape_distance;
  PlanResult<BodyPath> planned = search_cells(space, options);
  if (planned && !options.is_timed) reparameterise(checker.body(), *planned);
  return planned;
}

/// Removes foot slide from a supporting leg. A knee twists the shin quickly as it locks (the screw-home mechanism), so
/// this adds keys there and plants the foot again, since planning the arms has resampled the keys that held it.
void steady_foot(const Body& body, Side side, BodyPath& path) {
  const LimbId leg = leg_on(side);
  const auto locking = [&](const PathKey& key) { return screw_home(key.posture.limbs[leg].hinge); };
  const Vec3 pivot = pivot_of(body, leg);
  const Transform first = foot_in(body, side, path.front().posture);
  const Transform last = foot_in(body, side, path.back().posture);
  if ((first * pivot - last * pivot).norm() > planted_miss) return;
  const auto replant = [&](PathKey& key) {
    Posture held = key.posture;
    const double pitch = rotation_vector(first.rotation.conjugate() * foot_in(body, side, held).rotation).y();
    if (place_foot(body, side, {first * turning_about(pivot, about_y(pitch)), held.toes[side]}, held) < planted_miss)
      key.posture = held;
  };
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (i + 1 < path.size() && locking(path[i]) != locking(path[i - 1])) replant(path[i]);
    for (int added = 0; added < 4 && std::abs(locking(path[i]) - locking(path[i - 1])) > radians(2); ++added) {
      PathKey middle{(path[i - 1].share + path[i].share) / 2, blend(path[i - 1].posture, path[i].posture, 0.5)};
      replant(middle);
      if (path[i].share - middle.share < 1e-4) break;
      path.insert(path.begin() + static_cast<std::ptrdiff_t>(i), middle);
    }
  }
}

/// Constrains a hand or foot in world space while the body moves. On failure the path is unchanged.
std::optional<PlanFailure> hold_still(PathCollisionChecker& checker, LimbId limb, Channels settled, BodyPath& path) {
  BodyPath held = path;
  if (!interpolate_end_effector(checker.body(), limb, held) || min_play_seconds(held) > (is_arm(limb) ? 1.0 : 4.0))
    return PlanFailure{FailureCause::joint_limit};
  const std::optional<PlanFailure> met = test_path(checker, held, only(limb), settled);
  if (!met) path = std::move(held);
  return met;
}

}  // namespace

bool interpolate_end_effector(const Body& body, LimbId limb, BodyPath& path) {
  const Limb bones = limb_of(body.skeleton, limb);
  const Vec3 effector = pivot_of(body, limb);
  const Transform first = pose_of(body.skeleton, path.front().posture)[end_joint(limb)];
  const Transform last = pose_of(body.skeleton, path.back().posture)[end_joint(limb)];
  const Range swivels{swivel_of(bones, path.front().posture.limbs[limb]),
                      swivel_of(bones, path.back().posture.limbs[limb])};
  Pose pose;
  for (PathKey& key : std::span(path).subspan(1, path.size() - 2)) {
    const Transform wanted = between(first, last, effector, key.share);
    place_trunk(body.skeleton, key.posture, pose);
    const double swivel = std::lerp(swivels.low, swivels.high, key.share);
    const double miss = is_arm(limb) ? hold_end(body, limb, wanted, swivel, key.posture, pose)
                                     : place_foot(body, side_of(limb), {wanted, key.posture.toes[side_of(limb)]},
                                                  key.posture, {swivel, planned_heel_lift});
    if (miss > planted_tolerance) return false;
  }
  return true;
}

PlanResult<BodyPath> plan_timed_limbs(PathCollisionChecker& checker, BodyPath path, Channels limbs, Channels settled) {
  for (const LimbId limb : all_limbs) {
    if ((limbs & only(limb)) == 0) continue;
    PlanResult<BodyPath> planned = plan_limb(
        checker, limb, path, settled, {.is_timed = true, .lift = is_arm(limb) ? 0.0 : 0.025, .max_samples = 600});
    if (!planned) return planned;
    path = std::move(*planned);
    settled |= only(limb);
  }
  return path;
}

std::optional<PlanFailure> test_path(PathCollisionChecker& checker, const BodyPath& path, Channels tested,
                                     Channels settled) {
  for (const PathKey& key : path) {
    const Pose pose = pose_of(checker.body().skeleton, key.posture);
    if (const auto found = (tested & only(Channel::trunk)) != 0 ? checker.check_trunk(pose) : std::nullopt)
      return found;
    for (const LimbId limb : all_limbs) {
      if ((tested & only(limb)) == 0) continue;
      checker.set_own_body(limb, settled, pose);
      if (const std::optional<PlanFailure> found = checker.check_limb(limb, pose)) return found;
    }
  }
  return std::nullopt;
}

PlanResult<BodyPath> plan_move(PathCollisionChecker& checker, const Posture& from, const Posture& to, Channels bearing,
                               const SearchOptions& options) {
  const Body& body = checker.body();
  const Pose first = pose_of(body.skeleton, from);
  const Pose last = pose_of(body.skeleton, to);
  const double travel = trunk_travel(first, last);
  BodyPath path = straight_path(
      from, to, 2 + static_cast<std::size_t>(travel / (0.75 * checker.step())) + keys_for_heels(from, to));
  if (const auto found = travel > 1e-5 ? test_path(checker, path, only(Channel::trunk), 0) : std::nullopt)
    return *found;

  Channels settled = 0;
  std::vector<std::pair<double, LimbId>> moving;
  // Legs first: the arms then go round where the legs really are.
  for (const LimbId limb : {LimbId::left_foot, LimbId::right_foot, LimbId::left_hand, LimbId::right_hand}) {
    const Vec3 pivot = pivot_of(body, limb);
    const double gone = (first[end_joint(limb)] * pivot - last[end_joint(limb)] * pivot).norm();
    const bool bears = (bearing & only(limb)) != 0;
    bool is_settled = false;
    if (base_is_still(limb, from, to)) {
      is_settled = largest_turn(from, to, only(limb)) < 1e-5;
    } else if (bears || gone < (is_arm(limb) ? 0.12 : planted_tolerance)) {
      const std::optional<PlanFailure> met = hold_still(checker, limb, settled, path);
      if (met && bears) return *met;
      is_settled = !met;
    }
    if (is_settled)
      settled |= only(limb);
    else
      moving.emplace_back(gone, limb);
  }

  std::ranges::stable_sort(moving, std::greater{},
                           [](const auto& one) { return std::pair(!is_arm(one.second), one.first); });
  for (const auto& [gone, limb] : moving) {
    SearchOptions own = options;
    own.lift = is_arm(limb) ? 0.0 : std::min(0.03, gone / 4);
    PlanResult<BodyPath> planned = plan_limb(checker, limb, path, settled, own);
    if (!planned) return planned;
    path = std::move(*planned);
    settled |= only(limb);
  }
  for (const Side side : both_sides)
    if ((bearing & only(leg_on(side))) != 0) steady_foot(body, side, path);
  return path;
}

}  // namespace crewfit
