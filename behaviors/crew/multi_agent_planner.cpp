#include "behaviors/crew/multi_agent_planner.h"

#include "kinematics/motion/timing.h"
#include "reach/stance/seated_posture.h"

namespace crewfit {
namespace {

/// An upper bound on anyone's reach from their pelvis, in metres.
constexpr double arms_length = 1.7;

Box bounds_of(const Body& body, const Posture& posture) {
  const double flesh = body.is_laden(Side::left) || body.is_laden(Side::right) ? 0.5 : 0.22;
  const Pose pose = pose_of(body.skeleton, posture);
  Box bounds = grown(Box(pose[Joint::skullbase].translation), flesh);
  for (const LimbId limb : all_limbs)
    for (const Joint joint : {root_joint(limb), hinge_joint(limb), end_joint(limb)})
      bounds.extend(grown(Box(pose[joint].translation), flesh));
  return bounds;
}

bool is_of_a_mover(const Layout& layout, std::size_t assembly) {
  return !layout.movers.empty() && layout.mover_of_assembly[assembly];
}

Box swept_by(const Body& body, const Clip& clip) {
  Box swept = bounds_of(body, clip.path.back().posture);
  for (std::size_t i = 0; i < clip.path.size(); i += 4) swept.extend(bounds_of(body, clip.path[i].posture));
  return swept;
}

bool are_near(const Body& first, const Posture& one, const Body& second, const Posture& other, double personal_space) {
  const Box shared = bounds_of(first, one).intersection(bounds_of(second, other));
  if (shared.isEmpty()) return false;
  const auto capsules_in_it = [&](const Body& body, const Posture& posture) {
    const Pose pose = pose_of(body.skeleton, posture);
    CapsuleSet set;
    for (const BodyCapsule& own : body.capsules.all)
      if (const Capsule capsule = own.placed(pose); shared.exteriorDistance(capsule.axis.at(0.5)) < 0.25)
        set.add(capsule, no_part);
    return set;
  };
  const CapsuleSet mine = capsules_in_it(first, one);
  const CapsuleSet theirs = capsules_in_it(second, other);
  CapsuleSet touching;
  for (const CapsuleSet::Entry& entry : mine.entries()) {
    touching.add_touching(theirs, {entry.capsule.axis, entry.capsule.radius + personal_space});
    if (!touching.entries().empty()) return true;
  }
  return false;
}

}  // namespace

MultiAgentPlanner::MultiAgentPlanner(const World& world, const Frame& resting, const Frame& shown, Timeline& timeline)
    : world_(world),
      resting_(resting),
      timeline_(timeline),
      first_sitters_(world.layout->seats.size()),
      assemblies_of_seat_(world.layout->seats.size()) {
  const Layout& layout = *world.layout;
  for (std::size_t i = 0; i < world.crew.size(); ++i) {
    const Member& member = world.crew[i];
    timeline.rows.push_back({Track(shown.figures[i]), std::vector<TaskOutcome>(member.tasks.size())});
    agents_.push_back({resting.figures[i], {member.position, member.heading}, member.seat});
    if (member.seat && !first_sitters_[*member.seat]) first_sitters_[*member.seat] = i;
    update_rest_capsules(i);
  }
  for (std::size_t i = 0; i < layout.scene.assemblies.size(); ++i) {
    Box bounds = layout.scene.assemblies[i]->bounds();
    bounds_.extend(bounds);
    for (const std::size_t index : bounds.isEmpty() ? std::vector<std::size_t>{} : layout.seats_of_assembly[i]) {
      bounds = grown(bounds, layout.seats[index].seat.furthest_shift());
      if (!is_of_a_mover(layout, i)) assemblies_of_seat_[index].push_back(i);
    }
    if (const std::optional<std::size_t> adjuster = layout.adjuster_of(i))
      bounds = grown(bounds, layout.adjusters[*adjuster].range.width());
    assembly_bounds_.push_back(bounds);
  }
}

Vec2 MultiAgentPlanner::position_of(std::size_t member, std::size_t seat) const {
  const std::optional<std::size_t> sitter = world_.crew[member].seat == seat ? member : first_sitters_[seat];
  return sitter ? resting_.figures[*sitter].seat_position : Vec2::Zero();
}

Vec3 MultiAgentPlanner::seat_shift(std::size_t member, std::size_t seat, bool is_rolled_back) const {
  const PlacedSeat& placed = world_.layout->seats[seat];
  return placed.shift(position_of(member, seat) - Vec2(is_rolled_back ? placed.seat.rolls_back : 0.0, 0));
}

bool MultiAgentPlanner::is_taken(std::size_t member, std::size_t seat) const {
  for (std::size_t other = 0; other < agents_.size(); ++other)
    if (agents_[other].seat == seat && (other == member || !world_.are_alternatives(member, other))) return true;
  return false;
}

Vec3 MultiAgentPlanner::shift_of(std::size_t member, const Control& target) const {
  const std::optional<std::size_t>& seat = target.moves_with_seat;
  return seat ? seat_shift(member, *seat, !is_taken(member, *seat))
              : adjuster_shift(world_, resting_, target.adjuster, member);
}

Transform MultiAgentPlanner::place_of(std::size_t member, const Control& target, const SceneState& scene_state) const {
  const Transform shift = translation(shift_of(member, target));
  return target.mover ? shift * scene_state.places(*world_.layout)[*target.mover] : shift;
}

std::vector<Obstacles::PlacedTree> MultiAgentPlanner::trees_of(std::size_t member, std::span<const std::size_t> movers,
                                                               const SceneState& scene_state) const {
  const Layout& layout = *world_.layout;
  const std::vector<Transform> places = scene_state.places(layout);
  std::vector<Obstacles::PlacedTree> trees;
  for (std::size_t i = 0; i < places.size(); ++i) {
    std::optional<std::size_t> at = i;
    while (at && std::ranges::count(movers, *at) == 0) at = scene_state.movers[*at].carrier;
    for (const std::size_t assembly : at ? layout.movers[i].assemblies : std::vector<std::size_t>{}) {
      const std::vector<std::size_t>& seats = layout.seats_of_assembly[assembly];
      const Vec3 shift = seats.size() == 1 ? seat_shift(member, seats[0], !is_taken(member, seats[0]))
                                           : assembly_shift(world_, resting_, assembly, member);
      trees.push_back({layout.scene.assemblies[assembly].get(), translation(shift) * places[i]});
    }
  }
  return trees;
}

Obstacles MultiAgentPlanner::obstacles_in(std::size_t member, const Box& region,
                                          std::optional<std::size_t> but_seat) const {
  const Layout& layout = *world_.layout;
  Obstacles found{.floor = layout.scene.floor};
  const SceneState now = layout.movers.empty() ? SceneState{} : scene_state(member);
  std::vector<std::size_t> loose;
  for (std::size_t mover = 0; mover < now.movers.size(); ++mover)
    if (!now.movers[mover].carrier && (now.movers[mover].holder != member || !agents_[member].laden))
      loose.push_back(mover);
  for (const Obstacles::PlacedTree& placed : trees_of(member, loose, now))
    if (placed.bounds.intersects(region)) found.trees.push_back(placed);
  for (std::size_t i = 0; i < layout.scene.assemblies.size(); ++i) {
    const std::vector<std::size_t>& seats = layout.seats_of_assembly[i];
    if (is_of_a_mover(layout, i) || !assembly_bounds_[i].intersects(region) || std::ranges::count(seats, but_seat) > 0)
      continue;
    const TriangleTree* const tree = layout.scene.assemblies[i].get();
    found.trees.push_back({tree, translation(seats.size() == 1 ? seat_shift(member, seats[0], true)
                                                               : assembly_shift(world_, resting_, i, member))});
    if (seats.size() == 1 && layout.seats[seats[0]].seat.rolls_back > 0 && is_taken(member, seats[0]))
      found.trees.push_back({tree, translation(seat_shift(member, seats[0], false))});
  }
  return found;
}

Obstacles MultiAgentPlanner::seat_at(std::size_t seat, const Vec2& position) const {
  const Layout& layout = *world_.layout;
  Obstacles found;
  for (const std::size_t i : assemblies_of_seat_[seat])
    found.trees.push_back(
        {layout.scene.assemblies[i].get(),
         translation(layout.seats_of_assembly[i].size() == 1 ? layout.seats[seat].shift(position) : Vec3::Zero())});
  return found;
}

std::vector<Obstacles::PlacedCapsule> MultiAgentPlanner::people_in(std::size_t member, const Box& region) const {
  std::vector<Obstacles::PlacedCapsule> people;
  for (std::size_t other = 0; other < agents_.size(); ++other)
    if (agents_[other].bounds.intersects(region) && !world_.are_alternatives(member, other))
      people.insert(people.end(), agents_[other].capsules.begin(), agents_[other].capsules.end());
  return people;
}

PlanningScene MultiAgentPlanner::environment_in(std::size_t member, const Box& region, bool with_people) const {
  PlanningScene environment{obstacles_in(member, region, std::nullopt)};
  if (with_people) environment.people = people_in(member, region);
  return environment;
}

PlanningScene MultiAgentPlanner::environment_without_seat(std::size_t member, const Figure& figure,
                                                          std::optional<std::size_t> seat, bool with_people) const {
  const Box region = grown(Box(figure.posture.world_from_root.translation), arms_length);
  PlanningScene environment{obstacles_in(member, region, seat)};
  if (with_people) environment.people = people_in(member, region);
  return environment;
}

PlanningScene MultiAgentPlanner::seat_environment(std::size_t member, const Figure& figure, std::size_t seat) const {
  PlanningScene environment{seat_at(seat, figure.seat_position)};
  const Pose pose = pose_of(body(member).skeleton, figure.posture);
  for (const BodyCapsule& bearing : body(member).capsules.all) {
    // Cushions are found by rays under the pelvis and behind the back, which miss an armrest that a broad hip brushes.
    if (!bears_on_seat(bearing.bone)) continue;
    const Vec3 inside = bearing.placed(pose).axis.at(0.5);
    for (const Vec3& towards : {figure.seat->pan_normal, figure.seat->back_normal})
      if (const auto hit = environment.scene.cast({inside, inside - towards * (bearing.local.radius + 0.05)});
          hit && std::ranges::count(environment.cushions, hit->part) == 0)
        environment.cushions.push_back(hit->part);
  }
  for (const BodyCapsule& bearing : body(member).capsules.all)
    for (const auto& [part, depth] : bears_on_seat(bearing.bone) ? environment.scene.overlaps(bearing.placed(pose))
                                                                 : std::vector<AllowedCollision>{})
      if (std::ranges::count(environment.cushions, part) > 0)
        environment.extra_cushion_depth =
            std::max(environment.extra_cushion_depth, std::min(0.04, depth + 0.016 - cushion_give - bearing.soft));
  const Scene& scene = world_.layout->scene;
  const double pan = std::min(figure.seat->corner.z(), figure.seat->front_edge.z()) - figure.seat_position.y();
  for (const auto& [part, depth] : environment.scene.overlaps({{figure.seat->corner, figure.seat->front_edge}, 0.2}))
    if (scene.part(part).bounds.max().z() < pan) environment.underneath.push_back(part);
  return environment;
}

PlanningScene MultiAgentPlanner::environment_with_seat(std::size_t member, const Figure& figure,
                                                       std::optional<std::size_t> seat, bool with_people) const {
  PlanningScene environment = environment_without_seat(member, figure, seat, with_people);
  if (!seat) return environment;
  PlanningScene own = seat_environment(member, figure, *seat);
  environment.scene.trees.insert(environment.scene.trees.end(), own.scene.trees.begin(), own.scene.trees.end());
  environment.cushions = std::move(own.cushions);
  environment.extra_cushion_depth = own.extra_cushion_depth;
  environment.underneath = std::move(own.underneath);
  for (const auto& [part, depth] : own.scene.overlaps({{figure.seat->corner, figure.seat->front_edge}, 0.8}))
    environment.own_seat.push_back(part);
  return environment;
}

Stance MultiAgentPlanner::stance(std::size_t member) const {
  return stance_in(member, agents_[member].rest, agents_[member].seat);
}

Stance MultiAgentPlanner::stance_at(std::size_t member, const Spot& spot) const {
  const AgentState& who = agents_[member];
  Figure rest{standing_posture(body(member), spot.position, spot.heading)};
  copy_channels(who.rest.posture, who.laden_arms(), rest.posture);
  return stance_in(member, rest, std::nullopt);
}

Stance MultiAgentPlanner::stance_in(std::size_t member, const Figure& rest, std::optional<std::size_t> seat) const {
  PlanningScene environment = environment_without_seat(member, rest, seat, true);
  environment.scene.capsules = std::move(environment.people);
  const bool is_strapped_in = seat || !world_.crew[member].seat;
  Stance stance{&body(member),
                rest,
                pose_of(body(member).skeleton, rest.posture),
                is_strapped_in ? world_.crew[member].harness : Harness::none,
                {std::move(environment.scene), seat ? seat_at(*seat, rest.seat_position) : Obstacles{}}};
  stance.adopt_posture(rest.posture);
  return stance;
}

Figure MultiAgentPlanner::seated(std::size_t member, std::size_t seat, bool is_rolled_back) const {
  const PlacedSeat& placed = world_.layout->seats[seat];
  const Vec2 position = position_of(member, seat) - Vec2(is_rolled_back ? placed.seat.rolls_back : 0.0, 0);
  const Box region = grown(Box(placed.world_from_seat * placed.seat.sit_point), arms_length);
  PlacedSeat here = placed;
  if (is_rolled_back) here.seat.console_point.reset();
  return seated_figure(bare_body(member), here, position, {obstacles_in(member, region, seat), seat_at(seat, position)},
                       world_.crew[member].sitting);
}

void MultiAgentPlanner::update_rest_capsules(std::size_t member) {
  const Posture posture = track(member).last();
  const Pose pose = pose_of(body(member).skeleton, posture);
  AgentState& who = agents_[member];
  who.capsules.clear();
  for (const BodyCapsule& own : body(member).capsules.all)
    who.capsules.push_back({own.placed(pose), part_for_member(member)});
  who.bounds = bounds_of(body(member), posture);
}

void MultiAgentPlanner::restore(const Checkpoint& checkpoint) {
  Track& own = timeline_.rows[checkpoint.member].track;
  while (own.clips().size() > checkpoint.clips) own.remove_last();
  agents_[checkpoint.member] = checkpoint.agent;
}

Box MultiAgentPlanner::moved_bounds_of(std::size_t member, const Clip& clip) const {
  Box moved_bounds;
  for (const Effect& effect : clip.effects) {
    if (std::holds_alternative<EnterState>(effect)) continue;
    const auto* const drive = std::get_if<Drive>(&effect);
    const auto* const hold = std::get_if<Attach>(&effect);
    std::size_t mover = 0;
    if (drive)
      mover = drive->mover;
    else
      mover = hold ? hold->mover : std::get<Detach>(effect).mover;
    SceneState then = scene_state(member);
    for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
      if (drive) then.move(*drive, share);
      for (const Obstacles::PlacedTree& placed : trees_of(member, std::array{mover}, then))
        moved_bounds.extend(placed.bounds);
    }
  }
  return moved_bounds;
}

