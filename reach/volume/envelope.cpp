#include "reach/volume/envelope.h"

#include "core/base/parallel.h"
#include "reach/volume/reach_sampler.h"
#include "reach/volume/volume_mesh.h"

namespace crewfit {

Mesh reach_envelope(const Stance& stance, LimbId limb, Grip grip, Colour colour, const Progress* progress) {
  constexpr int depth = 4;
  const std::vector<Strategy> lineage =
      lineage_of(shipped_strategies(), std::string(usual_strategy(stance.figure.seat.has_value())));
  ReachTerms terms{.limb = static_cast<VolumeLimb>(limb), .grip = grip, .is_quick = true};
  const ReachSampler sampler(stance, {lineage.front()}, terms);
  Mesh mesh = surface_of(build_va_tree(sampler.field(), depth, progress).tree, [&](const Vec3&) { return colour; });
  // A coarse tree is a few centimetres out. Where limb length sets the limit, project each vertex onto the true surface
  // by solving just outside it.
  constexpr float beyond = 0.035F;
  terms.with_obstacles = false;
  const ReachSampler in_the_open(stance, {lineage.front()}, terms);
  const Obstacles scene = stance.surroundings.with_firm_seat().hard();
  parallel_for(mesh.positions.size(), [&](std::size_t i) {
    if (is_cancelled(progress)) return;
    Vec3f& point = mesh.positions[i];
    const Vec3f outside = point + mesh.normals[i] * beyond;
    if (scene.touches({{point.cast<double>(), outside.cast<double>()}, beyond})) return;
    const Sample miss = in_the_open.at(outside.cast<double>()).sample;
    if (miss.distance && *miss.distance < 2 * beyond && miss.inward.dot(mesh.normals[i]) < -0.7F)
      point = outside + miss.inward * *miss.distance;
  });
  return mesh;
}

}  // namespace crewfit
