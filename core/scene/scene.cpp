#include "core/scene/scene.h"

#include "core/base/parallel.h"

namespace crewfit {
namespace {

using Members = std::vector<std::pair<PartId, const Mesh*>>;

std::vector<Members> members_of(const Scene& scene, std::size_t assembly_count) {
  std::vector<Members> members(assembly_count);
  for (std::size_t i = 0; i < scene.parts.size(); ++i)
    members[scene.parts[i].assembly].emplace_back(static_cast<PartId>(i), scene.parts[i].mesh.get());
  return members;
}

}  // namespace

void Scene::build_trees(std::size_t assembly_count, const Scene* earlier) {
  const std::vector<Members> members = members_of(*this, assembly_count);
  const std::vector<Members> before =
      earlier ? members_of(*earlier, earlier->assemblies.size()) : std::vector<Members>{};
  assemblies.resize(assembly_count);
  parallel_for(assembly_count, [&](std::size_t i) {
    if (const auto same = std::ranges::find(before, members[i]); same != before.end()) {
      assemblies[i] = earlier->assemblies[static_cast<std::size_t>(same - before.begin())];
      return;
    }
    std::vector<PartMesh> meshes;
    meshes.reserve(members[i].size());
    for (const auto& [id, mesh] : members[i]) meshes.push_back({id, mesh});
    assemblies[i] = std::make_shared<const TriangleTree>(meshes);
  });
}

}  // namespace crewfit