void MultiAgentPlanner::add(std::size_t member, Clip clip) {
  agents_[member].moved_bounds.push_back(moved_bounds_of(member, clip));
  agents_[member].swept.push_back(swept_by(body(member), clip));
  timeline_.rows[member].track.add(std::move(clip));
}

bool MultiAgentPlanner::collides_with(std::size_t member, std::size_t other, Range when) const {
  for (double time = when.low; time <= when.high;) {
    const Posture mine = track(member).at(time).posture;
    const Posture theirs = track(other).at(time).posture;
    const double apart = (mine.world_from_root.translation - theirs.world_from_root.translation).norm();
    if (apart < 2 * arms_length && are_near(body(member), mine, body(other), theirs, 0.06)) return true;
    time += apart > 2.6 ? 0.3 : 1 / frame_rate;
  }
  return false;
}

bool MultiAgentPlanner::collides_with_anyone(std::size_t member, std::size_t first_clip) const {
  const double start = track(member).clips()[first_clip].start;
  Box mine;
  for (const Box& swept : std::span(agents_[member].swept).subspan(first_clip)) mine.extend(swept);
  Box moved;
  for (const Box& moved_bounds : std::span(agents_[member].moved_bounds).subspan(first_clip))
    moved.extend(moved_bounds);
  for (std::size_t other = 0; other < agents_.size(); ++other) {
    if (track(other).end() <= start || other == member) continue;
    for (std::size_t i = 0; i < agents_[other].swept.size(); ++i) {
      const Clip& clip = track(other).clips()[i];
      if (clip.end() <= start || world_.are_alternatives(member, other)) continue;
      // Each plan assumes objects are where the other person will leave them, so it must wait until they are.
      if (agents_[other].swept[i].intersects(moved) || agents_[other].moved_bounds[i].intersects(mine)) return true;
      if (!agents_[other].swept[i].intersects(mine)) continue;
      // The other person may stand still in the way until their clip begins.
      const double since = i > 0 ? std::min(clip.start, track(other).clips()[i - 1].end()) : 0.0;
      if (collides_with(member, other, {std::max(start, since), clip.end()})) return true;
    }
  }
  return false;
}

