#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/collision/triangle_tree.h"

namespace crewfit {

/// The solid surroundings, in world metres, with every seat at its zero position.
struct Scene {
  struct Part {
    std::string object;
    std::string name;  ///< Empty for an object that is a plain shape.

    std::shared_ptr<const Mesh> mesh;
    Box bounds;
    bool see_through = false;
    bool invisible = false;  ///< It is not drawn, and blocks all the same.
    std::size_t assembly = 0;

    /// "cabin/Throttle", or "shelf".
    std::string full_name() const { return name.empty() ? object : object + "/" + name; }
  };

  std::vector<Part> parts;
  /// A tree for each set of parts that move as one.
  std::vector<std::shared_ptr<const TriangleTree>> assemblies;
  std::optional<double> floor;

  const Part& part(PartId id) const { return parts[static_cast<std::size_t>(id)]; }

  /// Makes the trees, once the parts are all there. Those that an earlier scene has already are shared with it.
  void build_trees(std::size_t assembly_count, const Scene* earlier = nullptr);
};

}  // namespace crewfit
