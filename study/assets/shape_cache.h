#pragma once

#include <map>
#include <memory>

#include "study/assets/mesh_units.h"

namespace crewfit {

/// Caches objects' meshes in the world frame between compiles, so that an edit transforms only what it moved.
class ShapeCache {
 public:
  struct Piece {
    std::shared_ptr<const Mesh> mesh;
    Box bounds;
    bool is_glass = false;
  };

  /// One piece for each node of the model. If `model` is null, the object's primitive shape, if it has one.
  const std::vector<Piece>& pieces_of(const ObjectSpec& object, const std::shared_ptr<const Model>& model,
                                      const Transform& world_from_object);

  /// The object's model with its splits applied.
  Result<std::shared_ptr<const Model>> split_model(const ObjectSpec& object, const std::shared_ptr<const Model>& model);

  void keep_only(const Study& study);

 private:
  struct Entry {
    ObjectSpec shape;  ///< Only the keys that the pieces depend on.
    std::shared_ptr<const Model> model;
    Transform world_from_object;
    std::vector<Piece> pieces;
  };

  struct SplitEntry {
    MeshSpec terms;
    std::shared_ptr<const Model> whole;
    std::shared_ptr<const Model> split;
  };

  std::map<std::string, Entry> entries_;
  std::map<std::string, SplitEntry> splits_;
};

}  // namespace crewfit
