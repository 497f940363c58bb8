#include "kinematics/solver/limb_clearance.h"

namespace crewfit {
namespace {

/// From the comfortable limb, in degrees: the swivel, then the end's turn inwards, bend back and bend sideways.
using Variation = Eigen::Vector4d;

/// How far from its target each grip may touch the control, in metres.
constexpr std::array<double, 4> contact_radius{0.03, 0.05, 0.09, 0.13};

constexpr std::array<double, 10> arm_swivels{0, -18, 20, -36, 40, 62, -58, 85, -85, 110};
constexpr std::array<double, 7> leg_swivels{0, -9, 9, -18, 18, -28, 25};

constexpr auto wrists = std::to_array<std::array<double, 3>>({{0, 0, 0},
                                                              {40, 0, 0},
                                                              {-45, 0, 0},
                                                              {0, -28, 0},
                                                              {0, 28, 0},
                                                              {40, -30, 0},
                                                              {40, 30, 0},
                                                              {-45, -30, 0},
                                                              {-45, 30, 0},
                                                              {-90, 0, 0},
                                                              {20, -55, 0},
                                                              {20, 50, 0},
                                                              {-50, -55, 0},
                                                              {-90, -35, 0},
                                                              {0, 0, -24}});
constexpr auto ankles = std::to_array<std::array<double, 3>>(
    {{0, 0, 0}, {0, 10, 0}, {0, 22, 0}, {0, 35, 0}, {14, 0, 0}, {-14, 0, 0}, {14, 22, 0}, {-14, 22, 0}});

Quat varied_end(const LimbTask& task, const Variation& degrees_off) {
  const Side side = side_of(task.limb);
  const Vec3 by = degrees_off.tail<3>() * radians(1);
  if (!is_arm(task.limb))
    return about_z(-sign_of(side) * by[0]) *
           ankle_rotation(working_plantarflexion - std::clamp(by[1], 0.0, radians(36)), side) *
           about_x(sign_of(side) * by[2]);
  const Quat usual = task.end->grip ? stretched_end(*task.end->grip, side) : Quat::Identity();
  return wrist_rotation(by[0], 0, 0, side) * usual * wrist_rotation(0, by[1], by[2], side);
}

/// By diagonals, so that small changes come first. `improves` tries a variation, and says if it is the best so far.
template <typename Improves, typename IsDone>
Variation best_of_grid(const LimbTask& task, const Improves& improves, const IsDone& is_done) {
  using Ends = std::span<const std::array<double, 3>>;
  using Swivels = std::span<const double>;
  const Swivels swivels = is_arm(task.limb) ? Swivels(arm_swivels) : Swivels(leg_swivels);
  const Ends all_ends = is_arm(task.limb) ? Ends(wrists) : Ends(ankles);
  const Ends ends = task.end->orientation || task.is_hurried ? all_ends.first(1) : all_ends;
  Variation best = Variation::Zero();
  for (std::size_t sum = 0; sum < swivels.size() + ends.size(); ++sum)
    for (std::size_t e = 0; e <= sum && e < ends.size() && !is_done(); ++e) {
      if (sum - e >= swivels.size()) continue;
      const Variation variation(swivels[sum - e], ends[e][0], ends[e][1], ends[e][2]);
      if (improves(variation)) best = variation;
    }
  return best;
}

/// A pattern search.
template <typename Improves, typename IsDone>
void refine(const LimbTask& task, Variation best, const Improves& improves, const IsDone& is_done) {
  const Eigen::Index free_count = task.end->orientation || task.is_hurried ? 1 : 4;
  double step = 12;
  for (int round = 0; round < 12 && step > 1 && !is_done(); ++round) {
    const Variation centre = best;
    for (Eigen::Index i = 0; i < 2 * free_count && !is_done(); ++i) {
      const Variation variation = best + Variation::Unit(i / 2) * (i % 2 == 0 ? step : -step);
      if (improves(variation)) best = variation;
    }
    if (best == centre) step /= 2;
  }
}

/// The last joints of the digits that do the touching.
bool touches(Joint bone, Side side, std::optional<Grip> grip) {
  const bool is_index_tip = bone == on_side(Joint::l_index3, side);
  return (grip == Grip::fingertip && is_index_tip) ||
         (grip == Grip::pinch && (is_index_tip || bone == on_side(Joint::l_thumb3, side)));
}

/// A fingertip touches at a slant and a sole bends, so each may go a little further in than the rest.
Capsule tested_capsule(const Body& body, const LimbTask& task, std::size_t index, const Pose& pose) {
  const BodyCapsule& own = body.capsules.all[index];
  const std::optional<Grip> grip = task.end ? task.end->grip : std::nullopt;
  Capsule capsule = own.placed(pose);
  if (touches(own.bone, side_of(task.limb), grip)) capsule.radius *= 0.35;
  if (index >= body.capsules.bones[task.limb].end && grip == Grip::foot) capsule.radius -= 0.002;
  return capsule;
}

}  // namespace

void Obstruction::add(const Penetration& found, Joint where) {
  constexpr double for_passing_through = 0.04;
  total += std::max(found.depth, 0.0) + (found.passes_through ? for_passing_through : 0.0);
  if (found.depth <= deepest.depth) return;
  deepest = found;
  bone = where;
}

LimbClearance::LimbClearance(const Body& body, const Surroundings* surroundings, LimbsAvoid avoid, const LimbTask& task,
                             const Pose& pose, const PerLimb<bool>& busy)
    : body_(body), surroundings_(surroundings), avoid_(avoid), task_(task) {
  if (avoid != LimbsAvoid::everything) return;
  const BodyCapsules& capsules = body.capsules;
  // A thigh folds into the belly as far as the hip lets it, so a leg is tested only from the chest up.
  for (std::size_t i = capsules.trunk.first; i < capsules.trunk.end; ++i)
    if (is_arm(task.limb) || capsules.all[i].bone >= Joint::vt12) add_own(i, i + 1, pose);
  for (const LimbId other : all_limbs) {
    if (other == task.limb || (!is_arm(task.limb) && is_arm(other) && !busy[other])) continue;
    const CapsuleGroup& bones = capsules.bones[other];
    const bool is_idle_arm = is_arm(other) && !busy[other];
    const bool is_other_leg = !is_arm(other) && !is_arm(task.limb);
    add_own(bones.first + (is_other_leg ? 2 : 0), is_idle_arm ? bones.first + 2 : bones.end, pose);
    if (!is_idle_arm) add_own(capsules.ends[other].first, capsules.ends[other].first + 3, pose);
  }
}

void LimbClearance::add_own(std::size_t first, std::size_t end, const Pose& pose) {
  for (const BodyCapsule& own : body_.capsules.of({first, end})) {
    Capsule capsule = own.placed(pose);
    capsule.radius -= own.soft / 2;
    own_[own_count_++] = {capsule, capsule.axis.at(0.5),
                          capsule.radius + (capsule.axis.to - capsule.axis.from).norm() / 2};
  }
}

Penetration LimbClearance::against_self(const Capsule& capsule) const {
  const Vec3 middle = capsule.axis.at(0.5);
  const double bound = capsule.radius + (capsule.axis.to - capsule.axis.from).norm() / 2;
  Penetration worst;
  for (const OwnCapsule& own : std::span(own_).first(own_count_))
    if ((own.middle - middle).squaredNorm() < (own.bound + bound) * (own.bound + bound))
      worst = deeper(worst, penetration(capsule, own.capsule, own_body_part));
  return worst;
}

Penetration LimbClearance::against_all(std::size_t index, Capsule capsule) const {
  const BodyCapsule& own = body_.capsules.all[index];
  const CapsuleGroup& bones = body_.capsules.bones[task_.limb];
  const bool is_end = index >= bones.end;
  std::span<const Allowance> contacts;
  if (task_.end != nullptr && (is_end || (task_.end->grip == Grip::hand && index + 1 == bones.end)))
    contacts = task_.end->contacts;

  if (avoid_ == LimbsAvoid::own_seat)
    return surroundings_ ? surroundings_->against_seat(index, capsule, own.soft, contacts) : Penetration{};
  const auto against_scene = [&](std::span<const Allowance> allowed) {
    return deeper(surroundings_->against_seat(index, capsule, own.soft, allowed),
                  surroundings_->against_hard(index, capsule, allowed));
  };
  Penetration worst = surroundings_ ? against_scene({}) : Penetration{};
  if (worst.depth > 0 && allowed_in(contacts, worst.part) > 0) {
    // A part may be a whole console, and only the piece of it round the grip is being worked.
    const std::optional<Locus>& place = task_.end->place;
    const std::optional<Grip>& grip = task_.end->grip;
    if (!place || !grip || (worst.point - place->nearest_to(worst.point)).norm() <= contact_radius[index_of(*grip)])
      worst = against_scene(contacts);
  }
  // The first two capsules grow out of the trunk.
  if (index < bones.first + 2) return worst;
  capsule.radius -= own.soft;
  return deeper(worst, against_self(capsule));
}

/// From the suspects alone, which are far cheaper to ask than the scene.
Obstruction LimbClearance::obstruction_at_least(const Pose& pose, double enough) const {
  Obstruction found;
  for (std::size_t rank = 0; rank < suspects_.size() && !found.is_past(enough); ++rank) {
    const Suspects::Suspect& suspect = suspects_[rank];
    const BodyCapsule& own = body_.capsules.all[suspect.index()];
    Capsule capsule = tested_capsule(body_, task_, suspect.index(), pose);
    capsule.radius -= own.soft;
    const Penetration in_scene = suspect.against_faces(capsule.axis);
    found.add(suspect.has_met_body() ? deeper(in_scene, against_self(capsule)) : in_scene, own.bone);
  }
  return found;
}

Obstruction LimbClearance::obstruction(const Pose& pose, double enough) const {
  if (avoid_ == LimbsAvoid::nothing) return {};
  if (enough < any_depth)
    if (Obstruction known = obstruction_at_least(pose, enough); known.is_past(enough)) return known;

  Obstruction found;
  const auto settles = [&](std::size_t index) {
    const Capsule capsule = tested_capsule(body_, task_, index, pose);
    const Penetration one = against_all(index, capsule);
    found.add(one, body_.capsules.all[index].bone);
    if (one.depth > touch_tolerance)
      suspects_.note(index, one, capsule.axis, task_.end == nullptr || allowed_in(task_.end->contacts, one.part) == 0);
    return found.is_past(enough);
  };
  std::array<std::size_t, Suspects::most> likeliest{};
  const std::span<std::size_t> first = std::span(likeliest).first(suspects_.size());
  for (std::size_t rank = 0; rank < first.size(); ++rank) first[rank] = suspects_[rank].index();
  if (std::ranges::any_of(first, settles)) return found;
  const std::size_t end =
      avoid_ == LimbsAvoid::own_seat ? body_.capsules.bones[task_.limb].end : body_.capsules.ends[task_.limb].end;
  for (std::size_t i = body_.capsules.bones[task_.limb].first; i < end; ++i)
    if (std::ranges::find(first, i) == first.end() && settles(i)) break;
  return found;
}

Obstruction LimbClearance::search(LimbFit& fit, Posture& posture, Pose& pose) const {
  Obstruction least = obstruction(pose);
  if (task_.end == nullptr) return least;
  // A goal that a joint's limit keeps from a straight wrist may still be met with a bent one.
  const bool is_short = fit.limited && fit.miss.norm() > goal_tolerance && !task_.end->orientation;
  if (is_short) least = {.deepest = {.depth = any_depth}, .total = any_depth};
  if (least.is_clear()) return least;

  const double comfortable = fit.swivel;
  const double side = sign_of(side_of(task_.limb));
  const double allowed_miss = is_short ? goal_tolerance : std::max(goal_tolerance, fit.miss.norm() + 1e-6);
  const double allowed_turn = fit.turn.norm() + 0.01;
  const auto attempt = [&](const Variation& variation) {
    // A pedal is not worked with the knee turned further aside than this.
    if (task_.end->grip == Grip::foot && std::abs(variation[0]) > 30) return false;
    const LimbStyle style{.swivel = comfortable + side * radians(variation[0]), .end = varied_end(task_, variation)};
    Posture trial = posture;
    const LimbFit found = fit_limb(body_, task_, style, trial, pose);
    if (found.miss.norm() > allowed_miss || found.turn.norm() > allowed_turn) return false;
    place_digits(body_.skeleton, trial, task_.limb, pose);
    const Obstruction obstructed = obstruction(pose, least.total);
    if (obstructed.total >= least.total - 1e-5) return false;
    least = obstructed;
    fit = found;
    posture = trial;
    return true;
  };

  const auto is_done = [&] { return least.is_clear(); };
  refine(task_, best_of_grid(task_, attempt, is_done), attempt, is_done);
  place_limb(body_.skeleton, posture, task_.limb, pose);
  place_digits(body_.skeleton, posture, task_.limb, pose);
  return least.total == any_depth ? obstruction(pose) : least;
}

}  // namespace crewfit
