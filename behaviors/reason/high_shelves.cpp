#include "behaviors/reason/high_shelves.h"

#include "behaviors/walk/walkable_space.h"
#include "core/optimise/bisection.h"

namespace crewfit {
namespace {

/// Metres that a load and the arms keep from a shelf while the person steps up to it.
constexpr double walking_margin = 0.05;

/// How far a load must be drawn back from its place to pass the front of the shelf.
double way_past_edge(const ReasoningJob& job, const Transform& place, const Vec3& ahead) {
  const PortableObject& portable = *job.object().portable;
  const Box bounds = place * portable.solid.bounds;
  const Obstacles around =
      job.sequencer.planner().environment_in(job.sequencer.member(), grown(bounds, 1.0), false).scene;
  const auto meets_it = [&](double back) {
    const Transform level = translation(-back * ahead - Vec3(0, 0, bounds.sizes().z() / 2)) * place;
    return std::ranges::any_of(portable.bounding_capsules,
                               [&](const Capsule& own) { return around.deepest(level * own).depth > 0; });
  };
  return first_stop(0.0, 1.0, 0.1, 0.01, meets_it).value_or(std::pair(0.0, 0.0)).second + 0.02;
}

/// Where a load is raised or lowered: `step` behind `spot`, or facing along an aisle that is too narrow for that.
Spot spot_short_of(const MotionSequencer& sequencer, const Spot& spot, double step) {
  const PlanningScene around = sequencer.planner().environment_in(sequencer.member(), grown(Box(spot.position), 2.5));
  const WalkableSpace walkable(sequencer.body(), around, spot.position);
  const Quat facing = about_z(spot.heading);
  const Vec3 back = spot.position - facing * Vec3(step, 0, 0);
  if (!walkable.standing_collision({back.head<2>(), spot.heading}, 0.035)) return {back, spot.heading};
  const double along = (facing.conjugate() * (spot.position - sequencer.agent().spot.position)).y();
  return {spot.position - facing * Vec3(0.06, 0, 0), spot.heading + std::copysign(pi / 2, along)};
}

/// From a load's place on a shelf to where it is held while the person steps up or back.
Vec3 offset_for_stepping(const PortableObject& portable, const Transform& place, const Vec3& ahead) {
  return Vec3(0, 0, clearance_for(portable, place)) - walking_margin * ahead;
}

}  // namespace

double clearance_for(const PortableObject& portable, const Transform& place) {
  double lowest = any_depth;
  for (const Capsule& own : portable.bounding_capsules) lowest = std::min(lowest, bounds_of(place * own).min().z());
  return (place * portable.solid.bounds).min().z() - lowest + walking_margin;
}

bool is_high_shelf(const ReasoningJob& job, const Transform& place) {
  const PortableObject& portable = *job.object().portable;
  const Pose pose = pose_of(job.sequencer.body().skeleton, job.sequencer.agent().rest.posture);
  return (place * portable.solid.bounds).min().z() + clearance_for(portable, place) >=
         pose[Joint::l_shoulder].translation.z() - 0.1;
}

Failure raise_short_of(ReasoningJob& job, const GraspOption& option, const Spot& spot) {
  const Vec3 ahead = about_z(spot.heading) * Vec3::UnitX();
  const Spot from = spot_short_of(job.sequencer, spot, way_past_edge(job, option.place, ahead) - walking_margin);
  if (const Failure failure = job.sequencer.walk_to(from.position, from.heading)) return failure;
  const Transform from_spot =
      Transform{about_z(from.heading), from.position} * inverse(Transform{about_z(spot.heading), spot.position});
  const Vec3 clear = offset_for_stepping(*job.object().portable, option.place, ahead);
  return job.sequencer.bring_to(*option.touches.front()->load, from_spot * translation(clear) * option.place);
}

Failure take_down(ReasoningJob& job) {
  MotionSequencer& sequencer = job.sequencer;
  Load load = *load_of(sequencer.agent(), job.task.object);
  if (!load.is_two_handed() || load.is_taken_down || sequencer.agent().seat || !job.task.settings.may_walk ||
      !is_high_shelf(job, load.rested))
    return std::nullopt;
  const Spot here = sequencer.agent().spot;
  const Vec3 ahead = about_z(here.heading) * Vec3::UnitX();
  const Vec3 clear = offset_for_stepping(*job.object().portable, load.rested, ahead);
  // With a deep load at shoulder height, the upper arms may need more room over the edge than the load does.
  Failure blocked;
  for (const double more : {0.0, 0.05, 0.1}) {
    blocked = sequencer.bring_to(load, translation(clear + Vec3(0, 0, more)) * load.rested);
    if (!blocked) break;
  }
  if (blocked) return blocked;
  const Spot back = spot_short_of(sequencer, here, way_past_edge(job, load.rested, ahead));
  if (const Failure failure = sequencer.walk_to(back.position, back.heading)) return failure;
  load.is_taken_down = true;
  take_load(sequencer.planner(), sequencer.member(), load);
  sequencer.agent().carried_as.reset();
  return sequencer.bring();
}

}  // namespace crewfit
