#include "behaviors/play/playing.h"

#include "behaviors/play/transition.h"
#include "kinematics/capture/depenetration.h"
#include "kinematics/capture/pose_transfer.h"
#include "kinematics/capture/retarget.h"
#include "kinematics/motion/timing.h"

namespace crewfit {
namespace {

/// Metres of error to expect between a capture and the workplace. Shallower penetration is ignored.
constexpr double capture_tolerance = 0.015;

Transform frame_of(const Spot& spot) { return {about_z(spot.heading), spot.position}; }

Spot spot_of(const Transform& frame) { return {frame.translation, yaw_of(frame.rotation)}; }

Spot under_pelvis(const Posture& posture, double ground) {
  const Vec3& hips = posture.world_from_root.translation;
  return spot_of({heading_of(posture), {hips.x(), hips.y(), ground}});
}

Transform placement_of(const MultiAgentPlanner& planner, std::size_t member, const Task& task, const TakeEnd& start) {
  const Playback& playback = task.playback;
  const AgentState& agent = planner.agent(member);
  const double ground = agent.seat ? planner.world().layout->scene.floor.value_or(0.0) : agent.spot.position.z();
  const Spot own = playback.blends ? start.spot : under_pelvis(start.posture, start.spot.position.z());
  Spot wanted = playback.blends ? agent.spot : under_pelvis(agent.rest.posture, ground);
  if (playback.cut.keep == RetargetMode::places) wanted = {own.position + Vec3(0, 0, ground), own.heading};
  return frame_of({playback.position.value_or(wanted.position), task.heading.value_or(wanted.heading)}) *
         inverse(frame_of(own));
}

TakeEnd moved_by(const Transform& place, TakeEnd end) {
  end.posture.world_from_root = place * end.posture.world_from_root;
  return {end.posture, place.rotation * end.velocity, spot_of(place * frame_of(end.spot))};
}

/// The clips' deepest penetration of the scene, if it exceeds the tolerance. Each capsule may be as deep in a seat as
/// it is when `seated` there at rest.
Failure worst_penetration(const Body& body, const Obstacles& scene, const Posture* seated, std::span<const Clip> clips,
                          PlaybackResult& played) {
  std::vector<double> resting(body.capsules.all.size());
  const Pose at_rest = pose_of(body.skeleton, seated ? *seated : Posture{});
  for (std::size_t i = 0; seated != nullptr && i < resting.size(); ++i)
    resting[i] = scene.deepest(body.capsules.all[i].placed(at_rest)).depth;
  Failure worst;
  double began = 0.0;
  for (const Clip& clip : clips) {
    for (long frame = 0; frame <= std::lround(2 * frame_rate * clip.seconds) && !scene.trees.empty(); ++frame) {
      const double time = static_cast<double>(frame) / (2 * frame_rate);
      const Pose pose = pose_of(body.skeleton, sample(clip.path, clip.share_at(time)));
      for (std::size_t i = 0; i < resting.size(); ++i) {
        const BodyCapsule& own = body.capsules.all[i];
        Penetration found = scene.deepest(own.placed(pose));
        found.depth -= resting[i];
        const bool is_through = found.passes_through && resting[i] == 0;
        if (found.depth <= played.depth || (!is_through && found.depth <= capture_tolerance + own.soft)) continue;
        worst = {FailureCause::blocked, found.part, own.bone};
        played.depth = found.depth;
        played.deepest_at = began + time;
      }
    }
    began += clip.seconds;
  }
  return worst;
}

bool stays_in_seat(const AgentState& agent, const Take& take, const Transform& place) {
  const Vec3& hips = agent.rest.posture.world_from_root.translation;
  return agent.seat && std::ranges::all_of(take.postures, [&](const Posture& posture) {
           const Vec3 way = place * posture.world_from_root.translation - hips;
           const Vec3 thigh = posture.world_from_root.rotation * (posture.limbs[LimbId::left_foot].root * bone_axis());
           return way.head<2>().norm() < 0.15 && thigh.z() > -0.85;
         });
}

/// The capture was made in another seat, so keep the hips and legs as they are in this one, and play only the rest.
void play_from_the_waist(const Body& body, const Posture& seated, const Transform& place, Take& take) {
  for (Posture& posture : take.postures) {
    Pose pose;
    place_trunk(body.skeleton, posture, pose);
    const Quat chest = pose[Joint::vt1].rotation;
    copy_channels(seated, both_legs, posture);
    posture.world_from_root = inverse(place) * seated.world_from_root;
    turn_chest_to(body.skeleton, chest, posture, pose);
  }
  std::erase_if(take.alterations, [](const Alteration& one) {
    return one.part.ends_with("foot") || one.part.ends_with("leg") || one.reason == Alteration::Reason::own_body;
  });
  take.footprints = {};
  depenetrate_arms(body, take);
}

/// Whether the captured person ever stands on something that the scene does not have.
bool lacks_support(const Body& body, const Obstacles& scene, const Take& take, const Transform& place) {
  const auto is_borne = [&](const Vec3& point, double radius) {
    return scene.deepest({{place * point, place * point}, radius}).depth > 0;
  };
  std::vector<int> borne(take.postures.size());
  std::vector<int> planted(take.postures.size());
  for (const std::vector<Footprint>& prints : take.footprints)
    for (const Footprint& print : prints) {
      const bool has_ground =
          is_borne(print.flat * body.effector(Grip::foot, Side::left), 0.08) || is_borne(print.flat.translation, 0.14);
      for (std::size_t i = print.first; i <= print.last; ++i) {
        ++planted[i];
        borne[i] += has_ground ? 1 : 0;
      }
    }
  for (std::size_t i = 0; i < borne.size(); ++i)
    if (planted[i] == 2 && borne[i] == 0 && !is_borne(take.postures[i].world_from_root.translation, 0.2)) return true;
  return false;
}

std::vector<PlayedLoad> loads_played(const Playback& playback, const PlaybackResult& played) {
  constexpr double slack = 0.05;
  const Range& part = played.in_file;
  std::vector<PlayedLoad> loads;
  for (std::size_t loop = 0; loop < playback.cut.loops; ++loop)
    for (const MarkedLoad& load : playback.loads) {
      const double shift = played.start + static_cast<double>(loop) * part.width() - part.low;
      if (load.to > part.low && load.from < part.high)
        loads.push_back({{part.clamp(load.from) + shift, part.clamp(load.to) + shift, load.kilograms, load.hands},
                         part.contains(load.from, slack) && part.contains(load.to, slack)});
    }
  return loads;
}

Clip transition_from(const Body& body, const TakeEnd& end) {
  Clip clip = transition_to(body, end);
  clip.path = reversed(std::move(clip.path));
  return clip;
}

Failure crew_in_the_way(MultiAgentPlanner& planner, std::size_t member, std::span<const Clip> clips) {
  for (const Clip& clip : clips)
    if (const std::optional<PartId> met = planner.first_collision(member, clip))
      return PlanFailure{FailureCause::blocked, *met};
  return std::nullopt;
}

Box bounds_of_hips(std::span<const Clip> clips) {
  Box bounds;
  for (const Clip& clip : clips)
    for (const PathKey& key : clip.path) bounds.extend(key.posture.world_from_root.translation);
  return bounds;
}

Failure worst_shortfall(const Take& take) {
  Failure worst;
  for (const Alteration& one : take.alterations)
    if (one.reason == Alteration::Reason::out_of_reach &&
        one.amount > (worst ? worst->shortfall : 2 * capture_tolerance))
      worst = {.cause = FailureCause::too_far, .shortfall = one.amount};
  return worst;
}

}  // namespace

Failure act_play(MultiAgentPlanner& planner, std::size_t member, const Task& task, bool is_last, double now,
                 PlaybackResult& played) {
  const Playback& playback = task.playback;
  if (planner.agent(member).laden) return PlanFailure{FailureCause::hand_busy};
  const Body& body = planner.body(member);
  Cut cut = playback.cut;
  cut.from = std::max(cut.from, static_cast<double>(playback.performance->first_real_frame()) *
                                    playback.performance->bvh().frame_seconds);
  Take take = retarget(*playback.performance, body, cut);
  Transform place = placement_of(planner, member, task, start_of(body, take));
  const bool is_seated = !playback.blends && stays_in_seat(planner.agent(member), take, place);
  std::optional<CapturedSitting> sitting;
  if (!is_seated) sitting.emplace(planner, member, task, take, place).fit_to_seat(take);
  const TakeEnd start = moved_by(place, start_of(body, take));
  const TakeEnd end = moved_by(place, end_of(body, take));
  if (is_seated && cut.keep == RetargetMode::posture)
    play_from_the_waist(body, planner.agent(member).rest.posture, place, take);

  std::vector<Clip> clips =
      sitting ? sitting->clips_of(take) : std::vector{clip_of(take, 0, take.postures.size() - 1, place)};
  if (is_seated) clips.back().seat = planner.agent(member).rest.seat;
  if (playback.blends) clips.insert(clips.begin(), transition_to(body, start));
  const double lead = playback.blends ? clips.front().seconds : 0.0;
  if (!is_last && !is_seated) clips.push_back(transition_from(body, end));
  if (const Failure met = crew_in_the_way(planner, member, clips)) return met;
  if (playback.blends)
    if (const Failure failure = act_walk(planner, member, start.spot.position, start.spot.heading, now)) return failure;

  AgentState& agent = planner.agent(member);
  Obstacles scene = (is_seated ? planner.environment_with_seat(member, agent.rest, agent.seat, false)
                               : planner.environment_in(member, grown(bounds_of_hips(clips), 1.6), false))
                        .scene;
  const bool is_unsupported =
      !is_seated && (scene.floor || !scene.trees.empty()) && lacks_support(body, scene, take, place);
  scene.floor.reset();
  played = {.alterations = take.alterations,
            .in_file = {cut.from, cut.from + take.seconds() / static_cast<double>(cut.loops)},
            .seat = is_seated ? agent.seat : sitting->seat()};
  Failure met =
      worst_penetration(body, scene, is_seated ? &agent.rest.posture : sitting->seated_posture(), clips, played);
  if (!met) met = is_unsupported ? PlanFailure{FailureCause::no_support} : worst_shortfall(take);
  const double began = planner.perform(member, std::move(clips), std::max(now, planner.track(member).end()));
  played.start = began + lead;
  played.deepest_at += began;
  played.loads = loads_played(playback, played);
  agent.held = {};
  if (!is_seated) stand_on(planner, member, end.spot);
  return met;
}

}  // namespace crewfit
