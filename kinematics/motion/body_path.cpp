#include "kinematics/motion/body_path.h"

namespace crewfit {
namespace {

Quat blend(const Quat& from, const Quat& to, double share) {
  return Quat(from.coeffs() * (1 - share) + to.coeffs() * std::copysign(share, from.dot(to))).normalized();
}

void blend_limb(const Posture& from, const Posture& to, double share, LimbId limb, Posture& result) {
  const auto between = [&](double a, double b) { return a + (b - a) * share; };
  const LimbAngles& a = from.limbs[limb];
  const LimbAngles& b = to.limbs[limb];
  result.limbs[limb] = {blend(a.root, b.root, share), between(a.hinge, b.hinge), blend(a.end, b.end, share)};
  const Side side = side_of(limb);
  if (!is_arm(limb)) {
    result.toes[side] = between(from.toes[side], to.toes[side]);
    return;
  }
  result.girdles[side] = {between(from.girdles[side].protraction, to.girdles[side].protraction),
                          between(from.girdles[side].elevation, to.girdles[side].elevation),
                          mix(from.girdles[side].following, to.girdles[side].following, share).normalized()};
  for (std::size_t digit = 0; digit < 5; ++digit)
    for (std::size_t i = 0; i < 4; ++i)
      result.hands[side][digit][i] = between(from.hands[side][digit][i], to.hands[side][digit][i]);
}

/// The positions of hands, feet and chest along a path. Only what has moved is recomputed.
class Landmarks {
 public:
  explicit Landmarks(const Body& body) : body_(body) {}

  /// Sets `moved` to the channels that have changed since the last call.
  const std::array<Vec3, 5>& of(const Posture& posture) {
    const auto differ = [](const auto& a, const auto& b) { return (a - b).squaredNorm() > 1e-24; };
    const Posture& last = last_ ? *last_ : posture;
    const bool trunk_moves =
        last_ == nullptr || differ(last.world_from_root.translation, posture.world_from_root.translation) ||
        differ(last.world_from_root.rotation.coeffs(), posture.world_from_root.rotation.coeffs()) ||
        differ(last.spine[Section::lumbar], posture.spine[Section::lumbar]) ||
        differ(last.spine[Section::thoracic], posture.spine[Section::thoracic]);
    if (trunk_moves) place_trunk(body_.skeleton, posture, pose_);
    moved = trunk_moves ? whole_body : only(Channel::head);
    for (const LimbId limb : all_limbs) {
      const LimbAngles& was = last.limbs[limb];
      const LimbAngles& now = posture.limbs[limb];
      if (!trunk_moves && !differ(was.root.coeffs(), now.root.coeffs()) &&
          !differ(was.end.coeffs(), now.end.coeffs()) && was.hinge == now.hinge)
        continue;
      moved |= only(limb);
      place_limb(body_.skeleton, posture, limb, pose_);
      points_[index_of(limb)] =
          pose_[end_joint(limb)] * body_.effector(is_arm(limb) ? Grip::hand : Grip::foot, side_of(limb));
    }
    points_[4] = pose_[Joint::vt1].translation;
    last_ = &posture;
    return points_;
  }

  Channels moved = 0;

