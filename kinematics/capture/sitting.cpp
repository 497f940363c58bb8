#include "kinematics/capture/sitting.h"

#include "kinematics/motion/foot_placing.h"

namespace crewfit {
namespace {

/// A heavy load in front of a squatter brings their own centre of mass back about as far as the heels.
bool is_borne_by_a_seat(const Body& body, const Posture& posture) {
  constexpr double behind_heels = 0.02;
  constexpr double lowest_seat = 0.16;
  if (!Range{lowest_seat, 1.1 * body.skeleton.rest[Joint::l_hip].z()}.contains(posture.world_from_root.translation.z()))
    return false;
  const auto thigh_is_raised = [&](Side side) {
    return (posture.world_from_root.rotation * (posture.limbs[leg_on(side)].root * bone_axis())).z() >
           -std::cos(radians(30));
  };
  if (!std::ranges::all_of(both_sides, thigh_is_raised)) return false;
  const Pose pose = pose_of(body.skeleton, posture);
  const Vec3 centre = centre_of_mass(body.masses, pose);
  const Vec3 ahead = heading_of(posture) * Vec3::UnitX();
  return std::ranges::all_of(both_sides, [&](Side side) {
    const Transform& ankle = pose[end_joint(leg_on(side))];
    return ahead.dot(ankle.translation - centre) > body.build.heel_back + behind_heels;
  });
}

}  // namespace

std::vector<SittingSpan> sitting_spans(const Body& body, const Take& take) {
  const std::size_t last = take.postures.size() - 1;
  const auto rest = std::min(last, static_cast<std::size_t>(std::ceil(take.frames_in(0.3))));
  const auto way = [&](std::size_t from, std::size_t to) {
    return Vec3(take.postures[to].world_from_root.translation - take.postures[from].world_from_root.translation);
  };
  std::vector<SittingSpan> spans;
  for (std::size_t i = 0; i + rest <= last; ++i) {
    if (way(i, i + rest).norm() > 0.04 || !is_borne_by_a_seat(body, take.postures[i]) ||
        !is_borne_by_a_seat(body, take.postures[i + rest]))
      continue;
    const std::size_t settled = i + rest;
    const auto stays = [&](std::size_t frame) {
      return std::abs(way(settled, frame).z()) < 0.05 && way(settled, frame).head<2>().norm() < 0.2;
    };
    SittingSpan span{i, settled};
    while (span.first > (spans.empty() ? 0 : spans.back().last + 1) && stays(span.first - 1)) --span.first;
    while (span.last < last && stays(span.last + 1)) ++span.last;
    spans.push_back(span);
    i = span.last;
  }
  return spans;
}

void sit_at_height(const Body& body, const SittingSpan& span, const std::function<double(const Vec3&)>& height_at,
                   Take& take) {
  const auto ease = static_cast<std::size_t>(std::ceil(take.frames_in(0.6)));
  std::vector<double> rises;
  for (std::size_t i = span.first; i <= span.last; ++i) {
    const Vec3& hips = take.postures[i].world_from_root.translation;
    rises.push_back(height_at(hips) - hips.z());
  }
  for (std::size_t i = span.first - std::min(span.first, ease); i < std::min(span.last + ease, take.postures.size());
       ++i) {
    const std::size_t nearest = std::clamp(i, span.first, span.last);
    const auto outside = static_cast<double>(std::max(i, nearest) - std::min(i, nearest));
    Posture& posture = take.postures[i];
    const PerSide<Transform> feet{{foot_in(body, Side::left, posture), foot_in(body, Side::right, posture)}};
    posture.world_from_root.translation.z() +=
        rises[nearest - span.first] * smooth_step(static_cast<double>(ease), 0, outside);
    for (const Side side : both_sides) place_foot(body, side, {feet[side], posture.toes[side]}, posture);
  }
}

}  // namespace crewfit
