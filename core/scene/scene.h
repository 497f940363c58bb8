#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/collision/triangle_tree.h"

namespace crewfit {

/// The collision geometry, in world coordinates and metres, with every seat at its zero position.
struct Scene {
  struct Part {
    std::string object;
    std::string name;  ///< Empty for an object that is a plain shape.

    std::shared_ptr<const Mesh> mesh;
    Box bounds;
    bool see_through = false;
    bool invisible = false;  ///< Not drawn, but still an obstacle.
    std::size_t assembly = 0;

    /// "cabin/Throttle", or "shelf".
    std::string full_name() const { return name.empty() ? object : object + "/" + name; }
  };

  std::vector<Part> parts;
  /// One collision tree for each assembly: a set of parts that move as one rigid body.
  std::vector<std::shared_ptr<const TriangleTree>> assemblies;
  std::optional<double> floor;

  const Part& part(PartId id) const { return parts[static_cast<std::size_t>(id)]; }

  /// Builds the trees, once all parts are added. Trees that are unchanged from `earlier` are shared with it.
  void build_trees(std::size_t assembly_count, const Scene* earlier = nullptr);
};

}  // namespace crewfit
