#include "reach/volume/continuation.h"

#include "kinematics/motion/body_path.h"

namespace crewfit {
namespace {

/// About a hand's breadth, in metres. Neighbours nearer than this are assumed to hide no other approach.
constexpr double close_neighbour = 0.12;

float gap_of(const Sample* sample) { return sample->is_inside ? 0.0F : sample->distance.value_or(1e3F); }

std::vector<const Posture*> starts_among(const Neighbours& near, const ReachStart& reach_start, std::size_t most) {
  constexpr double unlike = 0.3;
  std::vector<const Sample*> known;
  std::ranges::copy_if(near.samples, std::back_inserter(known), [&](const Sample* sample) {
    return sample->state && sample->state->reach_start == &reach_start;
  });
  std::ranges::stable_sort(known, {}, gap_of);
  std::vector<const Posture*> starts;
  for (const Sample* const sample : known)
    if (const Posture& posture = sample->state->posture;
        starts.empty() || (starts.size() < most && sample->is_inside && largest_turn(posture, *starts[0]) > unlike))
      starts.push_back(&posture);
  return starts;
}

}  // namespace

PostureSolution solve_from_neighbours(const ReachQuery& query, std::span<const Goal> goals, const ReachOptions& options,
                                      const Neighbours& near) {
  std::optional<PostureSolution> best;
  const auto settles = [&](const ReachOptions& how) {
    const PostureSolution found = query.solve(goals, how);
    if (!best || found.met() || (found.is_legal && (!best->is_legal || found.shortfall < best->shortfall)))
      best = found;
    return found.met() || found.cause == Cause::too_far;
  };
  ReachOptions onwards = options;
  onwards.is_continuation = true;
  for (const Posture* const start : starts_among(near, query.start(), options.is_quick ? 1 : 2)) {
    onwards.from = start;
    if (settles(onwards)) return *best;
  }
  if (best && (near.distance < close_neighbour || options.is_quick)) return *best;
  ReachOptions afresh = options;
  afresh.is_quick |= best || near.distance < close_neighbour;
  settles(afresh);
  return *best;
}

const Sample* inferred_blocked_sample(const Neighbours& near) {
  const auto is_far_blocked = [&](const Sample* sample) {
    return sample->cause == FailureCause::blocked && sample->distance > near.distance / 2;
  };
  if (near.distance > close_neighbour || !std::ranges::all_of(near.samples, is_far_blocked)) return nullptr;
  return std::ranges::min(near.samples, {}, gap_of);
}

std::shared_ptr<const SolverState> state_for(const SolverState& own, const Sample& sample, const Neighbours& near) {
  constexpr double as_good = 0.02;
  for (const Sample* const other : near.samples)
    if (other->state && other->is_inside == sample.is_inside && other->state->reach_start == own.reach_start &&
        (other->state->point - own.point).norm() < as_good)
      return other->state;
  return std::make_shared<const SolverState>(own);
}

}  // namespace crewfit