 private:
  const Body& body_;
  const Posture* last_ = nullptr;
  Pose pose_;
  std::array<Vec3, 5> points_;
};

}  // namespace

void blend(const Posture& from, const Posture& to, double share, Channels channels, Posture& result) {
  for (const LimbId limb : all_limbs)
    if ((channels & only(limb)) != 0) blend_limb(from, to, share, limb, result);
  if ((channels & only(Channel::trunk)) != 0) {
    result.world_from_root = {blend(from.world_from_root.rotation, to.world_from_root.rotation, share),
                              mix(from.world_from_root.translation, to.world_from_root.translation, share)};
    for (const Section section : {Section::lumbar, Section::thoracic})
      result.spine[section] = mix(from.spine[section], to.spine[section], share);
  }
  if ((channels & only(Channel::head)) == 0) return;
  result.spine[Section::neck] = mix(from.spine[Section::neck], to.spine[Section::neck], share);
  for (const Side side : both_sides) result.gaze[side] = mix(from.gaze[side], to.gaze[side], share).normalized();
}

Posture blend(const Posture& from, const Posture& to, double share) {
  Posture result;
  blend(from, to, share, whole_body, result);
  return result;
}

double largest_turn(const Posture& from, const Posture& to, Channels channels) {
  double most = 0.0;
  for (const LimbId limb : all_limbs) {
    if ((channels & only(limb)) == 0) continue;
    const LimbAngles& a = from.limbs[limb];
    const LimbAngles& b = to.limbs[limb];
    const Side side = side_of(limb);
    most = std::max({most, a.root.angularDistance(b.root), std::abs(a.hinge - b.hinge), a.end.angularDistance(b.end)});
    if (!is_arm(limb)) continue;
    most = std::max({most, std::abs(from.girdles[side].protraction - to.girdles[side].protraction),
                     std::abs(from.girdles[side].elevation - to.girdles[side].elevation)});
    for (std::size_t digit = 0; digit < 5; ++digit)
      most = std::max(most, std::abs(from.hands[side][digit][2] - to.hands[side][digit][2]));
  }
  const auto of_section = [&](Section section) { return (from.spine[section] - to.spine[section]).norm(); };
  if ((channels & only(Channel::trunk)) != 0)
    most = std::max({most, from.world_from_root.rotation.angularDistance(to.world_from_root.rotation),
                     of_section(Section::lumbar), of_section(Section::thoracic)});
  return (channels & only(Channel::head)) != 0 ? std::max(most, of_section(Section::neck)) : most;
}

void sample(const BodyPath& path, double share, Channels channels, Posture& result) {
  const auto after = std::ranges::upper_bound(path, share, {}, &PathKey::share);
  if (after == path.begin() || after == path.end()) {
    copy_channels((after == path.begin() ? path.front() : path.back()).posture, channels, result);
    return;
  }
  const PathKey& before = *std::prev(after);
  blend(before.posture, after->posture, (share - before.share) / (after->share - before.share), channels, result);
}

Posture sample(const BodyPath& path, double share) {
  Posture result;
  sample(path, share, whole_body, result);
  return result;
}

BodyPath straight_path(const Posture& from, const Posture& to, std::size_t steps) {
  BodyPath path;
  path.reserve(steps + 1);
  for (std::size_t i = 0; i <= steps; ++i) {
    const double share = static_cast<double>(i) / static_cast<double>(steps);
    path.push_back({share, blend(from, to, share)});
  }
  return path;
}

BodyPath reversed(BodyPath path) {
  std::ranges::reverse(path);
  for (PathKey& key : path) key.share = 1 - key.share;
  return path;
}

double reparameterise(const Body& body, BodyPath& path) {
  constexpr double metres_per_turn = 0.06;
  constexpr double metres_per_corner = 0.03;
  constexpr double gentle_turn = 0.35;
  std::array<double, 5> travelled{};
  Landmarks landmarks(body);
  std::array<Vec3, 5> before = landmarks.of(path.front().posture);
  std::array<Vec3, 5> last_steps;
  last_steps.fill(Vec3::Zero());
  std::vector<double> costs(path.size(), 0.0);
  for (std::size_t i = 1; i < path.size(); ++i) {
    const std::array<Vec3, 5> now = landmarks.of(path[i].posture);
    double longest = 0.0;
    double corner = 0.0;
    for (std::size_t k = 0; k < now.size(); ++k) {
      const Vec3 step = now[k] - before[k];
      travelled[k] += step.norm();
      if (step.norm() > std::max(longest, 0.001))
        corner = std::atan2(step.cross(last_steps[k]).norm(), step.dot(last_steps[k]) + 1e-12);
      longest = std::max(longest, step.norm());
      last_steps[k] = step;
    }
    const double slowing = metres_per_corner * std::max(0.0, corner - gentle_turn) / 2;
    costs[i] =
        std::hypot(longest, metres_per_turn * largest_turn(path[i - 1].posture, path[i].posture, landmarks.moved)) +
        slowing + 1e-9;
    if (i > 1) costs[i - 1] += slowing;
    before = now;
  }
  for (std::size_t i = 1; i < path.size(); ++i) costs[i] += costs[i - 1];
  for (std::size_t i = 0; i < path.size(); ++i) path[i].share = costs[i] / costs.back();
  return std::ranges::max(travelled);
}

double min_play_seconds(const BodyPath& path) {
  double seconds = 0.0;
  for (std::size_t i = 1; i < path.size(); ++i)
    seconds = std::max(seconds, largest_turn(path[i - 1].posture, path[i].posture) /
                                    (max_joint_speed * std::max(path[i].share - path[i - 1].share, 1e-7)));
  return seconds;
}

}  // namespace crewfit
