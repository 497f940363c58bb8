#include "behaviors/reach/envelope.h"

#include "behaviors/reach/reach.h"
#include "core/base/parallel.h"

namespace crewfit {
namespace {

/// Sets each radius to `blend(index, mean of its neighbours)`.
template <typename Blend>
void relax(const Mesh& sphere, std::vector<double>& radii, const Blend& blend) {
  std::vector<double> sums(radii.size());
  std::vector<double> counts(radii.size());
  for (const TriangleIndices& triangle : sphere.triangles)
    for (std::size_t i = 0; i < 3; ++i) {
      sums[triangle[i]] += radii[triangle[(i + 1) % 3]];
      counts[triangle[i]] += 1;
    }
  for (std::size_t i = 0; i < radii.size(); ++i) radii[i] = blend(i, sums[i] / counts[i]);
}

}  // namespace

Mesh reach_envelope(const Stance& stance, LimbId limb, Grip grip, Colour colour, const Progress* progress) {
  // The finer sphere starts with the coarser one's points. Only those are solved.
  constexpr std::size_t solved = 642;
  constexpr double inset = 0.004;  // For what lies between them.
  Mesh mesh = sphere_mesh(4, colour);
  const Reacher reacher(stance, limb, grip);
  std::vector<double> limits(solved);
  parallel_for(solved, [&](std::size_t i) {
    if (is_cancelled(progress)) return;
    limits[i] = reacher.furthest_in_the_open(mesh.positions[i].cast<double>().normalized()).value_or(0.05) - inset;
  });

  std::vector<double> radii(mesh.positions.size(), 0.0);
  std::ranges::copy(limits, radii.begin());
  // Each new point lies between two solved ones, among six neighbours.
  relax(mesh, radii, [&](std::size_t i, double mean) { return i < solved ? limits[i] : 3 * mean; });
  for (int pass = 0; pass < 8; ++pass)
    relax(mesh, radii, [&](std::size_t i, double mean) { return i < solved ? std::min(limits[i], mean) : mean; });

  for (std::size_t i = 0; i < radii.size(); ++i)
    mesh.positions[i] = (reacher.origin() + mesh.positions[i].cast<double>() * radii[i]).cast<float>();
  smooth_normals(mesh);
  return mesh;
}

}  // namespace crewfit
