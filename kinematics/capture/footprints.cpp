#include "kinematics/capture/footprints.h"

#include "core/collision/obstacles.h"
#include "kinematics/ik/limb_placing.h"
#include "kinematics/motion/smoothing.h"

namespace crewfit {
namespace {

/// A capture's floor is seldom level, or its feet the right thickness. A contact more metres up than this is a step.
constexpr double floor_tolerance = 0.07;

/// Where the foot would lie if it were rolled back to flat: the ball of the sole, and the heading.
struct FlatFoot {
  Vec3 ball = Vec3::Zero();
  double yaw = 0.0;
  bool can_bear = false;
  Vec3 ankle = Vec3::Zero();
};

std::vector<FlatFoot> flattened(const Body& body, Side side, std::span<const Transform> path) {
  std::vector<FlatFoot> feet;
  feet.reserve(path.size());
  for (const Transform& foot : path) {
    const double pitch = pitch_of(foot.rotation);
    const double before = feet.empty() ? 0.0 : feet.back().yaw;
    feet.push_back({foot * inverse(rolled_foot(body, side, {}, pitch)) * body.effectors[Grip::foot],
                    before + std::remainder(yaw_of(foot.rotation) - before, 2 * pi),
                    std::abs((foot.rotation * Vec3::UnitY()).z()) < std::sin(radians(45)) && pitch > radians(-70),
                    foot.translation});
  }
  return feet;
}

/// Each frame's speed, as a share of the most that a planted foot may have.
std::vector<double> relative_speeds(const Take& take, std::span<const FlatFoot> feet) {
  const auto apart = static_cast<std::size_t>(std::max(1.0, std::round(take.frames_in(0.025))));
  std::vector<double> shares(feet.size());
  for (std::size_t i = 0; i < feet.size() && feet.size() > 1; ++i) {
    const std::size_t from = i - std::min(i, apart);
    const std::size_t to = std::min(i + apart, feet.size() - 1);
    // A planted foot may pivot about its heel as well as its ball.
    const double way =
        std::min((feet[to].ball - feet[from].ball).norm() + 0.04 * std::abs(feet[to].yaw - feet[from].yaw),
                 1.4 * (feet[to].ankle - feet[from].ankle).norm());
    const Vec3 travel = take.postures[to].world_from_root.translation - take.postures[from].world_from_root.translation;
    // The threshold rises with the pelvis's speed, since a runner's planted foot is never quite still.
    const double allowed = 0.3 * static_cast<double>(to - from) * take.frame_seconds + 0.22 * travel.head<2>().norm();
    shares[i] = feet[i].can_bear ? way / allowed : 2.0;
  }
  return shares;
}

Footprint print_of(const Body& body, std::span<const FlatFoot> feet, std::span<const double> speeds, std::size_t first,
                   std::size_t last) {
  FlatFoot mean;
  double total = 0.0;
  for (std::size_t i = first; i <= last; ++i) {
    const double weight = std::max(1 - speeds[i], 0.01);
    mean = {mean.ball + feet[i].ball * weight, mean.yaw + feet[i].yaw * weight};
    total += weight;
  }
  return {first, last,
          Transform{about_z(mean.yaw / total), mean.ball / total} * translation(-body.effectors[Grip::foot])};
}

bool is_a_twitch(double seconds, double way) { return seconds < 0.3 && way < (seconds < 0.17 ? 0.085 : 0.045); }

/// Runs of frames in which the foot is still. A brief twitch does not end one.
std::vector<std::pair<std::size_t, std::size_t>> contact_intervals(const Take& take, std::span<const FlatFoot> feet,
                                                                   std::span<const double> speeds) {
  std::vector<std::pair<std::size_t, std::size_t>> intervals;
  for (std::size_t i = 0; i < feet.size(); ++i) {
    if (speeds[i] >= 1) continue;
    const std::size_t last = intervals.empty() ? 0 : intervals.back().second;
    const bool goes_on =
        !intervals.empty() && (i == last + 1 || is_a_twitch(static_cast<double>(i - last) * take.frame_seconds,
                                                            (feet[i].ball - feet[last].ball).norm()));
    if (!goes_on) intervals.emplace_back(i, i);
    intervals.back().second = i;
  }
  return intervals;
}

std::vector<Footprint> prints_of(const Body& body, const Take& take, std::span<const FlatFoot> feet) {
  const std::vector<double> speeds = relative_speeds(take, feet);
  const auto half_step = static_cast<std::size_t>(std::ceil(take.frames_in(0.16)));
  std::vector<Footprint> prints;
  for (auto [first, last] : contact_intervals(take, feet, speeds)) {
    // A foot that creeps or swivels too far to be held takes a small step instead.
    for (std::size_t i = first + 3 * half_step; i + 3 * half_step <= last; ++i) {
      const FlatFoot& began = feet[first + half_step];
      if (i < first + 3 * half_step ||
          ((feet[i].ball - began.ball).norm() < 0.09 && std::abs(feet[i].yaw - began.yaw) < radians(40)))
        continue;
      prints.push_back(print_of(body, feet, speeds, first, i - half_step));
      first = i + half_step;
    }
    if (static_cast<double>(last - first + 1) >= take.frames_in(0.05) || feet.size() == 1)
      prints.push_back(print_of(body, feet, speeds, first, last));
  }
  return prints;
}

/// The horizontal shift of the left foot that clears the right, while both are on these prints.
Vec3 separating_shift(const Body& body, const FootPaths& feet, const PerSide<Footprint>& prints) {
  const auto& [left, right] = prints.items;
  const double breadth = body.shape.foot[5].to_side.y() + 0.002;
  const auto outline = [&](Side side, std::size_t frame) {
    const Footprint& print = prints[side];
    const Transform foot =
        rolled_foot(body, side, print.flat, pitch_of(feet[side][std::clamp(frame, print.first, print.last)].rotation));
    const double height = -0.4 * body.build.ankle_height;
    return Capsule{
        foot * Segment{{breadth - body.build.heel_back, 0, height}, {body.shape.toe.x() - 0.7 * breadth, 0, height}},
        breadth};
  };
  const auto [first, last] = std::minmax({std::max(left.first, right.first), std::min(left.last, right.last)});
  Penetration worst;
  for (std::size_t i = 0; i <= 6; ++i) {
    const std::size_t frame = first + (last - first) * i / 6;
    const Penetration found = penetration(outline(Side::left, frame), outline(Side::right, frame), no_part);
    if (found.depth > worst.depth) worst = found;
  }
  const Vec3 aside = (left.flat.rotation * Vec3::UnitY() + right.flat.rotation * Vec3::UnitY()).normalized();
  return (Vec3(worst.contact_normal.x(), worst.contact_normal.y(), 0) + aside * (0.1 + worst.depth / breadth))
             .normalized() *
         worst.depth;
}

double floor_under(const Body& body, const Take& take, const FootPaths& feet) {
  std::vector<double> heights;
  for (const std::vector<Footprint>& prints : take.footprints)
    for (const Footprint& print : prints)
      heights.insert(heights.end(), print.last - print.first + 1, print.flat.translation.z() - body.build.ankle_height);
  if (heights.empty()) {
    double lowest = std::numeric_limits<double>::infinity();
    for (const Side side : both_sides)
      for (const Transform& foot : feet[side]) lowest = std::min(lowest, sole_height(body, side, foot, 0.0));
    return lowest;
  }
  std::ranges::sort(heights);
  const auto near = std::ranges::upper_bound(heights, heights[heights.size() / 50] + floor_tolerance) - heights.begin();
  return heights[static_cast<std::size_t>(near / 2)];
}

}  // namespace

FootPaths feet_of(const Body& body, std::span<const Posture> postures) {
  FootPaths feet;
  for (const Side side : both_sides) {
    feet[side].reserve(postures.size());
    for (const Posture& posture : postures) feet[side].push_back(foot_in(body, side, posture));
  }
  return feet;
}

void separate_footprints(const Body& body, const FootPaths& feet, Take& take) {
  const auto near = static_cast<std::size_t>(take.frames_in(0.1));
  std::vector<Footprint>& rights = take.footprints[Side::right];
  for (int pass = 0; pass < 4; ++pass)
    for (Footprint& left : take.footprints[Side::left])
      for (auto right = std::ranges::lower_bound(rights, left.first - std::min(left.first, near), {}, &Footprint::last);
           right != rights.end() && right->first <= left.last + near; ++right) {
        const Vec3 shift = separating_shift(body, feet, {{left, *right}}) / 2;
        left.flat.translation += shift;
        right->flat.translation -= shift;
      }
}

PerSide<std::vector<Footprint>> find_footprints(const Body& body, const Take& take, const FootPaths& feet) {
  PerSide<std::vector<Footprint>> prints;
  for (const Side side : both_sides) prints[side] = prints_of(body, take, flattened(body, side, feet[side]));
  return prints;
}

void settle_on_floor(const Body& body, Take& take, FootPaths& feet) {
  const double floor = floor_under(body, take, feet);
  for (Posture& posture : take.postures) posture.world_from_root.translation.z() -= floor;
  for (const Side side : both_sides) {
    for (Transform& foot : feet[side]) foot.translation.z() -= floor;
    for (Footprint& print : take.footprints[side]) {
      double& height = print.flat.translation.z();
      // A steeply pitched foot may be on the tips of its toes. This body bends its toes instead, so allow more height.
      const double on_end =
          0.07 * smooth_step(radians(45), radians(75), pitch_of(feet[side][(print.first + print.last) / 2].rotation));
      height = height - floor < body.build.ankle_height + floor_tolerance + on_end ? body.build.ankle_height
                                                                                   : height - floor;
    }
    // Drop brief contacts above the floor: a swinging foot is still for a moment whenever it reverses.
    std::erase_if(take.footprints[side], [&](const Footprint& print) {
      return print.flat.translation.z() > body.build.ankle_height &&
             static_cast<double>(print.last - print.first) < take.frames_in(0.2);
    });
  }
}

}  // namespace crewfit
