#include "reach/volume/reach_sampler.h"

#include "reach/stance/let_go.h"
#include "reach/volume/continuation.h"
#include "reach/volume/exertion.h"

namespace crewfit {

namespace {

LimbId limb_for(VolumeLimb limb) {
  if (limb == VolumeLimb::both_hands) return LimbId::right_hand;
  return static_cast<LimbId>(index_of(limb) - (limb >= VolumeLimb::left_knee ? 2 : 0));
}

bool is_knee(VolumeLimb limb) { return limb == VolumeLimb::left_knee || limb == VolumeLimb::right_knee; }

std::vector<Side> hands_for(const ReachTerms& terms) {
  if (terms.limb == VolumeLimb::both_hands) return {Side::left, Side::right};
  return is_by_hand(terms.limb) ? std::vector{side_of(limb_for(terms.limb))} : std::vector<Side>{};
}

Body holding(Body body, const ReachTerms& terms) {
  const std::vector<Side> hands = hands_for(terms);
  for (const Side side : hands) {
    const double load = terms.load / static_cast<double>(hands.size());
    SegmentMass& hand = *std::ranges::find(body.masses, end_joint(arm_on(side)), &SegmentMass::bone);
    hand.centre = mix(hand.centre, body.effector(terms.grip, side), load / (load + hand.kilograms));
    hand.kilograms += load;
  }
  return body;
}

/// Prefers a hit, then the smaller miss. A miss of unknown distance counts as zero, since it may be at the surface.
bool is_better(const Sample& one, const Sample& other) {
  return one.is_inside || (!other.is_inside && one.distance.value_or(0.0F) < other.distance.value_or(0.0F));
}

bool is_far(const Sample& sample) { return sample.distance > 0.04F; }

}  // namespace

ReachSampler::ReachSampler(Stance stance, const std::vector<Strategy>& strategies, const ReachTerms& terms)
    : stance_(std::move(stance)), terms_(terms), limb_(limb_for(terms.limb)) {
  let_go(stance_, limb_);
  if (terms.limb == VolumeLimb::both_hands) let_go(stance_, LimbId::left_hand);
  if (terms.load > 0) laden_ = std::make_shared<const Body>(holding(*stance_.body, terms));
  if (laden_) stance_.body = laden_.get();
  if (!terms.with_obstacles) stance_.surroundings = Surroundings({.floor = stance_.surroundings.hard().floor}, {});
  if (!is_arm(limb_)) terms_.grip = Grip::foot;
  const Body& body = *stance_.body;
  const Limb bones = limb_of(body.skeleton, limb_);
  const double length = bones.upper + (is_knee(terms.limb) ? 0.1 : bones.lower + body.effectors[terms_.grip].norm());
  for (const Strategy& strategy : strategies) {
    PreparedStrategy prepared{strategy, reach_starts_for(stance_, strategy, limb_, blocked_)};
    for (const ReachStart& reach_start : prepared.reach_starts) {
      prepared.queries.push_back(std::make_unique<const ReachQuery>(body, stance_.surroundings, reach_start, limb_,
                                                                    terms_.grip, stance_.held_goals()));

      prepared.range =
          length + root_travel(body, reach_start.dofs) + (terms.limb == VolumeLimb::both_hands ? terms.apart / 2 : 0.0);
    }
    if (!prepared.reach_starts.empty()) strategies_.push_back(std::move(prepared));
  }
  std::ranges::stable_partition(strategies_,
                                [](const PreparedStrategy& prepared) { return prepared.strategy.starts_as_usual(); });
}

/// Solves with the hands pointing in the required direction, trying several rolls about it.
PostureSolution ReachSampler::turned(const ReachQuery& query, std::span<Goal> goals, const Posture& free) const {
  const Pose pose = pose_of(stance_.body->skeleton, free);
  std::optional<PostureSolution> best;
  for (const double roll : {0.0, 60.0, -60.0, 120.0, -120.0}) {
    for (Goal& goal : goals) {
      const auto limb = static_cast<LimbId>(goal.part);
      const Quat& natural = pose[end_joint(limb)].rotation;
      goal.orientation = (from_rotation_vector(*terms_.direction * (sign_of(side_of(limb)) * radians(roll))) *
                          rotation_between(natural * bone_axis(), *terms_.direction) * natural)
                             .normalized();
    }
    const PostureSolution found = query.solve(goals, {.detail = ReachDetail::verdict, .is_quick = terms_.is_quick});
    if (found.met()) return found;
    if (!best || found.shortfall < best->shortfall) best = found;
    if (found.shortfall > 0.15) break;
  }
  best->miss.setZero();
  if (best->cause == Cause::too_far) best->cause = Cause::joint_limit;
  return *best;
}

Sample ReachSampler::sample_of(const PostureSolution& solution) const {
  Sample sample{.cause = static_cast<FailureCause>(solution.cause), .part = solution.blocking_part};
  if (!solution.met() && solution.miss.norm() > goal_tolerance) {
    sample.distance = static_cast<float>(solution.miss.norm() - goal_tolerance);
    sample.inward = -solution.miss.normalized().cast<float>();
  }
  if (!solution.met()) return sample;
  const Pose pose = pose_of(stance_.body->skeleton, solution.posture);
  for (const Side side : terms_.load > 0 || terms_.seconds > 0 ? hands_for(terms_) : std::vector<Side>{})
    if (strength_deficit(*stance_.body, solution.posture, pose, side, terms_.seconds) > 0)
      return {.cause = FailureCause::too_heavy};
  return {.is_inside = true,
          .effort = static_cast<float>(effort_of(stance_.pose, solution.posture, pose, limb_)),
          .cause = FailureCause::none};
}

Probe ReachSampler::from(const ReachQuery& query, const ProbeRequest& request) const {
  const ReachStart& reach_start = query.start();
  // A load overhead exerts no moment, but must be lifted there. The cap, twice what the elbow lifts, is an estimate.
  const Body& body = *stance_.body;
  const double most = 2 * body.strength[Exertion::elbow_flexion].peak / body.dimensions["forearmcenterofgriplength"];
  if (is_by_hand(terms_.limb) && gravity * terms_.load > most * (terms_.limb == VolumeLimb::both_hands ? 2 : 1))
    return {{.cause = FailureCause::too_heavy}, reach_start.posture, nullptr, &reach_start};
  const Goal own = query.goal_at(request.point, request.contacts);
  std::array<Goal, 2> both{own, own};
  const std::span<Goal> goals = std::span(both).first(terms_.limb == VolumeLimb::both_hands ? 2 : 1);
  if (goals.size() == 2) {
    const Vec3 left = heading_of(reach_start.posture) * Vec3(0, terms_.apart / 2, 0);
    goals[1].part = BodyPart::left_hand;
    goals[1].place->point += left;
    goals[0].place->point -= left;
  }
  if (is_knee(terms_.limb)) goals[0] = {.part = hinge_of(limb_), .place = Locus{request.point}, .priority = 1};
  // Joint moments depend on the posture, so a load needs the one that a person would take.
  const bool is_laden = terms_.load > 0 || terms_.seconds > 0;
  const ReachOptions options{.detail = is_laden || request.is_shown ? ReachDetail::posture : ReachDetail::verdict,
                             .clearance = 0.0,
                             .is_quick = request.is_quick};
  PostureSolution solution = solve_from_neighbours(query, goals, options, request.near);
  if (is_knee(terms_.limb) && !solution.met()) {
    // The knee's centre can reach only a surface, so give the knee its thickness.
    const double radius = 0.03 * stance_.body->dimensions["stature"];
    const double miss = solution.miss.norm();
    goals[0].place->point -= solution.miss;
    if (miss > radius)
      solution.miss *= 1 - radius / miss;
    else if (miss > goal_tolerance)
      solution = solve_from_neighbours(query, goals, options, request.near);
  }
  if (solution.met() && terms_.direction) solution = turned(query, goals, solution.posture);
  return {sample_of(solution), solution.posture, nullptr, &reach_start, solution.is_legal};
}

Probe ReachSampler::by(const PreparedStrategy& prepared, const ProbeRequest& request) const {
  const Vec3& point = request.point;
  // Try only the two starts that leave the point nearest to 0.4 m away horizontally.
  const auto awkwardness = [&](std::size_t i) {
    return std::abs((prepared.queries[i]->origin() - point).head<2>().norm() - 0.4);
  };
  std::array<std::size_t, 2> best{0, std::min<std::size_t>(1, prepared.queries.size() - 1)};
  if (awkwardness(best[1]) < awkwardness(best[0])) std::swap(best[0], best[1]);
  for (std::size_t i = 2; i < prepared.queries.size(); ++i) {
    if (awkwardness(i) < awkwardness(best[1])) best[1] = i;
    if (awkwardness(best[1]) < awkwardness(best[0])) std::swap(best[0], best[1]);
  }
  const double beyond = (prepared.queries[best[0]]->origin() - point).norm() - prepared.range;
  if (beyond > 0) return {{.distance = static_cast<float>(beyond + 0.1)}};
  Probe probe = from(*prepared.queries[best[0]], request);
  if (!probe.sample.is_inside && best[1] != best[0] && probe.sample.distance.value_or(0.0F) < 0.3F)
    if (const Probe other = from(*prepared.queries[best[1]], request); is_better(other.sample, probe.sample))
      probe = other;
  probe.strategy = &prepared.strategy;
  return probe;
}

Probe ReachSampler::at(const Vec3& point, std::span<const AllowedCollision> contacts, const Neighbours& near) const {
  Probe best{{.distance = 1e3F}};
  const PreparedStrategy* last = nullptr;
  double sunk = 0.0;
  for (const PreparedStrategy& prepared : strategies_) {
    // A strategy with less freedom may do better at the very limit, but the same obstacles block it.
    const bool is_poorer = last != nullptr && last->strategy.starts_as_usual() && prepared.strategy.starts_as_usual();
    // A solve that may crouch can sink and lose its balance where an upright one succeeds.
    const ReachStart& start = prepared.reach_starts[0];
    const bool has_sunk = is_poorer && start.dofs.legs && sunk > start.dofs.deepest_crouch + 0.001;
    const bool is_settled = !near.samples.empty() && best.sample.cause == FailureCause::blocked;
    if (is_poorer && !has_sunk &&
        (is_settled || is_far(best.sample) || !best.sample.distance || last->reach_starts[0].dofs == start.dofs))
      continue;
    last = &prepared;
    const Probe probe = by(prepared, {point, contacts, terms_.is_quick || (is_poorer && !has_sunk), false, near});
    sunk = probe.reach_start == nullptr
               ? 0.0
               : (start.posture.world_from_root.translation - probe.posture.world_from_root.translation).z();
    if (is_better(probe.sample, best.sample)) best = probe;
    if (best.sample.is_inside) break;
  }
  return best;
}

Probe ReachSampler::cheapest_at(const Vec3& point, std::span<const AllowedCollision> contacts) const {
  std::vector<const PreparedStrategy*> order(strategies_.size());
  std::ranges::transform(strategies_, order.begin(), [](const PreparedStrategy& prepared) { return &prepared; });
  std::ranges::stable_sort(order, {}, [](const PreparedStrategy* prepared) { return prepared->strategy.cost; });
  Probe best{{.distance = 1e3F}};
  for (const PreparedStrategy* const prepared : order) {
    if (const Probe probe = by(*prepared, {point, contacts, terms_.is_quick, true});
        is_better(probe.sample, best.sample))
      best = probe;
    if (best.sample.is_inside) break;
  }
  return best;
}

Sample ReachSampler::beside(const Vec3& point, const Neighbours& near) const {
  if (const Sample* const blocked = inferred_blocked_sample(near)) return *blocked;
  Probe probe = at(point, {}, near);
  if (probe.is_legal) probe.sample.state = state_for({probe.reach_start, probe.posture, point}, probe.sample, near);
  return probe.sample;
}

Box ReachSampler::bounds() const {
  Box box;
  for (const PreparedStrategy& prepared : strategies_)
    for (const auto& query : prepared.queries) box.extend(grown(Box(query->origin()), prepared.range));
  if (const std::optional<double>& floor = stance_.surroundings.hard().floor;
      floor && box.contains(Vec3(box.center().x(), box.center().y(), *floor)))
    box.min().z() = *floor;
  return box;
}

Field ReachSampler::field() const {
  Field field{.at = [this](const Vec3& point, const Neighbours& near) { return beside(point, near); },
              .limit = bounds()};
  for (const PreparedStrategy& prepared : strategies_) {
    const Pose pose = pose_of(stance_.body->skeleton, prepared.reach_starts[0].posture);
    field.seeds.push_back(pose[is_knee(terms_.limb) ? hinge_joint(limb_) : end_joint(limb_)].translation);
  }
  field.is_cluttered = [this](const Box& box) {
    const Capsule round{{box.center(), box.center()}, 0.4 * box.diagonal().norm()};
    return stance_.surroundings.hard().touches(round) || stance_.surroundings.seat().touches(round) ||
           std::ranges::any_of(stance_.body->capsules.of(stance_.body->capsules.trunk), [&](const BodyCapsule& own) {
             return penetration(round, own.placed(stance_.pose), no_part).depth > 0;
           });
  };
  return field;
}

}  // namespace crewfit
