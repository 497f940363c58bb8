#include "analysis/vision/surface_samples.h"

#include "kinematics/ik/head_aim.h"

namespace crewfit {

SurfaceSamples sample_surface(const Obstacles& solids, std::span<const PartId> parts, const Box& bounds,
                              const Vec3& viewpoint) {
  constexpr int across = 20;
  const Quat facing = aim_along((bounds.center() - viewpoint).normalized()).rotation();
  Box spread;
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 local = facing.conjugate() * (bounds.corner(static_cast<Box::CornerType>(corner)) - viewpoint);
    spread.extend(Vec3(local / std::max(local.x(), 0.05)));
  }
  const PartFilter is_its = [&](PartId part) { return std::ranges::count(parts, part) > 0; };
  const double range = (bounds.center() - viewpoint).norm() + bounds.diagonal().norm();
  SurfaceSamples samples;
  for (int i = 0; i < across * across; ++i) {
    // Stratified sampling: each ray has its own row and column, which resolves a horizontal edge finely.
    const int row = i / across;
    const Vec3 share(0, (i % across + (row + 0.5) / across) / across, (i + 0.5) / (across * across));
    Vec3 local = spread.min() + spread.sizes().cwiseProduct(share);
    local.x() = 1;
    if (const auto hit = solids.cast({viewpoint, viewpoint + facing * local.normalized() * range}, is_its))
      samples.all.push_back({hit->point, hit->normal, facing * (share - Vec3(0, 0.5, 0.5))});
  }
  samples.size = std::sqrt(spread.sizes().y() * spread.sizes().z() * static_cast<double>(samples.all.size())) / across;
  return samples;
}

}  // namespace crewfit