std::optional<PartId> MultiAgentPlanner::first_collision(std::size_t member, const Clip& clip) const {
  const Box swept = swept_by(body(member), clip);
  for (std::size_t other = 0; other < agents_.size(); ++other) {
    if (!agents_[other].bounds.intersects(swept) || world_.are_alternatives(member, other)) continue;
    const Posture theirs = track(other).last();
    for (const PathKey& key : clip.path)
      if (are_near(body(member), key.posture, body(other), theirs, PathCollisionChecker::usual_margin))
        return part_for_member(other);
  }
  return std::nullopt;
}

double MultiAgentPlanner::perform(std::size_t member, std::vector<Clip> clips, double earliest) {
  constexpr double hesitation = 0.3;
  if (clips.empty()) return earliest;
  const std::size_t first = track(member).clips().size();
  double time = earliest;
  for (Clip& clip : clips) {
    clip.start = time;
    time = clip.end();
    add(member, std::move(clip));
  }
  while (collides_with_anyone(member, first)) timeline_.rows[member].track.delay(first, hesitation);
  update_rest_capsules(member);
  return track(member).clips()[first].start;
}

bool MultiAgentPlanner::overlay(std::size_t member, Clip clip) {
  const bool is_only_a_look = clip.channels == only(Channel::head);
  add(member, std::move(clip));
  if (!is_only_a_look && collides_with_anyone(member, track(member).clips().size() - 1)) {
    timeline_.rows[member].track.remove_last();
    agents_[member].swept.pop_back();
    agents_[member].moved_bounds.pop_back();
    return false;
  }
  update_rest_capsules(member);
  return true;
}

}  // namespace crewfit
