#include "analysis/volumes/volumes.h"

#include "analysis/volumes/occupant.h"
#include "core/base/parallel.h"

namespace crewfit {
namespace {

Field within(Field field, const std::optional<Box>& box) {
  if (box) field.limit = field.limit.intersection(*box);
  return field;
}

Sample measured(double margin, double effort) {
  return {
      .is_inside = margin > 0, .distance = static_cast<float>(std::abs(margin)), .effort = static_cast<float>(effort)};
}

/// The volume that at least `share` of the trees contain. Its margin is that order statistic of theirs.
BuiltTree where_most_reach(std::span<const VaTree> trees, double share, int depth, const Progress* progress) {
  const std::size_t needed = needed_of(trees.size(), share);
  Field field{.at = [&](const Vec3& point, const Neighbours&) {
    std::vector<double> margins(trees.size());
    std::ranges::transform(trees, margins.begin(), [&](const VaTree& tree) { return tree.margin(point); });
    double effort = 0.0;
    for (std::size_t i = 0; i < trees.size(); ++i) effort += margins[i] > 0 ? trees[i].effort(point) : 1.0;
    std::ranges::nth_element(margins, margins.begin() + static_cast<std::ptrdiff_t>(needed - 1), std::greater{});
    return measured(margins[needed - 1], effort / static_cast<double>(trees.size()));
  }};
  for (const VaTree& tree : trees) field.limit.extend(tree.bounds());
  field.is_cluttered = [](const Box&) { return true; };
  return build_va_tree(field, depth, progress);
}

}  // namespace

double bytes_for(const VolumeRequest& request) {
  const double kept = request.cohort && request.depth > 0
                          ? static_cast<double>(request.cohort->count) * bytes_to_build(request.depth) / 4
                          : 0.0;
  return kept + bytes_to_build(request.depth + (request.cohort ? 1 : 0));
}

BuiltTree VolumeMaker::build_for_member(const VolumeRequest& request, const Trees& coarse) const {
  const Occupant member(world_, frame_, request);
  BuiltTree grown = build_va_tree(within(member.sampler().field(), request.box), request.depth, progress_, coarse);
  if (grown.solves == 0 && member.sampler().blocked() != no_part)
    grown.commonest = {FailureCause::blocked, member.sampler().blocked()};
  return grown;
}

BuiltTree VolumeMaker::build_for_cohort(const VolumeRequest& request, const Trees& coarse) const {
  const CohortBodies bodies(world_, request);
  const std::size_t count = request.cohort->count;
  std::vector<VaTree> trees(count);
  std::vector<BuiltTree> tallies(count);
  for (std::size_t done = 0; done < count && !is_cancelled(progress_);) {
    const std::size_t next = std::min(count, 2 * done + 4);
    report(progress_, "Trying each person for " + request.name, static_cast<double>(done) / static_cast<double>(count));
    parallel_for(next - done, [&](std::size_t i) {
      if (is_cancelled(progress_)) return;
      const Occupant person(world_, frame_, request, bodies[done + i]);
      tallies[done + i] = build_va_tree(within(person.sampler().field(), request.box), request.depth, progress_);
      trees[done + i] = std::move(tallies[done + i].tree);
    });
    done = next;
    if (coarse && done < count)
      coarse(where_most_reach(std::span(trees).first(done), request.cohort->share, request.depth, progress_).tree);
  }
  report(progress_, "Finding the volume " + request.name);
  BuiltTree grown{where_most_reach(trees, request.cohort->share, request.depth + 1, progress_).tree, 0,
                  tallies.front().commonest};
  for (const BuiltTree& tally : tallies) grown.solves += tally.solves;
  return grown;
}

BuiltTree VolumeMaker::combine(const VolumeRequest& request) {
  Volumes operands(request.operands.size());
  std::ranges::transform(request.operands, operands.begin(), [&](std::size_t index) { return make(index); });
  const Combination how = *request.combination;
  Field field{.at = [&](const Vec3& point, const Neighbours&) {
    double margin = operands.front()->tree.margin(point);
    double effort = margin > 0 ? operands.front()->tree.effort(point) : 1.0;
    for (const auto& other : std::span(operands).subspan(1)) {
      const double theirs = other->tree.margin(point);
      margin = how == Combination::unite ? std::max(margin, theirs)
                                         : std::min(margin, how == Combination::intersect ? theirs : -theirs);
      if (theirs > 0)
        effort = how == Combination::unite ? std::min(effort, other->tree.effort(point))
                                           : std::max(effort, other->tree.effort(point));
    }
    return measured(margin, effort);
  }};
  field.limit = operands.front()->tree.bounds();
  for (const auto& other : operands) {
    if (how == Combination::unite) field.limit.extend(other->tree.bounds());
    if (how == Combination::intersect) field.limit = field.limit.intersection(other->tree.bounds());
  }
  field.is_cluttered = [](const Box&) { return true; };
  return {build_va_tree(within(field, request.box), request.depth, progress_).tree};
}

Box VolumeMaker::region_of(const VolumeRequest& request) const {
  Box region;
  for (const std::size_t operand : request.operands) region.extend(region_of(requests_[operand]));
  if (!request.combination) region = Occupant(world_, frame_, request).sampler().bounds();
  if (request.cohort && !region.isEmpty()) region = grown(region, 0.2);
  return request.box ? region.intersection(*request.box) : region;
}

void VolumeMaker::score_combined(const VolumeRequest& request, std::vector<SurfaceMap::Place>& places) const {
  const std::vector<SurfaceMap::Place> blank = places;
  score(requests_[request.operands.front()], places);
  for (const std::size_t operand : std::span(request.operands).subspan(1)) {
    std::vector<SurfaceMap::Place> theirs = blank;
    score(requests_[operand], theirs);
    for (std::size_t i = 0; i < places.size(); ++i) {
      SurfaceMap::Place& place = places[i];
      if (request.combination == Combination::unite &&
          std::pair(-theirs[i].share, theirs[i].effort) < std::pair(-place.share, place.effort))
        place = theirs[i];
      if (request.combination == Combination::subtract) place.share = std::min(place.share, 1 - theirs[i].share);
      if (request.combination != Combination::intersect) continue;
      place.share = std::min(place.share, theirs[i].share);
      place.effort = std::max(place.effort, theirs[i].effort);
    }
  }
}

namespace {

/// Flags the places worth solving. One that is walled off from a seated member is assumed to be so for everyone.
std::vector<std::uint8_t> open_places(const Stance& stance, const VolumeRequest& request,
                                      std::span<const SurfaceMap::Place> places, const Progress* progress) {
  std::vector<std::uint8_t> is_open(places.size());
  const bool may_be_walled =
      stance.figure.seat && request.terms.with_obstacles && request.terms.limb < VolumeLimb::left_knee;
  parallel_for(places.size(), [&](std::size_t i) {
    if (is_cancelled(progress) || (request.box && !request.box->contains(places[i].point))) return;
    is_open[i] = static_cast<std::uint8_t>(
        !may_be_walled ||
        has_access_path(stance.surroundings.hard(),
                        stance.pose[root_joint(static_cast<LimbId>(request.terms.limb))].translation, places[i].point));
  });
  return is_open;
}

}  // namespace

/// A tree is least accurate at obstacles' surfaces, so each place is solved directly, as a control would be.
void VolumeMaker::score(const VolumeRequest& request, std::vector<SurfaceMap::Place>& places) const {
  if (request.combination) {
    score_combined(request, places);
    return;
  }
  const std::vector<std::uint8_t> is_open =
      open_places(stance_of(world_, frame_, request.member), request, places, progress_);

  // Sum in fixed point, so that the order of the threads does not matter.
  constexpr double fine = 1e6;
  std::vector<std::array<std::atomic<std::int64_t>, 2>> sums(places.size());
  const auto try_all = [&](const Occupant& person) {
    parallel_for(places.size(), [&](std::size_t i) {
      if (is_open[i] == 0 || is_cancelled(progress_)) return;
      const Sample sample =
          person.sampler().at(places[i].point, std::array{AllowedCollision{places[i].part, any_depth}}).sample;
      sums[i][0] += sample.is_inside ? 1 : 0;
      sums[i][1] += sample.is_inside ? std::llround(fine * sample.effort) : 0;
    });
  };
  const std::size_t count = for_each_occupant(world_, frame_, request, progress_, try_all);
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto reaching = static_cast<double>(sums[i][0]);
    places[i].share = reaching / static_cast<double>(count);
    places[i].effort = reaching > 0 ? static_cast<double>(sums[i][1]) / fine / reaching : 1.0;
  }
}

