#include "analysis/clearance/measures.h"

#include "core/collision/least_distance.h"

namespace crewfit {
namespace {

Mesh skin_of(const Body& body, const Skin& skin, const Figure& figure, std::string_view region) {
  Mesh mesh{.positions = pose_points(body, skin, pose_of(body.skeleton, figure.posture), figure.seat)};
  const auto is_wanted = [&](std::uint32_t point) {
    return region.empty() || region_of(skin_vertex_bones()[point]) == region;
  };
  for (const TriangleIndices& triangle : skin_triangles())
    if (std::ranges::any_of(triangle, is_wanted)) mesh.triangles.push_back(triangle);
  return mesh;
}

}  // namespace

std::optional<Segment> take_measure(const Measure& measure, const World& world, const Frame& frame,
                                    std::span<const std::shared_ptr<const Skin>> skins) {
  const std::optional<std::size_t> whose = measure.ends[0].member ? measure.ends[0].member : measure.ends[1].member;
  std::array<Mesh, 2> made;
  std::array<std::vector<ShiftedMesh>, 2> surfaces;
  for (std::size_t i = 0; i < 2; ++i) {
    const MeasureEnd& end = measure.ends[i];
    if (end.point) made[i] = point_mesh(*end.point);
    if (end.member)
      made[i] = skin_of(*world.crew[*end.member].body, *skins[*end.member], frame.figures[*end.member], end.region);
    surfaces[i].push_back({&made[i]});
    for (const PartId id : end.parts) {
      const Scene::Part& part = world.layout->scene.part(id);
      surfaces[i].push_back({part.mesh.get(), assembly_shift(world, frame, part.assembly, whose)});
    }
  }
  return least_distance(surfaces[0], surfaces[1]);
}

std::vector<std::string> skin_regions() {
  std::vector<std::string> regions;
  for (const Joint joint : skin_vertex_bones())
    if (std::ranges::find(regions, region_of(joint)) == regions.end()) regions.emplace_back(region_of(joint));
  return regions;
}

}  // namespace crewfit
