#include "kinematics/capture/retarget.h"

#include <fmt/format.h>

#include "kinematics/capture/depenetration.h"
#include "kinematics/capture/end_effectors.h"
#include "kinematics/capture/pose_transfer.h"
#include "kinematics/motion/body_path.h"
#include "kinematics/motion/smoothing.h"

namespace crewfit {
namespace {

/// The Gaussian's standard deviation, in seconds. Its gain is one half at 9 Hz, and 97% at 2 Hz.
constexpr double smoothing_width = 0.02;

/// The frames of the file that a cut takes.
struct FrameSpan {
  FrameSpan(const Cut& cut, const Performance& performance) {
    const Bvh& bvh = performance.bvh();
    const auto frame_at = [&](double time) {
      return static_cast<std::size_t>(
          std::min(std::round(time / bvh.frame_seconds), static_cast<double>(bvh.frames.size() - 1)));
    };
    first = frame_at(cut.from);
    last = std::max(first, cut.to ? frame_at(*cut.to) : bvh.frames.size() - 1);
    first_real = std::clamp(performance.first_real_frame(), first, last);
  }

  std::size_t first;
  std::size_t first_real;
  std::size_t last;
};

Take transfer_clip(const Performance& performance, const Body& body, const FrameSpan& span, std::size_t loops) {
  constexpr std::array<std::string_view, 2> trunk_parts{"spine", "neck"};
  Take take{.frame_seconds = performance.bvh().frame_seconds};
  take.postures.reserve((span.last - span.first + 1) * loops);
  std::array<std::vector<double>, 10> shortfalls;
  const double scale = leg_length(body) / performance.leg_length();
  for (std::size_t frame = span.first_real; frame <= span.last; ++frame) {
    const IntermediatePose wanted = performance.at(frame);
    Posture& posture = take.postures.emplace_back(transfer_pose(body, wanted));
    posture.world_from_root.translation *= scale;
    Pose pose;
    place_trunk(body.skeleton, posture, pose);
    place_head(body.skeleton, posture, pose);
    for (const LimbId limb : all_limbs) {
      place_limb(body.skeleton, posture, limb, pose);
      const IntermediatePose::Limb& theirs = wanted.limbs[limb];
      shortfalls[index_of(limb)].push_back(std::max(pose[root_joint(limb)].rotation.angularDistance(theirs.upper),
                                                    std::abs(posture.limbs[limb].hinge - theirs.flexion)));
      shortfalls[4 + index_of(limb)].push_back(pose[end_joint(limb)].rotation.angularDistance(theirs.end.rotation));
    }
    // The legs keep the performer's angles for now, so that the feet go where theirs did.
    for (const Side side : both_sides) {
      const IntermediatePose::Limb& leg = wanted.limbs[leg_on(side)];
      posture.limbs[leg_on(side)] = {
          posture.world_from_root.rotation.conjugate() * leg.upper, leg.flexion,
          (leg.upper * hinge_rotation(leg_on(side), leg.flexion)).conjugate() * leg.end.rotation};
    }
    shortfalls[8].push_back(pose[Joint::vt1].rotation.angularDistance(wanted.chest));
    shortfalls[9].push_back(pose[Joint::skullbase].rotation.angularDistance(wanted.head));
  }
  for (std::size_t i = 0; i < shortfalls.size(); ++i) {
    const std::string_view of_limb = i < 4 ? whole_limb_names.items[i] : limb_names[i % 4];
    take.note(Alteration::Reason::joint_limit, i < 8 ? of_limb : trunk_parts[i - 8], shortfalls[i], radians(5));
  }
  return take;
}

/// Lost frames are often filled with zeros, so the root leaps. Interpolates over short gaps, and reports every leap.
void fill_dropouts(Take& take) {
  std::vector<Posture>& postures = take.postures;
  const auto way = [&](std::size_t from, std::size_t to) {
    return (postures[to].world_from_root.translation - postures[from].world_from_root.translation).norm();
  };
  const auto is_a_leap = [&](std::size_t from, std::size_t to) {
    return way(from, to) > 0.1 + 8 * take.frame_seconds * static_cast<double>(to - from);
  };
  std::vector<double> leaps(postures.size());
  for (std::size_t i = 1; i < postures.size(); ++i) {
    if (!is_a_leap(i - 1, i)) continue;
    leaps[i] = way(i - 1, i);
    const std::size_t last = std::min(postures.size() - 1, i + static_cast<std::size_t>(take.frames_in(0.3)));
    std::size_t back = i + 1;
    while (back <= last && !is_a_leap(back - 1, back)) ++back;
    if (back > last || is_a_leap(i - 1, back)) continue;
    for (std::size_t k = i; k < back; ++k) {
      postures[k] =
          blend(postures[i - 1], postures[back], static_cast<double>(k - i + 1) / static_cast<double>(back - i + 1));
      leaps[k] = leaps[i];
    }
  }
  take.note(Alteration::Reason::leap, "body", leaps, 0.1);
}

/// For files whose root stays in place or only bobs, derives the root's motion by holding the lower foot still.
void recover_root_motion(const Body& body, Take& take) {
  Box bounds;
  for (const Posture& posture : take.postures) bounds.extend(posture.world_from_root.translation);
  if (bounds.sizes().head<2>().norm() > 0.03) return;
  const FootPaths feet = feet_of(body, take.postures);
  const auto height = [&](Side side, std::size_t frame) {
    return sole_height(body, side, feet[side][frame],
                       body.skeleton.ranges.toes.clamp(-std::max(0.0, pitch_of(feet[side][frame].rotation))));
  };
  Vec3 shift = Vec3::Zero();
  for (std::size_t i = 0; i < take.postures.size(); ++i) {
    const double on_left = smooth_step(-0.003, 0.003, height(Side::right, i) - height(Side::left, i));
    const auto way = [&](Side side) {
      return Vec3(feet[side][i].translation - feet[side][std::max<std::size_t>(i, 1) - 1].translation);
    };
    shift -= mix(way(Side::right), way(Side::left), on_left);
    shift.z() = bounds.sizes().z() < 0.01 ? -std::min(height(Side::left, i), height(Side::right, i)) : 0.0;
    take.postures[i].world_from_root.translation += shift;
  }
}

/// Adds this share of the difference between two postures to a third.
void add_difference(const Posture& from, const Posture& to, double share, Posture& posture) {
  const auto add_turn = [&](const Quat& one, const Quat& other, Quat& rotation) {
    rotation = (from_rotation_vector(rotation_vector(other * one.conjugate()) * share) * rotation).normalized();
  };
  posture.world_from_root.translation += (to.world_from_root.translation - from.world_from_root.translation) * share;
  add_turn(from.world_from_root.rotation, to.world_from_root.rotation, posture.world_from_root.rotation);
  for (const Section section : all_sections)
    posture.spine[section] += (to.spine[section] - from.spine[section]) * share;
  for (const LimbId limb : all_limbs) {
    add_turn(from.limbs[limb].root, to.limbs[limb].root, posture.limbs[limb].root);
    posture.limbs[limb].hinge += (to.limbs[limb].hinge - from.limbs[limb].hinge) * share;
    add_turn(from.limbs[limb].end, to.limbs[limb].end, posture.limbs[limb].end);
  }
}

/// Loops the take. If it `travels`, each loop starts where the last ended. Each seam's mismatch is blended both ways.
void repeat(Take& take, std::size_t loops, bool travels) {
  std::vector<Posture>& postures = take.postures;
  const std::size_t period = postures.size() - 1;
  if (loops < 2 || period == 0) return;
  Transform onwards;
  if (travels) {
    const Quat turn = heading_of(postures.back()) * heading_of(postures.front()).conjugate();
    // A small change of heading is only the pelvis's sway.
    if (turn.angularDistance(Quat::Identity()) > radians(20)) onwards.rotation = turn;
    onwards.translation =
        postures.back().world_from_root.translation - onwards * postures.front().world_from_root.translation;
    onwards.translation.z() = 0;
  }
  const auto moved = [&](Posture posture) {
    posture.world_from_root = onwards * posture.world_from_root;
    return posture;
  };
  Posture start = postures.front();
  for (std::size_t i = 1; i <= period * (loops - 1); ++i) postures.push_back(moved(postures[i]));
  std::vector<std::pair<Posture, Posture>> seams;
  seams.reserve(loops);
  for (std::size_t loop = 1; loop < loops; ++loop) seams.emplace_back(postures[loop * period], start = moved(start));
  const double way = (seams[0].first.world_from_root.translation - seams[0].second.world_from_root.translation).norm();
  const auto reach = static_cast<std::size_t>(std::min(take.frames_in(0.4 + way), static_cast<double>(period) / 2));
  for (std::size_t loop = 1; loop < loops; ++loop)
    for (std::size_t i = 0; i < 2 * reach; ++i) {
      const double share = smooth_step(0, 2.0 * static_cast<double>(reach), static_cast<double>(i + 1));
      add_difference(seams[loop - 1].first, seams[loop - 1].second, i < reach ? share : share - 1,
                     postures[loop * period + 1 + i - reach]);
    }
}

/// Lists what the source did not measure, in every loop.
void note_unseen(const Performance& performance, const FrameSpan& span, std::size_t loops, Take& take) {
  const double start = static_cast<double>(span.first_real) * take.frame_seconds;
  const Range played{0, static_cast<double>(span.last - span.first_real) * take.frame_seconds};
  for (const auto& [part, seconds] : performance.source().unseen) {
    if (seconds.high < start - 1e-9 || seconds.low > start + played.high + 1e-9) continue;
    for (std::size_t loop = 0; loop < loops; ++loop) {
      const auto in_take = [&](double time) {
        return played.clamp(time - start) + static_cast<double>(loop) * played.high;
      };
      take.alterations.push_back({Alteration::Reason::unseen, part, {in_take(seconds.low), in_take(seconds.high)}});
    }
  }
}

/// Applies the joint limits and separates the legs. Returns the feet's paths with the separation but not the limits.
FootPaths apply_limits(const Body& body, Take& take) {
  FootPaths feet = feet_of(body, take.postures);
  const auto add_places = [&](double sign) {
    for (std::size_t i = 0; i < take.postures.size(); ++i)
      for (const Side side : both_sides)
        feet[side][i].translation += sign * foot_in(body, side, take.postures[i]).translation;
  };
  for (Posture& posture : take.postures) posture = constrained(posture, body.skeleton.ranges);
  add_places(-1);
  depenetrate_legs(body, take);
  add_places(1);
  return feet;
}

void plant_feet(const Body& body, Take& take) {
  FootPaths feet = apply_limits(body, take);
  take.footprints = find_footprints(body, take, feet);
  settle_on_floor(body, take, feet);
  separate_footprints(body, feet, take);
  FootGoals goals = make_foot_goals(body, take, feet);

  for (const Side side : both_sides) {
    std::vector<double> moved(feet[side].size());
    for (std::size_t i = 0; i < moved.size(); ++i)
      moved[i] = (goals[side][i].foot.translation - feet[side][i].translation).norm();
    take.note(Alteration::Reason::foot_contact, limb_names[index_of(leg_on(side))], moved, 0.01);
  }
  feet = {};
  lock_feet(body, goals, take);
  depenetrate_legs(body, take, &goals);
}

/// Replaces the frames of a calibration pose with copies of the first real frame.
void prepend_calibration_frames(Take& take, std::size_t frames) {
  if (frames == 0) return;
  const double seconds = static_cast<double>(frames) * take.frame_seconds;
  take.postures.insert(take.postures.begin(), frames, take.postures.front());
  for (std::vector<Footprint>& prints : take.footprints)
    for (Footprint& print : prints) print = {print.first + frames, print.last + frames, print.flat};
  for (Alteration& one : take.alterations) one.time = {one.time.low + seconds, one.time.high + seconds};
  take.alterations.push_back({Alteration::Reason::calibration_pose, "body", {0, seconds}});
}

Take retarget_calling(const Performance& performance, const Body& body, const Cut& cut,
                      const std::function<void()>& once_read) {
  const FrameSpan span(cut, performance);
  // To keep positions, first retarget to a body of the performer's size, and then from that to this one.
  const std::optional<Body> performer =
      cut.keep == RetargetMode::places ? std::optional(performance.body()) : std::nullopt;
  const Body& first = performer ? *performer : body;
  const bool has_measured_root = !performance.source().markers.empty();
  Take take = transfer_clip(performance, first, span, cut.loops);
  note_unseen(performance, span, cut.loops, take);
  once_read();
  fill_dropouts(take);
  if (!has_measured_root) recover_root_motion(first, take);
  repeat(take, cut.loops, cut.keep == RetargetMode::posture);
  smooth_postures(take.postures, take.frames_in(smoothing_width));

  plant_feet(first, take);
  if (performer) retarget_end_effectors(*performer, body, take);
  // Each landing still jolts the knee. A third of the smoothing removes that, and moves a foot by a millimetre.
  for (const Side side : both_sides) smooth_limb(take.postures, leg_on(side), take.frames_in(smoothing_width / 3));
  for (Posture& posture : take.postures) posture = constrained(posture, body.skeleton.ranges);
  depenetrate_arms(body, take);
  prepend_calibration_frames(take, span.first_real - span.first);
  std::ranges::stable_sort(take.alterations, {}, [](const Alteration& one) { return one.time.low; });
  return take;
}

}  // namespace

std::optional<std::string> validate_cut(const Cut& cut, const Performance& performance) {
  const Bvh& bvh = performance.bvh();
  const double seconds = static_cast<double>(bvh.frames.size()) * bvh.frame_seconds;
  if (cut.from >= seconds || cut.to.value_or(0.0) > seconds + 0.01)
    return fmt::format("the motion lasts only {:.2f} s", seconds);
  if (cut.to && *cut.to <= cut.from) return "it must end after it starts";
  const FrameSpan span(cut, performance);
  if ((span.last - span.first + 1) * cut.loops > Performance::frame_limit)
    return fmt::format("with its loops it has more than {} frames", Performance::frame_limit);
  return std::nullopt;
}

Take retarget(const Performance& performance, const Body& body, const Cut& cut) {
  return retarget_calling(performance, body, cut, [] {});
}

Take retarget_and_release(Performance performance, const Body& body, const Cut& cut) {
  return retarget_calling(performance, body, cut, [&] { performance = {}; });
}

}  // namespace crewfit
