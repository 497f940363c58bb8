#include "analysis/clearance/limb_clearance.h"

#include "analysis/clearance/gauge.h"

namespace crewfit {

double limb_clearance(const Stance& stance, const Skin& skin, const Posture& posture, LimbId limb,
                      std::span<const PartId> excused) {
  const Body& body = *stance.body;
  const Pose pose = pose_of(body.skeleton, posture);
  const Surroundings& surroundings = stance.surroundings;
  std::vector<AllowedCollision> touched = allow_any_depth_in(excused);
  const Vec3& end = pose[end_joint(limb)].translation;
  if (!is_arm(limb))
    if (const std::optional<SurfaceHit> ground = surroundings.hard().cast({end, end - Vec3::UnitZ()}))
      touched.push_back({ground->part, any_depth});
  const auto gap_of = [&](Joint bone, const Capsule& capsule, double within) {
    const bool is_end = bone >= end_joint(limb);
    return -surroundings.against_hard(capsule, is_end ? touched : std::span<const AllowedCollision>(), within).depth;
  };

  // Broad phase: the capsules, which lie within this many metres of the skin, pick the bones that can be nearest.
  constexpr double loose = 0.02;
  PerJoint<double> gaps;
  gaps.items.fill(any_depth);
  double nearest = Gap::widest;
  for (const BodyCapsule& own : body.capsules.of({body.capsules.bones[limb].first, body.capsules.ends[limb].end})) {
    gaps[own.bone] = std::min(gaps[own.bone], gap_of(own.bone, own.placed(pose), std::max(nearest, 0.0) + 2 * loose));
    nearest = std::min(nearest, gaps[own.bone]);
  }
  if (nearest >= Gap::widest) return Gap::widest;

  constexpr double exactness = 0.0005;
  double least = std::max(nearest, 0.0) + loose;
  PosedSkin posed(body, skin, pose, stance.figure.seat);
  const std::vector<SkinCluster>& clusters = skin_clusters().all;
  const auto gap_at = [&](Joint bone, const Vec3& point, double within) {
    return gap_of(bone, {{point, point}, 0.0}, within);
  };
  std::vector<std::pair<double, std::uint32_t>> near;
  for (std::uint32_t i = 0; i < clusters.size(); ++i) {
    if (gaps[clusters[i].bone] >= least + loose) continue;
    const auto& [axis, radius] = posed.bounding_sphere(i);
    near.emplace_back(gap_at(clusters[i].bone, axis.from, least + radius) - radius, i);
  }
  std::ranges::sort(near);
  // Distance is 1-Lipschitz, so a point that is far from everything rules out its neighbours.
  std::vector<std::pair<Vec3, double>> known;
  for (const auto& [at_least, cluster] : near) {
    if (at_least >= least - exactness || least <= 0) break;
    known.clear();
    for (const std::uint32_t index : clusters[cluster].own()) {
      const Vec3 point = posed.point(index);
      const auto vouches = [&](const std::pair<Vec3, double>& other) {
        return (other.first - point).squaredNorm() < std::pow(other.second - least + exactness, 2);
      };
      if (std::ranges::any_of(known, vouches)) continue;
      known.emplace_back(point, gap_at(clusters[cluster].bone, point, least + loose));
      least = std::min(least, known.back().second);
    }
  }
  return std::clamp(least, 0.0, Gap::widest);
}

}  // namespace crewfit
