#pragma once

#include <map>
#include <memory>

#include "study/assets/mesh_units.h"

namespace crewfit {

/// Objects' meshes in the world, kept from one compile to the next: an edit then costs only what it moved.
class ShapeCache {
 public:
  struct Piece {
    std::shared_ptr<const Mesh> mesh;
    Box bounds;
    bool is_glass = false;
  };

  /// One piece for each of the model's nodes or, with no model, the object's plain shape if it has one.
  const std::vector<Piece>& pieces_of(const ObjectSpec& object, const std::shared_ptr<const Model>& model,
                                      const Transform& world_from_object);

  /// The object's model with its splits made.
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
