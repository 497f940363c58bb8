#include "core/scene/scene.h"

#include "core/base/parallel.h"

namespace crewfit {

void Scene::build_trees(std::size_t assembly_count) {
  std::vector<std::vector<PartMesh>> members(assembly_count);
  for (std::size_t i = 0; i < parts.size(); ++i)
    members[parts[i].assembly].push_back({static_cast<PartId>(i), parts[i].mesh.get()});
  assemblies.resize(assembly_count);
  parallel_for(assembly_count, [&](std::size_t i) { assemblies[i] = TriangleTree(members[i]); });
}

}  // namespace crewfit