std::shared_ptr<const ReachVolume> VolumeMaker::make(std::size_t index, const Coarse& coarse) {
  if (made_[index]) return made_[index];
  const VolumeRequest& request = requests_[index];
  report(progress_, "Finding the volume " + request.name);
  const Trees trees = [&](const VaTree& tree) {
    coarse(std::make_shared<const ReachVolume>(ReachVolume{request, tree}));
  };
  BuiltTree grown;
  if (request.depth > 0 && request.combination)
    grown = combine(request);
  else if (request.depth > 0)
    grown = request.cohort ? build_for_cohort(request, coarse ? trees : Trees{})
                           : build_for_member(request, coarse ? trees : Trees{});
  ReachVolume volume{request, std::move(grown.tree), grown.solves, grown.commonest};
  if (!request.painted.empty() && !is_cancelled(progress_)) {
    if (coarse && request.depth > 0) trees(volume.tree);
    const Vec3 viewer = stance_of(world_, frame_, request.member).pose[Joint::vc7].translation;
    volume.map =
        blank_map(world_, frame_, request.member, request.painted, region_of(request), request.spacing, viewer);
    score(request, volume.map.places);
  }
  return made_[index] = std::make_shared<const ReachVolume>(std::move(volume));
}

Volumes VolumeMaker::make_all() {
  for (std::size_t i = 0; i < requests_.size(); ++i) make(i);
  return made_;
}

}  // namespace crewfit
