#include "analysis/volumes/surface_map.h"

namespace crewfit {
namespace {

/// Longest-edge bisection: splits the triangles in the region until no edge exceeds `longest`.
void cut_finely(Mesh& mesh, const Box& region, double longest) {
  mesh.normals.resize(mesh.positions.size(), Vec3f::Zero());
  mesh.colours.resize(mesh.positions.size());
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> middles;
  for (std::size_t i = 0; i < mesh.triangles.size();) {
    TriangleIndices corners = mesh.triangles[i];
    const auto at = [&](std::size_t k) { return Vec3(mesh.positions[corners[k % 3]].cast<double>()); };
    const auto length = [&](std::size_t k) { return (at(k) - at(k + 1)).norm(); };
    const std::size_t edge = std::ranges::max({std::size_t{0}, std::size_t{1}, std::size_t{2}}, {}, length);
    if (length(edge) <= longest || !region.intersects(Box(at(0)).extend(at(1)).extend(at(2)))) {
      ++i;
      continue;
    }
    std::ranges::rotate(corners, corners.begin() + static_cast<std::ptrdiff_t>(edge));
    const auto [a, b, c] = corners;
    const auto [found, is_new] =
        middles.try_emplace(std::minmax(a, b), static_cast<std::uint32_t>(mesh.positions.size()));
    if (is_new) {
      mesh.positions.emplace_back(((mesh.positions[a] + mesh.positions[b]) / 2).eval());
      mesh.normals.emplace_back(((mesh.normals[a] + mesh.normals[b]) / 2).eval());
      mesh.colours.push_back(mesh.colours[a]);
    }
    mesh.triangles[i] = {a, found->second, c};
    mesh.triangles.push_back({found->second, b, c});
  }
}

}  // namespace

SurfaceMap blank_map(const World& world, const Frame& frame, std::size_t member, std::span<const PartId> parts,
                     const Box& region, double spacing, const Vec3& viewer) {
  SurfaceMap map;
  for (const PartId id : parts) {
    const Scene::Part& part = world.layout->scene.part(id);
    const Transform place = assembly_transform(world, frame, part.assembly, member);
    if (!region.intersects(place * part.bounds) || map.sheets.contains(id)) continue;
    SurfaceMap::Sheet& sheet = map.sheets[id] = {transformed(*part.mesh, place)};
    cut_finely(sheet.mesh, region, 0.8 * spacing);
    std::map<std::array<long, 3>, std::int32_t> cubes;
    for (const Vec3f& position : sheet.mesh.positions) {
      const Vec3 point = position.cast<double>();
      sheet.places.push_back(-1);
      if (!region.contains(point)) continue;
      const std::array cube{std::lround(point.x() / spacing), std::lround(point.y() / spacing),
                            std::lround(point.z() / spacing)};
      const auto [found, is_new] = cubes.try_emplace(cube, static_cast<std::int32_t>(map.places.size()));
      if (is_new) map.places.push_back({point, id});
      sheet.places.back() = found->second;
      Vec3& chosen = map.places[static_cast<std::size_t>(found->second)].point;
      if ((point - viewer).norm() < (chosen - viewer).norm()) chosen = point;
    }
  }
  return map;
}

std::vector<SurfaceMap::Place> best_places(const SurfaceMap& map, std::size_t count) {
  constexpr double apart = 0.1;
  std::vector<SurfaceMap::Place> ranked = map.places;
  std::ranges::stable_sort(ranked, {},
                           [](const SurfaceMap::Place& place) { return std::pair(-place.share, place.effort); });
  std::vector<SurfaceMap::Place> best;
  for (const SurfaceMap::Place& place : ranked) {
    const auto is_near = [&](const SurfaceMap::Place& other) { return (other.point - place.point).norm() < apart; };
    if (place.share > 0 && best.size() < count && std::ranges::none_of(best, is_near)) best.push_back(place);
  }
  return best;
}

}  // namespace crewfit
