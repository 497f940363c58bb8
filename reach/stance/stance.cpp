#include "reach/stance/stance.h"

#include "reach/stance/seated_posture.h"
#include "reach/stance/stated_angles.h"

namespace crewfit {
namespace {

/// A sole that has sunk into the ground also counts as supported.
bool has_ground_under(const Vec3& sole, const Obstacles& scene) {
  // The tolerance for an uneven deck.
  const Vec3 step(0, 0, 0.02);
  return (scene.floor && sole.z() - step.z() < *scene.floor) || scene.cast({sole + 5 * step, sole - step});
}

Figure figure_in(const Member& who, GroundStance stance) {
  return ground_figure(ground_posture(*who.body, stance, who.position, who.heading), stance);
}

/// The most comfortable stance that has room, or else the least cramped.
Figure roomiest_figure(const Member& who, const Obstacles& scene) {
  std::pair<double, Figure> best{any_depth, {}};
  for (const GroundStance stance : ground_stances) {
    Figure figure = figure_in(who, stance);
    const auto met = obstacle_in(*who.body, pose_of(who.body->skeleton, figure.posture), scene, who.position.z());
    if (!met) return figure;
    if (met->shortfall < best.first) best = {met->shortfall, std::move(figure)};
  }
  return best.second;
}

}  // namespace

ActiveDofs Stance::dofs() const {
  const bool seated = figure.seat.has_value();
  const bool unstrapped = harness == Harness::none;
  const bool is_lying = figure.ground_stance >= GroundStance::prone;
  const bool is_down = figure.ground_stance >= GroundStance::kneel;
  return {.shoulders = may_stretch,
          .spine = harness != Harness::locked && !is_lying,
          .pelvis_tilt = unstrapped && !is_lying,
          .legs = unstrapped && !seated && !is_down,
          .seated = seated,
          .limbs = is_down ? both_arms : static_cast<Channels>(both_arms | both_legs),
          .slump = figure.slump,
          .highest_rise = figure.ground_stance == GroundStance::squat ? 0.1 : 1.0};
}

std::vector<Goal> Stance::held_goals() const {
  std::vector<Goal> goals(figure.holds.size());
  std::ranges::transform(figure.holds, goals.begin(), &LimbHold::goal);
  return goals;
}

void Stance::adopt_posture(const Posture& posture) {
  figure.posture = posture;
  pose = pose_of(body->skeleton, posture);
  surroundings.accept_overlaps(*body, pose);
  for (const LimbHold& hold : figure.holds)
    if (!is_arm(hold.limb)) surroundings.accept_pressing(*body, pose, hold.limb);
}

std::optional<SupportPolygon> Stance::support(LimbId reaching) const {
  if (harness != Harness::none || figure.ground_stance >= GroundStance::prone) return std::nullopt;
  std::vector<Vec2> points;
  if (figure.ground_stance == GroundStance::kneel) points = ground_contacts(*body, pose);
  for (const Side side : both_sides) {
    if (figure.foot_supported[side] && reaching != leg_on(side))
      std::ranges::copy(bearing_corners(*body, pose, side, surroundings.hard()), std::back_inserter(points));
    if (!figure.seat) continue;
    // The backrest supports whatever leans behind the pan, so extend the polygon backwards.
    const Vec3 left = pose[Joint::humanoid_root].rotation * Vec3::UnitY();
    const Vec3 aside = left * (sign_of(side) * 0.42 * body->build.seated_breadth);
    points.emplace_back((figure.seat->front_edge + aside).head<2>());
    points.emplace_back((figure.seat->corner + aside - left.cross(Vec3::UnitZ())).head<2>());
  }
  if (points.empty()) return std::nullopt;
  for (const LimbHold& hold : figure.holds) {
    if (!hold.bears) continue;
    const Vec2 hand = hold.point.head<2>();
    for (const Vec2& corner : std::vector(points)) points.emplace_back(corner + (hand - corner) * most_on_a_hand);
  }
  return SupportPolygon(points);
}

ReachStart Stance::start_for(LimbId reaching) const {
  // Moving the trunk does not extend a seated leg's reach.
  if (figure.seat && !is_arm(reaching)) return {figure.posture, std::nullopt, limbs_alone()};
  return {figure.posture, support(reaching), dofs()};
}

std::vector<Vec2> bearing_corners(const Body& body, const Pose& pose, Side side, const Obstacles& scene) {
  constexpr int steps = 20;
  const std::array<Vec2, 4> print = footprint(body, pose, side);
  const double height = (pose[end_joint(leg_on(side))] * body.effector(Grip::foot, side)).z();
  const auto bears = [&](const Vec2& point) { return has_ground_under({point.x(), point.y(), height}, scene); };
  if (std::ranges::all_of(print, bears)) return {print.begin(), print.end()};
  std::vector<Vec2> corners;
  for (const double across : {0.0, 0.5, 1.0}) {
    const Vec2 heel = print[0] + (print[1] - print[0]) * across;
    const Vec2 ball = print[2] + (print[3] - print[2]) * across;
    std::vector<Vec2> line;
    for (int step = 0; step <= steps; ++step)
      if (const Vec2 point = heel + (ball - heel) * step / steps; bears(point)) line.push_back(point);
    if (!line.empty()) corners.insert(corners.end(), {line.front(), line.back()});
  }
  // Keep the whole footprint if nothing bears: `evaluate_fit` reports the lack of ground.
  return corners.empty() ? std::vector<Vec2>(print.begin(), print.end()) : corners;
}

bool has_footing(const Body& body, const Figure& figure, const Obstacles& scene) {
  const Pose pose = pose_of(body.skeleton, figure.posture);
  if (figure.ground_stance >= GroundStance::kneel)
    return std::ranges::all_of(ground_contacts(body, pose), [&, ground = lowest_point(body, pose)](const Vec2& point) {
      return has_ground_under({point.x(), point.y(), ground}, scene);
    });
  return std::ranges::all_of(both_sides, [&](Side side) {
    const Transform& ankle = pose[end_joint(leg_on(side))];
    const Vec3 ball = body.effector(Grip::foot, side);
    return has_ground_under(ankle * ball, scene) ||
           has_ground_under(ankle * Vec3(-0.6 * body.build.heel_back, 0, ball.z()), scene);
  });
}

Figure resting_figure(const World& world, const Frame& frame, std::size_t member, SittingPosture sitting,
                      std::optional<GroundStance> ground_stance) {
  const Member& who = world.crew[member];
  if (!who.seat && !ground_stance && who.posture != StatedPosture{}) {
    const Posture stated = with_stated_angles(*who.body, figure_in(who, GroundStance::stand), who.harness, who.posture);
    return ground_figure(stated, stance_shown_by(*who.body, stated));
  }
  if (const GroundStance stance = ground_stance.value_or(who.stance); !who.seat)
    return stance == GroundStance::any ? roomiest_figure(who, scene_around(world, frame, member).hard())
                                       : figure_in(who, stance);
  Figure figure = seated_figure(*who.body, world.layout->seats[*who.seat], frame.figures[member].seat_position,
                                scene_around(world, frame, member), sitting);
  figure.adjustments = frame.figures[member].adjustments;
  return figure;
}

Stance stance_among(const Member& who, const Figure& figure, Surroundings surroundings) {
  Stance stance{who.body.get(), figure, {}, who.harness, std::move(surroundings)};
  stance.adopt_posture(figure.posture);
  return stance;
}

Stance stance_of(const World& world, const Frame& frame, std::size_t member) {
  return stance_among(world.crew[member], frame.figures[member], everything_around(world, frame, member));
}

Stance stance_alone(const World& world, const Frame& frame, std::size_t member) {
  return stance_among(world.crew[member], frame.figures[member], scene_around(world, frame, member));
}

}  // namespace crewfit
